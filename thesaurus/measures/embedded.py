"""Measures over sentence embeddings: of terms, of their contexts and of their definitions."""

from typing import Any

import numpy as np

from etl.arrays import Floats, Ints, compiled
from thesaurus.embeddings import embed, encoder, model_name
from thesaurus.evidence import Evidence
from thesaurus.load.sources import DICTIONARIES
from thesaurus.measures import stored
from thesaurus.measures.dense import VectorRecipe, unit
from thesaurus.measures.measure import Measure, Pairs, Pairwise, Recipe
from thesaurus.measures.reduction import multiply
from thesaurus.measures.weighing import context_vectors, sense_inputs, weighed_senses
from thesaurus.measures.sparse import parts
from thesaurus.terms.lexicon import Terms

SENSE_PENALTY = 0.03  # off a pair's cosine, for each factor e that a sense is less plausible by


def _lacks_model(evidence: Evidence) -> list[str]:
    return [] if model_name(evidence.config) else ["an `embedding.model`"]


def lacks_dictionary(evidence: Evidence) -> list[str]:
    return [] if evidence.sources_of(*DICTIONARIES) else ["a wordnet, wiktionary or dbpedia source"]


class TermEmbedding(VectorRecipe, kw_only=True, frozen=True):
    group = "embedding"

    def describe(self) -> str:
        return "cosine of the terms' own embeddings"

    def lacks(self, evidence: Evidence) -> list[str]:
        return _lacks_model(evidence)

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), encoder(evidence).checksum

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        # What all the vocabulary's terms have in common says nothing about any pair of them.
        vectors = embed(evidence, terms.labels)
        vectors -= embed(evidence, stored.sample(evidence).labels).mean(axis=0)
        return vectors


class ContextEmbedding(VectorRecipe, kw_only=True, frozen=True):
    group = "embedding"
    needs = ("corpus",)

    def describe(self) -> str:
        return "cosine of the embeddings of the words around the terms"

    def lacks(self, evidence: Evidence) -> list[str]:
        return super().lacks(evidence) + _lacks_model(evidence)

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), encoder(evidence).checksum

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        return _centred(context_vectors(evidence, terms), context_vectors(evidence, stored.sample(evidence)))


def _centred(vectors: Floats, sample: Floats) -> Floats:
    centre = sample.sum(axis=0) / max(1, sample.any(axis=1).sum())
    return np.subtract(vectors, centre, out=vectors, where=vectors.any(axis=1, keepdims=True))


class GlossEmbedding(VectorRecipe, kw_only=True, frozen=True):
    group = "embedding"

    def describe(self) -> str:
        return "cosine of the embeddings of the terms' definitions, weighed by fit to the corpus"

    def lacks(self, evidence: Evidence) -> list[str]:
        return lacks_dictionary(evidence)

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), sense_inputs(evidence)

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        senses = weighed_senses(evidence, terms)
        return unit(multiply(senses.matrix(len(terms)).sqrt(), senses.vectors, evidence.workers))


class SenseEmbedding(Recipe, kw_only=True, frozen=True):
    group = "embedding"

    def describe(self) -> str:
        return "cosine of the embeddings of the closest two plausible definitions"

    def lacks(self, evidence: Evidence) -> list[str]:
        return lacks_dictionary(evidence)

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), sense_inputs(evidence)

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        return ClosestSenses(evidence, terms)


class ClosestSenses(Pairwise):
    def __init__(self, evidence: Evidence, terms: Terms) -> None:
        self.evidence, self.terms, self.workers = evidence, terms, evidence.workers
        senses = weighed_senses(evidence, terms)
        self.vectors, self.penalties = senses.vectors, senses.matrix(len(terms))
        self.penalties.data = -SENSE_PENALTY * np.log(np.maximum(senses.weights, 1e-20))

    def score_run(self, left: Ints, right: Ints) -> Floats:
        return _closest(*parts(self.penalties), self.vectors, left, right)

    def neighbours(self, k: int) -> Pairs:
        """Approximate: the best of those whose definitions are nearest on the whole."""
        left, right, _ = GlossEmbedding().prepare(self.evidence, self.terms).neighbours(4 * k)
        return Pairs(left, right, self.score(left, right)).best(k)


@compiled
def _closest(
    indptr: Ints, meanings: Ints, penalties: Floats, vectors: Floats, left: Ints, right: Ints
) -> Floats:
    scores = np.empty(len(left), np.float32)
    for pair in range(len(left)):
        best = -np.inf
        for a in range(indptr[left[pair]], indptr[left[pair] + 1]):
            for b in range(indptr[right[pair]], indptr[right[pair] + 1]):
                first, second, cosine = vectors[meanings[a]], vectors[meanings[b]], np.float32(0)
                for place in range(len(first)):
                    cosine += first[place] * second[place]
                best = max(best, cosine - (penalties[a] + penalties[b]))
        scores[pair] = best if best > -np.inf else np.nan
    return scores


PRESETS = {
    "Emb-Term": TermEmbedding(),
    "Emb-Context": ContextEmbedding(),
    "Emb-Gloss": GlossEmbedding(),
    "Emb-Sense": SenseEmbedding(),
}
