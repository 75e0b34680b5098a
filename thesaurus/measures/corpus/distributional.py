"""What distributional measures share: counts of contexts, weighted by PMI and perhaps reduced."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from thesaurus.evidence import Evidence
from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.engines.reduction import multiply, projection
from thesaurus.measures.engines.sparse import METRICS, MetricName, SparseRows
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms
from thesaurus.runtime.spool import Spool
from thesaurus.store.stages import Result, Stage, banded_result
from thesaurus_etl.arrays import Floats, Sparse

FITTED_ROWS = 30_000  # the commonest terms decide the SVD's axes; the others are projected on them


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
        """A name that tells these counts from all others, whatever is made of them."""
        raise NotImplementedError

    def count(self, evidence: Evidence) -> tuple[Iterable[Sparse], list[str]]:
        """The lexicon's terms by their contexts, in bands of rows, and the contexts' names."""
        raise NotImplementedError

    def count_inputs(self, evidence: Evidence) -> Any:
        return evidence.contents(*self.needs)

    def inputs(self, evidence: Evidence) -> Any:
        return type(self).__name__, self, self.count_inputs(evidence)

    def describe(self) -> str:
        reduced = f" reduced to {self.dimensions} dimensions" if self.dimensions else ""
        return f"{self.metric} of PMI{reduced}; {self.contexts()}"

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        if self.dimensions:
            return DenseRows(self.vectors(evidence, terms), evidence.workers)
        return SparseRows(self.weights(evidence, terms), METRICS[self.metric], evidence.workers)

    def counts(self, evidence: Evidence) -> Stage:
        def compute() -> Result:
            bands, features = self.count(evidence)
            spool, stored, bounds, totals = Spool(), [], [0], np.zeros(len(features))
            for band in bands:
                stored.append(spool.store(band))
                bounds.append(bounds[-1] + band.shape[0])
                totals += band.sum(axis=0, dtype=float)
                del band  # or it would stay while the next is counted
            details = {"features": features, "totals": totals.tolist(), "bands": bounds}
            return banded_result((each.read() for each in stored), len(features), **details)

        return evidence.stages.run("counts", self.contexts(), self.count_inputs(evidence), compute)

    def weights(self, evidence: Evidence, terms: Terms) -> Sparse:
        stage = self.counts(evidence)
        shares = context_shares(np.array(stage.details["totals"]), self.smoothing)
        return positive_pmi(evidence.stages.sparse(stage, terms.rows), shares)

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        def compute() -> Result:
            lexicon, workers, spool = evidence.lexicon, evidence.workers, Spool()
            details = self.counts(evidence).details
            bands = [np.arange(*bounds) for bounds in pairwise(details["bands"])]
            weights = [spool.store(self.weights(evidence, lexicon.at(rows))) for rows in bands]
            commonest = np.argsort(-lexicon.frequencies, kind="stable")[:FITTED_ROWS]
            fitted = (
                band.read()[np.isin(rows, commonest)]
                for rows, band in zip(bands, weights, strict=True)
            )
            axes = projection(fitted, details["features"], self.dimensions or 0, 0.5, workers)
            vectors = (multiply(band.read(), axes, workers) for band in weights)
            return banded_result(vectors, axes.shape[1])

        inputs = (self.counts(evidence).id, self.smoothing, self.dimensions)
        stage = evidence.stages.run("vectors", self.contexts(), inputs, compute)
        return evidence.stages.dense(stage, terms.rows)
