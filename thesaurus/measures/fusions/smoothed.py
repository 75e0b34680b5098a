"""Several measures' vectors, joined, then averaged with those of the term's dictionary neighbours.

Contexts say that "cheap" is as near to "expensive" as to "inexpensive". The links mend that.
"""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.dictionary.links import LINKS, Link, dictionary_links
from thesaurus.measures.dictionary.senses import sense_inputs
from thesaurus.measures.engines.dense import VectorRecipe, unit
from thesaurus.measures.engines.reduction import multiply, principal_axes
from thesaurus.measures.fusions.fusion import Composite
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import slices
from thesaurus.store.stages import Result, Stage, matrix_result
from thesaurus_etl.arrays import Floats
from thesaurus_etl.errors import UserError

DIMENSIONS, FITTED_TERMS = 384, 10_000
PULLS: dict[Link, float] = {
    "synonym": 1,
    "listed synonym": 1,
    "variant": 1,
    "equivalent": 0.7,
    "similar": 0.5,
    "hypernym": 0.5,
    "genus": 0.3,
    "hyponym": 0.15,
}


class Smoothed(Composite, VectorRecipe, kw_only=True, frozen=True):
    strength: Annotated[float, Meta(ge=0, le=10)] = 1  # of the neighbours, against the term's own

    def describe(self) -> str:
        return (
            f"cosine of joined vectors, smoothed over dictionary links: {', '.join(self.members)}"
        )

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), self._is_smoothed(evidence) and sense_inputs(evidence)

    def _is_smoothed(self, evidence: Evidence) -> bool:
        return bool(self.strength and evidence.sources_of(*DICTIONARIES))

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        vocabulary = evidence.lexicon.vocabulary
        stage = self._stage(evidence, "joined", lambda: self._joined(evidence, vocabulary))
        for name in self.available(evidence):
            evidence.release(name, vocabulary)
        is_listed = (terms.rows >= 0) & (terms.rows < len(vocabulary))
        own = evidence.stages.dense(stage, np.where(is_listed, terms.rows, -1))
        if not is_listed.all():
            own[~is_listed] = self._joined(evidence, terms)[~is_listed]
        if not self._is_smoothed(evidence):
            return own

        links = dictionary_links(evidence, terms)
        chosen, others = links.to(vocabulary, *PULLS)
        pulls = np.array([PULLS.get(link, 0) for link in LINKS])[links.types[chosen]]
        pulls *= np.sqrt(links.weights[chosen] / links.other_ranks[chosen].clip(1))
        left, others, pulls = Pairs(
            links.terms[chosen], others, pulls.astype(np.float32)
        ).distinct()
        rows, columns = np.unique(others, return_inverse=True)
        # One weak link should barely move a term; many should not drown it.
        pulls *= self.strength / (1 + np.bincount(left, pulls))[left]
        shares = csr_array((pulls, (left, columns.astype(np.int32))), (len(terms), len(rows)))
        own += multiply(shares, evidence.stages.dense(stage, rows), evidence.workers)
        return own

    def _stage(self, evidence: Evidence, what: str, compute: Any) -> Stage:
        def result() -> Result:
            matrix = compute()
            return matrix_result(matrix, height=len(matrix))

        name = f"{what} of {', '.join(self.available(evidence))}"
        return evidence.stages.run("vectors", name, self.member_inputs(evidence), result)

    def _side_by_side(self, evidence: Evidence, terms: Terms, rows: slice) -> Floats:
        parts = []
        for name in self.available(evidence):
            vectors = getattr(evidence.measure(name, terms), "vectors", None)
            if vectors is None or len(vectors) != len(terms):
                raise UserError(f"{name} gives terms no vectors, so it cannot be smoothed.")
            parts.append(vectors[rows])
        return np.hstack(parts)

    def _joined(self, evidence: Evidence, terms: Terms) -> Floats:
        def axes() -> Floats:
            vocabulary = evidence.lexicon.vocabulary
            spaced = slice(None, None, len(vocabulary) // FITTED_TERMS + 1)
            sample = self._side_by_side(evidence, vocabulary, spaced)
            if sample.shape[1] <= DIMENSIONS or len(sample) <= 2 * DIMENSIONS:
                return np.eye(sample.shape[1], dtype=np.float32)
            return principal_axes(sample)[0][:, :DIMENSIONS]

        with threadpool_limits(1):
            stage = self._stage(evidence, "axes", axes)
            basis = evidence.stages.dense(stage, np.arange(stage.details["height"]))
            joined = np.empty((len(terms), basis.shape[1]), np.float32)
            for rows in slices(len(terms), FITTED_TERMS):
                joined[rows] = unit(self._side_by_side(evidence, terms, rows) @ basis)
        return joined


PRESETS = {
    "Smoothed": Smoothed(members=("PPMI-SVD", "LSA-Tasa", "Counts-SVD", "Emb-Term", "Emb-Gloss"))
}
