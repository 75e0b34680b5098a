"""What distributional measures share: counts of contexts, weighted by PMI and perhaps reduced."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from etl.arrays import Floats, Sparse
from thesaurus.evidence import Evidence
from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.engines.reduction import multiply, projection
from thesaurus.measures.engines.sparse import METRICS, MetricName, SparseRows
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.store.stages import Result, Stage, matrix_result
from thesaurus.terms.lexicon import Terms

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

    def count(self, evidence: Evidence) -> tuple[Sparse, list[str]]:
        """The lexicon's terms by their contexts, and the contexts' names."""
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
            counts, features = self.count(evidence)
            totals = np.bincount(counts.indices, counts.data, len(features))
            return matrix_result(counts, features=features, totals=totals.tolist())

        return evidence.stages.run("counts", self.contexts(), self.count_inputs(evidence), compute)

    def weights(self, evidence: Evidence, terms: Terms) -> Sparse:
        stage = self.counts(evidence)
        shares = context_shares(np.array(stage.details["totals"]), self.smoothing)
        return positive_pmi(evidence.stages.sparse(stage, terms.rows), shares)

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        def compute() -> Result:
            lexicon = evidence.lexicon
            weights = self.weights(evidence, lexicon.at(np.arange(len(lexicon))))
            commonest = np.argsort(-lexicon.frequencies, kind="stable")[:FITTED_ROWS]
            names = self.counts(evidence).details["features"]
            axes = projection(
                weights[commonest], names, self.dimensions or 0, 0.5, evidence.workers
            )
            return matrix_result(multiply(weights, axes, evidence.workers))

        inputs = (self.counts(evidence).id, self.smoothing, self.dimensions)
        stage = evidence.stages.run("vectors", self.contexts(), inputs, compute)
        return evidence.stages.dense(stage, terms.rows)
