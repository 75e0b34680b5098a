"""Evidence that two of the vocabulary's terms name the same thing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.evidence import Evidence
from thesaurus.model.lexicon import Lexicon
from thesaurus.store.stages import Result
from thesaurus.terms.extraction import count_definitions, find_definitions
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import DOCUMENT_END
from thesaurus_etl.text.variants import head, is_respacing, rearranged, respelt

__all__ = ["Acronyms", "acronyms", "head", "spelling_variants"]

RIVAL_SHARE = 0.04  # of an acronym's definitions; fewer are slips, or one author's habit


class Acronyms(NamedTuple):
    """An item for each pair of vocabulary rows that the corpus defines, in order of the rows."""

    acronyms: Ints
    expansions: Ints
    documents: Ints  # that define it so
    ambiguous: Flags  # the acronym cannot be trusted to mean this


def acronyms(evidence: Evidence) -> Acronyms:
    lexicon = evidence.lexicon
    stage = evidence.stages.run(
        "acronyms", "", (), lambda: Result(_acronyms(evidence.corpus, lexicon))
    )
    short, long, documents, ambiguous = np.array(stage.details, np.int64).reshape(-1, 4).T
    return Acronyms(short, long, documents, ambiguous.astype(bool))


def _acronyms(corpus: Corpus, lexicon: Lexicon) -> list[list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(lexicon.vocabulary.keys):
        rows[key].append(row)
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    for (short, long), count in count_definitions(corpus.index, find_definitions(corpus)).items():
        if short in rows and not lexicon.labels[rows[short][0]].islower():  # TIME is not time
            meanings[short][long] = count
    pairs = [(short, long) for short in meanings for long in meanings[short] if long in rows]
    found = []
    for (short, long), is_foreign in zip(pairs, _used_otherwise(corpus, pairs), strict=True):
        ambiguous = is_foreign or _has_rivals(
            short, long, meanings[short], lexicon.normaliser.language
        )
        counts = [meanings[short][long], int(ambiguous)]
        found += [[row, other, *counts] for row in rows[short] for other in rows[long]]
    return sorted(found)


def _has_rivals(acronym: str, expansion: str, meanings: Counter[str], language: str) -> bool:
    """A near miss ("star forming") is no rival to the usual expansion, but has that as its own."""
    words = {key: [respelt(word, language).rstrip("s") for word in key.split()] for key in meanings}
    mine, own, rivals = words[expansion], 0, 0
    for key, count in meanings.items():
        likeness = SequenceMatcher(None, "".join(mine), "".join(words[key])).ratio()
        is_abridged = set(mine) <= set(words[key]) or set(mine) >= set(words[key])
        is_abridged |= any(len(word) > 1 and word in acronym for word in key.split())  # cold DM
        own += count * (likeness == 1)
        rivals += count * (likeness < 0.75 and not is_abridged)
    total = meanings.total()
    return 3 * own < total or 4 * rivals >= total or rivals >= max(2, RIVAL_SHARE * total)


def _used_otherwise(corpus: Corpus, pairs: list[tuple[str, str]]) -> list[bool]:
    """Whether each acronym's documents seldom have its expansion."""
    matcher = Matcher([key for pair in pairs for key in pair], corpus.index.ids)

    def count(block: Block) -> Ints:
        terms, starts, _ = matcher.find(block.words)
        ends = np.flatnonzero(block.words == DOCUMENT_END)
        cells = np.ones(len(terms), bool), (terms, np.searchsorted(ends, starts))
        used = csr_array(cells, (2 * len(pairs), len(ends)))
        short, long = used[::2], used[1::2]
        return np.array([each.sum(axis=1) for each in (short, long, short.multiply(long))])

    short, long, both = corpus.total(count, (3, len(pairs)), "acronyms")
    # Few who write "DNA" spell it out, but those who spell it out write "DNA" too.
    is_familiar = (both >= 3) & (both >= 0.01 * short) & (both >= 0.6 * long)
    return list((both < 0.15 * short) & ~is_familiar)


def spelling_variants(evidence: Evidence) -> tuple[Ints, Ints]:
    """Pairs of rows, the earlier first, that differ only in spacing, spelling or arrangement."""
    pairs = sorted({*_respellings(evidence.lexicon), *_rearrangements(evidence.lexicon)})
    first, second = np.array(pairs, np.int64).reshape(-1, 2).T
    return first, second


def _respellings(lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    normaliser, labels, keys = lexicon.normaliser, lexicon.labels, lexicon.keys
    spell = cache(lambda word: respelt(word, normaliser.language))
    alike = defaultdict(list)
    for row in range(lexicon.size):
        # Only the last word is folded: "lower case" is "lowercase", and "low case" is not.
        words = [*normaliser.headword(labels[row]).split()[:-1], *keys[row].lower().split()[-1:]]
        is_surname = len(words) == 1 and lexicon.parts_of_speech[row] == PartOfSpeech.NAME
        words = words if is_surname else [spell(word) for word in words]  # Grey is not Gray
        alike["".join(words)].append((row, words))
    for group in alike.values():
        for pair in combinations(group, 2):
            (row, words), (other, others) = sorted(pair, key=lambda each: -len(each[1]))
            if keys[row].lower() == keys[other].lower():
                continue  # the user or the corpus keeps these apart: Painting, Paintings; US, us
            if is_respacing(words, others, "-" in labels[row], normaliser.language):
                yield min(row, other), max(row, other)


def _rearrangements(lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    rows = {
        key: row
        for row, key in reversed(list(enumerate(lexicon.vocabulary.keys)))
        if lexicon.parts_of_speech[row] != PartOfSpeech.NAME  # Bank of America, America Bank
    }
    for key, row in rows.items():
        if (other := rows.get(rearranged(key, lexicon.normaliser.language) or "")) is not None:
            yield min(row, other), max(row, other)
