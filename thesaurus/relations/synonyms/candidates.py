"""Finds the pairs that may be synonyms: a term of the vocabulary, and any term of the lexicon."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from thesaurus.measures.engines.dense import DenseRows, unit
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.relations.synonyms.wording import LONGEST_CLIPPING, Wording
from thesaurus.runtime.workers import Workers, one_thread, slices
from thesaurus.terms.head_words import swapped, swaps_of
from thesaurus.terms.variants import Rows, term_variants
from thesaurus_etl.arrays import Floats
from thesaurus_etl.text.normaliser import lemmas

NEAREST_BY_MEANING, NEAREST_BY_USAGE, NEAREST_CLIPPED = 4, 2, 20
LEAST_COSINE = 0.6
LARGEST_FAMILY, SHORT_WORD, HIGHEST_COST = 10, 4, 1.5
LIKELY_SENSE = 0.2


def candidate_pairs(witnesses: Witnesses, wording: Wording) -> Rows:
    """In each pair the second term has the earlier row."""
    lexicon, corpus = witnesses.lexicon, witnesses.corpus
    wide, variants = lexicon.widened, term_variants(witnesses.acronyms, lexicon.widened)
    found = [variants.spellings, variants.acronyms, variants.acronym_senses, variants.phrases]
    found.append(swapped(wide, swaps_of(wide, variants.acronym_senses)))
    if not corpus.vocabularies.of("terms"):
        # Whoever listed two terms meant something different by each.
        is_listed = corpus.lists(lexicon.labels)
        for left, right in _guesses(witnesses, wording):
            is_open = ~(is_listed[left] & is_listed[right])
            found.append((left[is_open], right[is_open]))
    right, left = np.sort(np.hstack(found), axis=0)
    left, right = Pairs.marking(left, right).ends
    is_judged = np.isin([left, right], lexicon.judged.rows).any(axis=0)
    left, right = left[is_judged], right[is_judged]
    stem, keys = cache(lexicon.normaliser.stem), lexicon.keys
    is_inflection = [
        stem(keys[a]) == stem(keys[b]) for a, b in zip(left.tolist(), right.tolist(), strict=True)
    ]
    is_wanted = ~np.array(is_inflection, bool)
    return left[is_wanted], right[is_wanted]


def _guesses(witnesses: Witnesses, wording: Wording) -> Iterator[Rows]:
    lexicon, wide = witnesses.lexicon, witnesses.lexicon.widened
    links = witnesses.links(lexicon.vocabulary)
    linked = Pairs.join(links["synonym"], links["listed"])
    listed = linked.where(linked.scores >= LIKELY_SENSE).ends
    yield from (listed, swapped(wide, swaps_of(wide, listed)), _ellipses(wide, links["hypernym"]))
    yield from (witnesses.side_by_side[each].ends for each in ("alias", "bracket"))
    yield _same_roots(lexicon, wording)
    rows, workers, spaces = wide.vocabulary.rows, witnesses.corpus.workers, []
    if witnesses.embedder:
        spaces.append(witnesses.embeddings(rows))
        yield _nearest(spaces[-1], NEAREST_BY_MEANING, workers)
    if witnesses.corpus:
        spaces.append(unit(np.hstack([*map(unit, witnesses.usage(rows))])))
        yield _nearest(spaces[-1][: lexicon.size], NEAREST_BY_USAGE, workers)
        yield from _clippings(wide, spaces, wording)


def _same_roots(lexicon: Lexicon, wording: Wording) -> Rows:
    families = defaultdict(list)
    for row, key in enumerate(lexicon.keys):
        families["".join(sorted(wording.roots(key)))].append(row)
    return _rows(
        [pair for rows in families.values() for pair in combinations(rows[:LARGEST_FAMILY], 2)]
    )


def _ellipses(lexicon: Lexicon, hypernyms: Pairs) -> Rows:
    """Pair "white dwarf" with "white dwarf star", if a dictionary says that it is a star."""
    keys = lexicon.keys
    rows = {key: row for row, key in enumerate(lexicon.vocabulary.keys)}
    longer = (
        (row, rows.get(f"{keys[row]} {keys[above].rpartition(' ')[2]}"))
        for row, above in np.stack(hypernyms.ends, axis=1).tolist()
    )
    return _rows([(row, other) for row, other in longer if other is not None])


def _nearest(vectors: Floats, count: int, workers: Workers) -> Rows:
    found = DenseRows(vectors, workers).neighbours(count)
    return found.where(found.scores >= LEAST_COSINE).ends


def _clippings(lexicon: Lexicon, spaces: list[Floats], wording: Wording) -> Iterator[Rows]:
    """Try each word that may be short for something against the nearest that begin as it does."""
    initials = defaultdict(list)
    keys, known = lexicon.vocabulary.keys, lemmas(lexicon.language)
    for row, key in enumerate(keys):
        initials[key[:1].lower()].append(row)

    def may_be_short(key: str) -> bool:
        is_odd = len(key) <= LONGEST_CLIPPING and key not in known
        return " " not in key and (is_odd or len(key) <= SHORT_WORD)

    for rows in map(np.array, initials.values()):
        vectors, pairs = np.hstack([each[rows] for each in spaces]), []
        shorts = np.flatnonzero([may_be_short(keys[row]) for row in rows])
        for part in slices(len(shorts), 1000):
            with one_thread():
                cosines = vectors[shorts[part]] @ vectors.T
            count = min(NEAREST_CLIPPED, len(rows))
            nearest = rows[np.argpartition(cosines, -count)[:, -count:]].tolist()
            for short, others in zip(rows[shorts[part]].tolist(), nearest, strict=True):
                pairs += [
                    (short, row)
                    for row in others
                    if wording.clipping(keys[short], keys[row]) <= HIGHEST_COST
                ]
        yield _rows(pairs)


def _rows(pairs: list[tuple[int, int]]) -> Rows:
    left, right = np.array(pairs, np.int64).reshape(-1, 2).T
    return left, right
