"""Measures over sentence embeddings: of terms, and of their definitions."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from thesaurus.dictionaries.glossary import glossary
from thesaurus.ingest.embedder import Embedder
from thesaurus.measures.dictionary.senses import SenseModel, gloss_words
from thesaurus.measures.engines.dense import DenseRows, cosines, stored_vectors, unit
from thesaurus.measures.engines.reduction import multiply
from thesaurus.measures.engines.sparse import parts
from thesaurus.measures.measure import Pairwise
from thesaurus.measures.recipe import Catalogue, Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.store.stages import Result, Stage
from thesaurus.terms.variants import acronym_pairs
from thesaurus_etl.arrays import Floats, Ints, Sparse, compiled, pointers

# Embedding definitions is most of a first build's work, so unlikely senses are left out.
LEAST_PLAUSIBLE, MOST_SENSES = 0.02, 8
FAMILIAR = 3.5  # on the Zipf scale: about three uses in a million words of general language
SENSE_PENALTY = 0.03  # off a pair's cosine, for each factor e that a sense is less plausible by
NO_MODEL = "an `embedding.model`"


class TermEmbedding(Recipe, kw_only=True, frozen=True):
    group = "embedding"

    def describe(self) -> str:
        return "cosine of the terms' own embeddings"

    def lacks(self, catalogue: Catalogue) -> list[str]:
        return [] if catalogue.has_model else [NO_MODEL]

    def plan(self, resources: Resources) -> Plan:
        assert resources.embedder
        inputs = resources.embedder, resources.acronyms, resources.lexicon
        mean = resources.stages.define(
            "mean", "terms", _mean_term, resources.embedder, resources.lexicon
        )
        return partial(cosines, partial(_term_vectors, *inputs, mean), resources.workers)


def _term_vectors(
    embedder: Embedder, acronyms: Stage, lexicon: Lexicon, mean: Stage, terms: Terms
) -> Floats:
    texts = _spelt_out(acronyms, lexicon, terms)
    vectors = embedder.embed(texts)
    # What all the vocabulary's terms have in common says nothing about any pair of them.
    vectors -= np.array(mean.run().details, np.float32)
    vectors[[not text for text in texts]] = 0
    return vectors


def _mean_term(embedder: Embedder, lexicon: Lexicon) -> Result:
    return Result(embedder.embed(lexicon.sample.labels).mean(axis=0).tolist())


def _spelt_out(acronyms: Stage, lexicon: Lexicon, terms: Terms) -> list[str]:
    """To the model, a field's acronyms are only letters: it would put LV beside LPV and PV."""
    (short, long), _ = acronym_pairs(acronyms, lexicon)
    expansions = dict(zip(short[::-1].tolist(), long[::-1].tolist(), strict=True))
    texts = list(terms.labels)
    for term, (label, row) in enumerate(zip(terms.labels, terms.rows.tolist(), strict=True)):
        if row in expansions:
            texts[term] = lexicon.labels[expansions[row]]
        elif row >= 0 and label.isupper() and len(label) <= 5 and lexicon.frequencies[row]:
            from wordfreq import zipf_frequency  # slow to import

            is_familiar = zipf_frequency(label, lexicon.language) >= FAMILIAR
            texts[term] = label if is_familiar else ""
    return texts


class GlossEmbedding(Recipe, kw_only=True, frozen=True):
    group = "definition"
    needs = ("dictionary",)

    def describe(self) -> str:
        return "cosine of the vectors of the terms' definitions, weighed by fit to the corpus"

    def lacks(self, catalogue: Catalogue) -> list[str]:
        has_vectors = catalogue.has_model or catalogue.has("corpus")
        return super().lacks(catalogue) + ([] if has_vectors else [NO_MODEL])

    def plan(self, resources: Resources) -> Plan:
        return partial(cosines, partial(_gloss_vectors, _Glosses.of(resources)), resources.workers)


class SenseEmbedding(GlossEmbedding, kw_only=True, frozen=True):
    def describe(self) -> str:
        return "cosine of the vectors of the terms' closest two plausible definitions"

    def plan(self, resources: Resources) -> Plan:
        return partial(ClosestSenses, _Glosses.of(resources))


@dataclass(frozen=True)
class _Glosses:
    model: SenseModel
    embedder: Embedder | None
    mean: Stage = field(compare=False)  # so that two measures share their vectors

    @classmethod
    def of(cls, resources: Resources) -> "_Glosses":
        inputs = resources.senses, resources.embedder
        return cls(*inputs, resources.stages.define("mean", "glosses", _mean_gloss, *inputs))


def _gloss_vectors(glosses: _Glosses, terms: Terms) -> Floats:
    weights, vectors = _sense_vectors(glosses, terms)
    return multiply(weights.sqrt(), vectors, glosses.model.workers)


@memoised
def _sense_vectors(glosses: _Glosses, terms: Terms) -> tuple[Sparse, Floats]:
    """Return the terms by the weights of their plausible meanings, and those meanings' vectors."""
    weights, vectors = _uncentred(glosses.model, glosses.embedder, terms)
    usual = np.array(glosses.mean.run().details, np.float32)
    np.subtract(vectors, usual, out=vectors, where=vectors.any(axis=1, keepdims=True))
    return weights, unit(vectors)


def _mean_gloss(model: SenseModel, embedder: Embedder | None) -> Result:
    vectors = _uncentred(model, embedder, model.dictionaries.lexicon.sample)[1]
    return Result((vectors.sum(axis=0) / max(len(vectors), 1)).tolist())


def _uncentred(model: SenseModel, embedder: Embedder | None, terms: Terms) -> tuple[Sparse, Floats]:
    dictionaries = model.dictionaries
    senses, weights = glossary(dictionaries, terms), model.weights(terms)
    likely = Pairs(senses.terms, senses.places, weights).where(weights > LEAST_PLAUSIBLE)
    likely = likely.best(MOST_SENSES)
    places, columns = np.unique(likely.right, return_inverse=True)
    cells = (
        likely.scores,
        columns.astype(np.int32),
        pointers(likely.left, len(terms)).astype(np.int32),
    )
    if embedder:
        vectors = embedder.embed([senses.glosses[place].text for place in places])
    else:  # a definition is then the sum of its words, the rare ones counting most
        bags, words = gloss_words(dictionaries, terms)
        rarities = 1 / np.log(2 + dictionaries.lexicon.frequencies[words.rows], dtype=np.float32)
        of_words = unit(stored_vectors(model.usage_vectors[0], words)) * rarities[:, None]
        vectors = unit(multiply(bags[places], of_words, model.workers))
    return csr_array(cells, (len(terms), len(places))), vectors


class ClosestSenses(Pairwise):
    def __init__(self, glosses: _Glosses, terms: Terms) -> None:
        self.workers = glosses.model.workers
        self.weights, self.meanings = _sense_vectors(glosses, terms)
        self.penalties = -SENSE_PENALTY * np.log(self.weights.data)

    def score_run(self, left: Ints, right: Ints) -> Floats:
        indptr, places, _ = parts(self.weights)
        return _closest(indptr, places, self.penalties, self.meanings, left, right)

    def neighbours(self, k: int) -> Pairs:
        """Search only among the terms whose definitions are nearest on the whole."""
        blended = multiply(self.weights.sqrt(), self.meanings, self.workers)
        left, right, _ = DenseRows(blended, self.workers).neighbours(4 * k)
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
