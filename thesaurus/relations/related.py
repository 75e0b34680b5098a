"""Chooses each term's related terms, so that the phrases made from it do not fill its entry.

"Magnetar model" and "magnetar power" are nearer to "magnetar" than "neutron star" is, and tell a
reader less. A phrase that the user has listed is a term like any other.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus.runtime.workers import slices
from thesaurus.store.stages import Result, matrix_result
from thesaurus.terms.head_words import MOST_WORDS
from thesaurus.terms.lookalikes import stemmer
from thesaurus_etl.arrays import Flags, Ints

MOST_PHRASES = 3  # among a term's related terms
BLOCK_ROWS = 128


def own_phrases(lexicon: Lexicon, synonyms: Sequence[Prediction], is_listed: Flags) -> Pairs:
    """Pair each term with the longer ones that contain the stems of its words, or a synonym's."""
    stem, size = cache(stemmer(lexicon.language)), lexicon.size
    names = [(term, term) for term in range(size)]
    for each in synonyms:
        if each.type in (Type.SYNONYM, Type.EXPANSION):
            pairs = [*zip(each.left.tolist(), each.right.tolist(), strict=True)]
            names += pairs + [(right, left) for left, right in pairs if left < size]

    def stems(row: int) -> tuple[str, ...]:
        return tuple(map(stem, lexicon.keys[row].split()))

    owners = defaultdict[tuple[str, ...], list[int]](list)
    for name, term in names:
        owners[stems(name)].append(term)
    found = []
    for phrase in np.flatnonzero(~is_listed).tolist():
        words = stems(phrase)
        for start, end in combinations(range(min(len(words), MOST_WORDS) + 1), 2):
            if end - start < len(words):
                found += [(term, phrase) for term in owners.get(words[start:end], ())]
    return Pairs.marking(*np.array(found, np.int32).reshape(-1, 2).T)


def beyond_phrases(
    lexicon: Lexicon, searchers: Sequence[Planned], phrases: Pairs, k: int
) -> Result:
    """Search again for the terms whose phrases crowd out their neighbours, without the phrases.

    The first of these measures that has vectors searches.
    """
    found = Pairs.none()
    for searcher in searchers if len(phrases.left) else ():
        if isinstance(space := searcher.prepare(lexicon.vocabulary), DenseRows):
            near = searcher.neighbours(k)
            counts = np.bincount(near.left, phrases.look_up(*near.ends))
            found = _nearest_others(space, np.flatnonzero(counts >= MOST_PHRASES), phrases, k)
            break
    return matrix_result(found.matrix(lexicon.size))


def _nearest_others(space: DenseRows, terms: Ints, phrases: Pairs, k: int) -> Pairs:
    vectors = space.vectors
    left_out, k = phrases.matrix(len(vectors)), min(k, len(vectors))

    def search(rows: Ints) -> Pairs:
        cosines = vectors[rows] @ vectors.T
        cosines[left_out[rows].nonzero()] = cosines[np.arange(len(rows)), rows] = 0
        best = np.argpartition(cosines, -k)[:, -k:]
        scores = np.take_along_axis(cosines, best, axis=1).ravel()
        return Pairs(np.repeat(rows, k), best.ravel(), scores).where(scores > 0)

    blocks = (terms[part] for part in slices(len(terms), BLOCK_ROWS))
    return Pairs.join(Pairs.none(), *space.workers.local.map(search, blocks)).distinct()


def nearest_terms(
    lexicon: Lexicon, candidates: Pairs, phrases: Pairs, typed: Links, k: int
) -> Pairs:
    """Keep each term's best k. Of its phrases, only the likeliest to be terms of the field count.

    A phrase that is a synonym or a narrower term is in the entry already.
    """
    is_phrase = phrases.look_up(*candidates.ends) > 0
    published, own = typed.where(~typed.is_likely), candidates.where(is_phrase)
    linked = Pairs.marking(*Links.join(published, published.reversed()).ends)
    own = own.where(linked.look_up(*own.ends) == 0)
    termhood = np.nan_to_num(np.array(lexicon.probabilities, np.float32))
    own = own.where(own.replace(scores=termhood[own.right]).ranks().scores <= MOST_PHRASES)
    return Pairs.join(candidates.where(~is_phrase), own).best(k)
