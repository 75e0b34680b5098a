"""Turns a measure of meanings into a measure of terms, by their best pair of senses."""

from itertools import pairwise

import numpy as np

from thesaurus.measures.measure import Measure
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats, Ints, Sparse, ranges

SENSE_PAIRS = 2_000_000  # scored at a time
SPARE_MEANINGS = 10  # a meaning's nearest may be senses of the same few terms


class BestSenses(Measure):
    def __init__(self, meanings: Measure, senses: Sparse) -> None:
        """`senses` are the terms by the places of their meanings."""
        self.meanings, self.senses = meanings, senses

    def score(self, left: Ints, right: Ints) -> Floats:
        counts = np.diff(self.senses.indptr).astype(np.int64)
        batches = np.cumsum(counts[left] * counts[right]) // SENSE_PAIRS
        bounds = [*np.flatnonzero(np.diff(batches, prepend=-1)), len(left)]
        scores = np.full(len(left), np.nan, np.float32)
        for start, stop in pairwise(bounds):
            pairs, firsts = _cells(self.senses, left[start:stop])
            places, seconds = _cells(self.senses, right[start:stop][pairs])
            found = self.meanings.score(firsts[places], seconds)
            np.fmax.at(scores[start:stop], pairs[places], found)
        return scores

    def neighbours(self, k: int) -> Pairs:
        """The best terms among those of the meanings that are nearest to a term's own."""
        size = self.senses.shape[1]
        own = np.arange(size, dtype=np.int32)
        synonyms = Pairs(own, own, np.nan_to_num(self.meanings.score(own, own)))
        near = self.meanings.neighbours(k + SPARE_MEANINGS).matrix(size) + synonyms.matrix(size)
        terms_of = self.senses.T.tocsr()
        found = []
        for terms in np.array_split(np.arange(self.senses.shape[0]), self.senses.nnz // 5000 + 1):
            places, meanings = _cells(self.senses, terms)
            senses, others, scores = Pairs.of(near[meanings])
            cells, right = _cells(terms_of, others)
            pairs = Pairs(terms[places[senses[cells]]].astype(np.int32), right, scores[cells])
            found.append(pairs.where(pairs.left != pairs.right).distinct().best(k))
        return Pairs.join(*found)


def _cells(matrix: Sparse, rows: Ints) -> tuple[Ints, Ints]:
    """For each cell of these rows, its row's place in `rows`, and its column."""
    starts, ends = matrix.indptr[rows], matrix.indptr[rows + 1]
    return np.repeat(np.arange(len(rows)), ends - starts), matrix.indices[ranges(starts, ends)]
