"""The engine for dense rows: the cosine of two vectors."""

from collections.abc import Callable

import numpy as np

from thesaurus.measures.engines.nearest import search
from thesaurus.measures.measure import Pairwise
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stage
from thesaurus_etl.arrays import Floats, Ints, compiled


def unit(vectors: Floats) -> Floats:
    """Scale rows to length 1. A row of zeros, which stands for an unknown term, stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    scaled: Floats = (vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32, copy=False)
    return scaled


class DenseRows(Pairwise):
    def __init__(self, vectors: Floats, workers: Workers) -> None:
        self.vectors, self.workers = unit(vectors), workers
        self.is_known = np.asarray(self.vectors.any(axis=1))

    def score_run(self, left: Ints, right: Ints) -> Floats:
        is_known = self.is_known[left] & self.is_known[right]
        return np.where(is_known, dots(self.vectors, left, right), np.nan)

    def neighbours(self, k: int) -> Pairs:
        terms = np.flatnonzero(self.is_known)
        known = self.vectors if self.is_known.all() else self.vectors[terms]
        return search(terms, k, 256, lambda rows: known[rows.start :] @ known[rows].T, self.workers)


def cosines(vectors: Callable[[Terms], Floats], workers: Workers, terms: Terms) -> DenseRows:
    """Prepare a measure from a function that gives each term a vector, or zeros if unknown."""
    return DenseRows(vectors(terms), workers)


def stored_vectors(stage: Stage, terms: Terms) -> Floats:
    return stage.run().matrix.dense(terms.rows)


@compiled
def dots(vectors: Floats, left: Ints, right: Ints) -> Floats:
    products = np.empty(len(left), np.float32)
    for pair in range(len(left)):
        first, second, total = vectors[left[pair]], vectors[right[pair]], np.float32(0)
        for place in range(len(first)):
            total += first[place] * second[place]
        products[pair] = total
    return products
