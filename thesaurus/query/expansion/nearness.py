"""How near terms are to a query as a whole."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from thesaurus.query.bm25 import Bm25, ranking
from thesaurus_etl.arrays import Floats, Ints, Sparse

MATCHED_PASSAGES, FEEDBACK_PASSAGES = 100, 20


class Weighted(NamedTuple):
    terms: Ints
    weights: Floats


class Vectors:
    """Rows of length 1, each read when it is first wanted. A query wants a few in a hundred."""

    def __init__(self, shape: tuple[int, int], read: Callable[[Ints], Floats]) -> None:
        self._read, self._rows = read, np.zeros(shape, np.float32)
        self._is_read = np.zeros(shape[0], bool)

    def __getitem__(self, terms: Ints) -> Floats:
        if len(missing := np.unique(terms[~self._is_read[terms]])):
            self._rows[missing] = _unit_rows(self._read(missing))
            self._is_read[missing] = True
        return self._rows[terms]


class Nearness:
    """Over counts of terms by passages, and the terms' vectors: by default those same counts."""

    def __init__(self, counts: Sparse, vectors: Vectors | None = None) -> None:
        self._bm25 = Bm25(counts)
        self._idf = self._bm25.idf.astype(np.float32)
        self._topicality = topicality(counts)
        damped = csr_array((np.log1p(counts.data), counts.indices, counts.indptr), counts.shape)
        self._passages = _unit_rows((diags_array(self._idf) @ damped).T.tocsr())
        self._vectors = _unit_rows(damped) if vectors is None else vectors

    def similarity(self, query: Weighted, terms: Ints) -> Floats:
        """In proportion to their cosines with the query's concept."""
        products: Floats = self._vectors[terms] @ self._concept(query)
        return products

    def of_all_terms(self, query: Weighted) -> Floats:
        """A term must both stand out in the best passages and be similar to the query.

        Each test alone drifts: passages also hold whatever their authors happened to mention,
        and vectors also favour the companions of a single word.
        """
        nearness = self._feedback(query)
        found = np.flatnonzero(nearness)
        nearness[found] *= np.sqrt(self.similarity(query, found).clip(0))
        return nearness

    def _steering(self, query: Weighted) -> Floats:
        return (query.weights * self._topicality[query.terms]).astype(np.float32)

    def _concept(self, query: Weighted) -> Floats:
        """As in Qiu and Frei's expansion, the weighted sum of its terms' vectors."""
        weights = self._steering(query) * self._idf[query.terms]
        concept: Floats = weights @ self._vectors[query.terms]
        return concept

    def _feedback(self, query: Weighted) -> Floats:
        """Rocchio's centroid, of the passages that best match the query's words and its concept."""
        scores = self._bm25.scores(query.terms, self._steering(query))
        matched = ranking(scores, MATCHED_PASSAGES)
        passages = self._passages[matched]
        held = np.unique(passages.indices)
        meanings = _unit_rows(passages[:, held] @ self._vectors[held])
        scores = scores[matched] * (meanings @ self._concept(query))
        best = ranking(scores, FEEDBACK_PASSAGES)
        centroid: Floats = scores[best] ** 2 @ passages[best]
        return centroid


def topicality(counts: Sparse) -> Floats:
    """The root of Church's adaptation: the smoothed chance that a passage with a term repeats it.

    Rarity cannot tell a subject from the wording of a request ("interested", "articles"), which
    may be as rare in the corpus. But authors repeat their subjects, and use other words in passing.
    """
    repeating, holding = (counts > 1).sum(axis=1), np.diff(counts.indptr)
    roots: Floats = np.sqrt((repeating + 0.5) / (holding + 2))
    return roots


def _unit_rows(matrix: Any) -> Any:
    """Dense or sparse, as it was given."""
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix
