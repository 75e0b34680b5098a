"""Latent semantic analysis: terms are related if they occur in passages on the same topics."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import vstack

from thesaurus.corpus.corpus import Corpus
from thesaurus.measures.corpus.passages import Length, passage_counts, passages_name
from thesaurus.measures.engines.dense import cosines, stored_vectors
from thesaurus.measures.engines.reduction import projection, side_by_side
from thesaurus.measures.engines.sparse import parts
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Inputs, Resources
from thesaurus.model.lexicon import Lexicon
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import AXES, Result, Stage, matrix_result
from thesaurus_etl.arrays import Floats, Ints, Sparse, compiled

# The commonest terms in the first blocks decide the SVD's axes. All else is projected on them.
FITTED_TERMS, FITTED_BLOCKS = 20_000, 2


class LatentSemantics(Recipe, kw_only=True, frozen=True):
    group = "corpus"
    needs = ("corpus",)

    passage: Length = 150
    dimensions: Annotated[int, Meta(ge=2, le=1000)] = 300

    def describe(self) -> str:
        passages = passages_name(self.passage)
        return f"latent semantic analysis of your corpus's {passages}, {self.dimensions} dimensions"

    def vectors(self, inputs: Inputs) -> Stage:
        name, settings = f"LSA of {passages_name(self.passage)}", (self.passage, self.dimensions)
        return inputs.stages.define(
            "vectors", name, _analyse, inputs.corpus, inputs.lexicon, *settings
        )

    def plan(self, resources: Resources) -> Plan:
        return partial(cosines, partial(stored_vectors, self.vectors(resources)), resources.workers)

    def fold_in(self, inputs: Inputs, corpus: Corpus, lexicon: Lexicon, rows: Ints) -> Floats:
        """Project the passages that some terms have in another corpus on the stored axes.

        The `lexicon` is that of the stored vectors, perhaps with further rows.
        """
        stored, blocks = self.vectors(inputs).run(), _passages(corpus, lexicon, self.passage)
        own = vstack([each[np.unique(each[:, rows].nonzero()[0])] for each in blocks], format="csr")
        fitted = own[:, stored.details["fitted"]]
        used = np.unique(fitted.indices)
        return np.asarray(own[:, rows].T @ (fitted[:, used] @ stored.matrix.dense(AXES + used)))


def _analyse(corpus: Corpus, lexicon: Lexicon, passage: Length, dimensions: int) -> Result:
    fitted = np.argsort(-lexicon.frequencies, kind="stable")[:FITTED_TERMS]
    blocks, names = _passages(corpus, lexicon, passage), lexicon.at(fitted).keys
    vectors, axes = term_vectors(blocks, fitted, names, dimensions, corpus.workers)
    return matrix_result(vectors, axes=axes, fitted=fitted.tolist())


def _passages(corpus: Corpus, lexicon: Lexicon, passage: Length) -> list[Sparse]:
    blocks = [counts.T.tocsr() for counts in passage_counts(corpus, lexicon, passage)]
    weigh_by_log_entropy(blocks)
    return blocks


def weigh_by_log_entropy(blocks: Sequence[Sparse]) -> None:
    """Weigh in place. Rows are passages, and get length 1, so that long ones do not rule.

    A cell is log(1 + count) × (1 − the entropy of its term over passages ÷ the most there can be).
    """
    size, passages = blocks[0].shape[1], sum(block.shape[0] for block in blocks)
    totals, sums = np.zeros((2, size))
    for block in blocks:
        totals += np.bincount(block.indices, block.data, size)
        sums += np.bincount(block.indices, block.data * np.log(block.data), size)
    totals = np.maximum(totals, 1)
    # One passage more leaves some weight to a term that is in all of them.
    weights = (1 - (np.log(totals) - sums / totals) / np.log(passages + 1)).astype(np.float32)
    for block in blocks:
        block.data = np.log1p(block.data) * weights[block.indices]
        block.data /= np.repeat(np.sqrt(block.power(2).sum(axis=1)), np.diff(block.indptr))


def term_vectors(
    blocks: Sequence[Sparse], fitted: Ints, names: Sequence[str], dimensions: int, workers: Workers
) -> tuple[Floats, Floats]:
    """Find the terms' singular vectors, scaled by the roots of the singular values.

    Also return the axes, which have a row for each `fitted` term.
    """
    sample = vstack(blocks[:FITTED_BLOCKS], format="csr")[:, fitted]
    # Going from terms to passages and back multiplies by the square of a singular value.
    axes = projection([sample], names, dimensions, -0.5, workers)
    places = np.full(blocks[0].shape[1], -1, np.int32)
    places[fitted] = np.arange(len(fitted))

    def by_tile(columns: slice) -> Floats:
        tile = np.ascontiguousarray(axes[:, columns])
        sums = np.zeros((len(places), tile.shape[1]), np.float32)
        for block in blocks:
            _add_passages(*parts(block), places, tile, sums)
        return sums

    return side_by_side(by_tile, (len(places), axes.shape[1]), workers), axes


@compiled
def _add_passages(
    indptr: Ints, terms: Ints, cells: Floats, places: Ints, axes: Floats, sums: Floats
) -> None:
    """Find each passage's vector from its fitted terms, and add it to all its terms' vectors."""
    vector = np.empty(axes.shape[1], np.float32)
    for passage in range(len(indptr) - 1):
        vector[:] = 0
        for cell in range(indptr[passage], indptr[passage + 1]):
            if places[terms[cell]] >= 0:
                weight, axis = cells[cell], axes[places[terms[cell]]]
                for i in range(len(vector)):
                    vector[i] += weight * axis[i]
        for cell in range(indptr[passage], indptr[passage + 1]):
            weight, total = cells[cell], sums[terms[cell]]
            for i in range(len(vector)):
                total[i] += weight * vector[i]


TOPICS = LatentSemantics()
PRESETS = {"LSA-Tasa": TOPICS}
