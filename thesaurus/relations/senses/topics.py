"""The space of topics, in which terms, the contexts of their uses and definitions are compared."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from thesaurus.measures.engines.dense import stored_vectors, unit
from thesaurus.model.lexicon import Lexicon
from thesaurus.store.stages import Stage
from thesaurus_etl.arrays import Floats, Ints

COMMON_SHARE = 1e-4  # a term that makes up this much of the corpus counts half


@dataclass(frozen=True, eq=False)
class Topics:
    """A term goes by its row in the lexicon."""

    lexicon: Lexicon
    stage: Stage  # of the terms' vectors by passages

    @cached_property
    def weights(self) -> Floats:
        """How much each term says about a topic: the commonest say little (Arora et al., 2017)."""
        shares = self.lexicon.frequencies / max(self.lexicon.frequencies.sum(), 1)
        common = max(COMMON_SHARE, float(np.median(shares)))
        return np.asarray(common / (common + shares), np.float32)

    @cached_property
    def vectors(self) -> Floats:
        """These have length 1, and leave out what the whole corpus is about."""
        vectors = unit(stored_vectors(self.stage, self.lexicon.at(np.arange(len(self.lexicon)))))
        uses = (self.lexicon.frequencies * self.weights).astype(np.float32)
        mean = np.einsum("i,ij->j", uses, vectors) / max(uses.sum(), 1)
        np.subtract(vectors, mean, out=vectors, where=vectors.any(axis=1, keepdims=True))
        return unit(vectors)

    def of_words(self, words: Mapping[int, float]) -> Floats:
        """Find the topic of some weighted terms."""
        rows, weights = np.fromiter(words, int), np.fromiter(words.values(), np.float32)
        return direction(self.vectors[rows] * (weights * self.weights[rows])[:, None])

    def of_contexts(self, contexts: Ints) -> Floats:
        """Find the topic of each row of terms, which is padded with -1."""
        starts, rows = np.arange(len(contexts) + 1) * contexts.shape[1], contexts.ravel()
        cells = self.weights[rows] * (rows >= 0), rows.clip(0), starts
        return unit(csr_array(cells, (len(contexts), len(self.lexicon))) @ self.vectors)

    def telling(self, contexts: Ints, centre: Floats) -> Ints:
        """Rank the terms of some contexts by how often they occur and how near a topic they are."""
        rows, counts = np.unique(contexts[contexts >= 0], return_counts=True)
        scores = self.vectors[rows] @ centre * np.log1p(counts) * self.weights[rows] ** 0.3
        return rows[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]]


def direction(vectors: Floats) -> Floats:
    """Scale the sum of some vectors to length 1."""
    return np.asarray(unit(vectors.sum(axis=0, keepdims=True))[0])
