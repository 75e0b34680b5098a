"""What distributional measures share: counts of contexts, weighted by PMI and perhaps reduced."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from thesaurus.measures.engines.dense import cosines, stored_vectors
from thesaurus.measures.engines.reduction import multiply, projection
from thesaurus.measures.engines.sparse import METRICS, MetricName, SparseRows
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Inputs, Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.spool import Spool
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, Stage, blocks_result
from thesaurus_etl.arrays import Ints, Sparse

FITTED_ROWS = 30_000  # the commonest terms decide the SVD's axes; the others are projected on them

# Gives the lexicon's terms by their contexts, in blocks of rows, and the contexts' names.
Counter = Callable[[], tuple[Iterable[Sparse], list[str]]]


class Distributional(Recipe, kw_only=True, frozen=True):
    """A subclass says what a context is."""

    group = "corpus"
    metric: MetricName = "cosine"
    smoothing: Annotated[float, Meta(gt=0, le=1)] = 1.0
    dimensions: Annotated[int, Meta(ge=2, le=1000)] | None = None

    def __post_init__(self) -> None:
        if self.dimensions and self.metric != "cosine":
            raise ValueError('with `dimensions`, the `metric` can only be "cosine"')

    def contexts(self) -> str:
        """Return a name that tells these counts from all others, whatever is made of them."""
        raise NotImplementedError

    def counter(self, inputs: Inputs) -> Counter:
        raise NotImplementedError

    def describe(self) -> str:
        reduced = f" reduced to {self.dimensions} dimensions" if self.dimensions else ""
        return f"{self.metric} of PMI{reduced}; {self.contexts()}"

    def counts(self, inputs: Inputs) -> Stage:
        return inputs.stages.define("counts", self.contexts(), _count, self.counter(inputs))

    def vectors(self, inputs: Inputs) -> Stage:
        settings = self.counts(inputs), self.smoothing, self.dimensions or 0
        return inputs.stages.define(
            "vectors", self.contexts(), _reduce, *settings, inputs.lexicon, inputs.workers
        )

    def plan(self, resources: Resources) -> Plan:
        workers = resources.workers
        if self.dimensions:
            return partial(cosines, partial(stored_vectors, self.vectors(resources)), workers)
        return partial(_compare, self.counts(resources), self.smoothing, self.metric, workers)


def pmi_weights(counts: Stage, smoothing: float, rows: Ints) -> Sparse:
    stored = counts.run()
    shares = context_shares(np.array(stored.details["totals"]), smoothing)
    return positive_pmi(stored.matrix.sparse(rows), shares)


def _compare(
    counts: Stage, smoothing: float, metric: MetricName, workers: Workers, terms: Terms
) -> Measure:
    return SparseRows(pmi_weights(counts, smoothing, terms.rows), METRICS[metric], workers)


def _count(counter: Counter) -> Result:
    blocks, features = counter()
    spool, stored, bounds, totals = Spool(), [], [0], np.zeros(len(features))
    for block in blocks:
        stored.append(spool.store(block))
        bounds.append(bounds[-1] + block.shape[0])
        totals += block.sum(axis=0, dtype=float)
        del block  # or it would stay while the next is counted
    details = {"features": features, "totals": totals.tolist(), "blocks": bounds}
    return blocks_result((each.read() for each in stored), len(features), None, **details)


def _reduce(
    counts: Stage, smoothing: float, dimensions: int, lexicon: Lexicon, workers: Workers
) -> Result:
    details, spool = counts.run().details, Spool()
    blocks = [np.arange(*bounds) for bounds in pairwise(details["blocks"])]
    weights = [spool.store(pmi_weights(counts, smoothing, rows)) for rows in blocks]
    commonest = np.argsort(-lexicon.frequencies, kind="stable")[:FITTED_ROWS]
    fitted = (
        block.read()[np.isin(rows, commonest)] for rows, block in zip(blocks, weights, strict=True)
    )
    axes = projection(fitted, details["features"], dimensions, 0.5, workers)
    vectors = (multiply(each.read(), axes, workers) for each in weights)
    return blocks_result(vectors, axes.shape[1], axes)
