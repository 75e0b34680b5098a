"""Okapi BM25, as Lucene computes it."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus_etl.arrays import Floats, Ints, Sparse

K1, B = 1.2, 0.75


class Bm25:
    """An index over a matrix of counts, terms by documents."""

    def __init__(self, counts: Sparse) -> None:
        self.counts = counts
        documents = np.diff(counts.indptr)
        self.idf: Floats = np.log1p((counts.shape[1] - documents + 0.5) / (documents + 0.5))
        lengths = counts.sum(axis=0)
        self._half_saturation = K1 * (1 - B + B * lengths * len(lengths) / max(lengths.sum(), 1))

    def scores(self, terms: Ints, weights: Floats) -> Floats:
        """Score each document for a weighted query."""
        scores: Floats = (weights * self.idf[terms]) @ self._saturated(self.counts[terms])
        return scores

    def blended_scores(self, terms: Ints) -> Floats:
        """Score each document for terms that count as one, with the commonest one's IDF."""
        joined = csr_array(self.counts[terms].sum(axis=0)[None, :])
        scores: Floats = self.idf[terms].min() * self._saturated(joined).toarray()[0]
        return scores

    def _saturated(self, rows: Sparse) -> Sparse:
        cells = rows.data / (rows.data + self._half_saturation[rows.indices])
        return csr_array((cells, rows.indices, rows.indptr), rows.shape)


def ranking(scores: Floats, depth: int | None = None) -> Ints:
    """Rank the places of the positive scores, highest first. Ties go to the earlier place."""
    # At full precision, the order in which a sum was taken would break ties.
    scores = scores.astype(np.float32)
    places = np.flatnonzero(scores > 0)
    if depth and depth < len(places):
        places = places[scores[places] >= np.partition(scores[places], -depth)[-depth]]
    return places[np.argsort(-scores[places], kind="stable")[:depth]]
