"""Measures over sentence embeddings: of terms, and of their definitions."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from thesaurus.dictionaries.glossary import glossary
from thesaurus.evidence import Evidence
from thesaurus.ingest.model_choice import model_name
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures import stored
from thesaurus.measures.dictionary.senses import USAGES, gloss_words, sense_inputs, sense_weights
from thesaurus.measures.embedding.embedder import embed, encoder
from thesaurus.measures.engines.dense import VectorRecipe, unit
from thesaurus.measures.engines.reduction import multiply
from thesaurus.measures.engines.sparse import parts
from thesaurus.measures.measure import Measure, Pairwise
from thesaurus.measures.surface.variants import other_forms
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats, Ints, Sparse, compiled, pointers

# Embedding definitions is most of a first build's work, so unlikely senses are left out.
LEAST_PLAUSIBLE, MOST_SENSES = 0.02, 8
FAMILIAR = 3.5  # on the Zipf scale: about three uses in a million words of general language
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
        texts = _spelt_out(evidence, terms)
        vectors = embed(evidence, texts)
        vectors -= evidence.keep(
            "usual term", lambda: embed(evidence, stored.sample(evidence).labels).mean(axis=0)
        )
        vectors[[not text for text in texts]] = 0
        return vectors


def _spelt_out(evidence: Evidence, terms: Terms) -> list[str]:
    """To the model, a field's acronyms are only letters: it would put LV beside LPV and PV."""
    lexicon, (short, long) = evidence.lexicon, other_forms(evidence).acronyms
    expansions = dict(zip(short[::-1].tolist(), long[::-1].tolist(), strict=True))
    texts = list(terms.labels)
    for term, (label, row) in enumerate(zip(terms.labels, terms.rows.tolist(), strict=True)):
        if row in expansions:
            texts[term] = lexicon.labels[expansions[row]]
        elif row >= 0 and label.isupper() and len(label) <= 5 and lexicon.frequencies[row]:
            from wordfreq import zipf_frequency  # slow to import

            is_familiar = zipf_frequency(label, evidence.config.language) >= FAMILIAR
            texts[term] = label if is_familiar else ""
    return texts


class GlossEmbedding(VectorRecipe, kw_only=True, frozen=True):
    group = "definition"

    def describe(self) -> str:
        return "cosine of the vectors of the terms' definitions, weighed by fit to the corpus"

    def lacks(self, evidence: Evidence) -> list[str]:
        has_vectors = model_name(evidence.config) or evidence.sources_of("corpus")
        return lacks_dictionary(evidence) + ([] if has_vectors else _lacks_model(evidence))

    def inputs(self, evidence: Evidence) -> Any:
        model = model_name(evidence.config) and encoder(evidence).checksum
        return super().inputs(evidence), model, sense_inputs(evidence)

    def vectors(self, evidence: Evidence, terms: Terms) -> Floats:
        weights, vectors = _sense_vectors(evidence, terms)
        return multiply(weights.sqrt(), vectors, evidence.workers)


class SenseEmbedding(GlossEmbedding, kw_only=True, frozen=True):
    def describe(self) -> str:
        return "cosine of the vectors of the terms' closest two plausible definitions"

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        return ClosestSenses(evidence, terms)


def _sense_vectors(evidence: Evidence, terms: Terms) -> tuple[Sparse, Floats]:
    """The terms by the weights of their plausible meanings, and those meanings' vectors."""

    def centred() -> tuple[Sparse, Floats]:
        weights, vectors = _uncentred(evidence, terms)
        usual = evidence.keep(
            "usual gloss", lambda: _uncentred(evidence, stored.sample(evidence))[1]
        )
        np.subtract(
            vectors, usual.sum(axis=0) / max(len(usual), 1), out=vectors, where=vectors != 0
        )
        return weights, unit(vectors)

    return evidence.remember(("sense vectors", terms), centred)


def _uncentred(evidence: Evidence, terms: Terms) -> tuple[Sparse, Floats]:
    senses, weights = glossary(evidence, terms), sense_weights(evidence, terms)
    kept = Pairs(senses.terms, senses.places, weights).where(weights > LEAST_PLAUSIBLE)
    kept = kept.best(MOST_SENSES)
    places, columns = np.unique(kept.right, return_inverse=True)
    cells = (
        kept.scores,
        columns.astype(np.int32),
        pointers(kept.left, len(terms)).astype(np.int32),
    )
    if model_name(evidence.config):
        vectors = embed(evidence, [senses.glosses[place].text for place in places])
    else:  # a definition is then the sum of its words, the rare ones counting most
        bags, words = gloss_words(evidence, terms)
        rarities = 1 / np.log(2 + evidence.lexicon.frequencies[words.rows], dtype=np.float32)
        of_words = unit(USAGES[0].vectors(evidence, words)) * rarities[:, None]
        vectors = unit(multiply(bags[places], of_words, evidence.workers))
    return csr_array(cells, (len(terms), len(places))), vectors


class ClosestSenses(Pairwise):
    def __init__(self, evidence: Evidence, terms: Terms) -> None:
        self.evidence, self.terms, self.workers = evidence, terms, evidence.workers
        self.weights, self.meanings = _sense_vectors(evidence, terms)
        self.penalties = -SENSE_PENALTY * np.log(self.weights.data)

    def score_run(self, left: Ints, right: Ints) -> Floats:
        indptr, places, _ = parts(self.weights)
        return _closest(indptr, places, self.penalties, self.meanings, left, right)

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
    "Emb-Gloss": GlossEmbedding(),
    "Emb-Sense": SenseEmbedding(),
}
