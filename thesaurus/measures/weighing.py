"""Weighs dictionary senses by their fit to the corpus.

A term's contexts and each of its definitions become vectors in one space. In astronomy abstracts
the contexts of "star" lie near "a celestial body of hot gases", and far from "an actor".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from etl.arrays import Floats, Ints, Sparse, pointers
from etl.text.tokens import tokens
from thesaurus.embeddings import embed, encoder, model_name
from thesaurus.evidence import Evidence
from thesaurus.glossary import Glossary, glossary
from thesaurus.load.sources import DICTIONARIES
from thesaurus.measures import stored, windows
from thesaurus.measures.dense import unit
from thesaurus.measures.reduction import multiply
from thesaurus.store.stages import Result
from thesaurus.terms.lexicon import Terms

CONTEXTS = windows.PRESETS["PPMI-SVD"]
TEMPERATURE = 0.1  # a sense that fits this much worse is e times less plausible


@dataclass(frozen=True)
class WeighedSenses:
    glossary: Glossary
    vectors: Floats  # for each of the glossary's meanings, at length 1
    fits: Floats  # for each sense, the cosine of its definition and its term's contexts
    weights: Floats  # for each sense; 1 for its term's most plausible

    def matrix(self, size: int) -> Sparse:
        """Terms by meanings."""
        cells = (self.weights, self.glossary.places, pointers(self.glossary.terms, size))
        return csr_array(cells, (size, len(self.vectors)))


def sense_inputs(evidence: Evidence) -> Any:
    """All that decides the weights, apart from the lexicon."""
    model = encoder(evidence).checksum if model_name(evidence.config) else None
    return model, evidence.contents("corpus", *DICTIONARIES)


def weighed_senses(evidence: Evidence, terms: Terms) -> WeighedSenses:
    return evidence.remember(("weighed senses", terms), lambda: _weigh(evidence, terms))


def _weigh(evidence: Evidence, terms: Terms) -> WeighedSenses:
    found = glossary(evidence, terms)
    vectors = _text_vectors(evidence, [gloss.text for gloss in found.glosses])
    centre = _usual_gloss(evidence)
    vectors = unit(np.subtract(vectors, centre, out=vectors, where=vectors != 0))
    fits = np.zeros(len(found.terms), np.float32)
    if evidence.sources_of("corpus"):
        fits = _dots(context_vectors(evidence, terms), found.terms, vectors, found.places)
    merits = np.log(found.priors) + fits / TEMPERATURE
    best = np.full(len(terms), -np.inf)
    np.maximum.at(best, found.terms, merits)
    weights = np.exp(merits - best[found.terms]).astype(np.float32)
    return WeighedSenses(found, vectors, fits, weights)


def context_vectors(evidence: Evidence, terms: Terms) -> Floats:
    """The words around each term, weighted by PMI and summed."""

    def of_features() -> Floats:
        vectors = _text_vectors(evidence, CONTEXTS.counts(evidence).details["features"])
        return vectors - vectors.mean(axis=0) if len(vectors) else vectors

    features = evidence.remember("context features", of_features)
    return unit(multiply(CONTEXTS.weights(evidence, terms), features, evidence.workers))


def _usual_gloss(evidence: Evidence) -> Floats:
    def compute() -> Result:
        texts = [gloss.text for gloss in glossary(evidence, stored.sample(evidence)).glosses]
        return Result((_text_vectors(evidence, texts).sum(axis=0) / max(len(texts), 1)).tolist())

    stage = evidence.stages.run("centre", "glosses", sense_inputs(evidence), compute)
    return np.array(stage.details, np.float32)


def _text_vectors(evidence: Evidence, texts: Sequence[str]) -> Floats:
    """By the embedding model; without one, the sum of the corpus's vectors of a text's words."""
    if model_name(evidence.config):
        return embed(evidence, texts)
    if not evidence.sources_of("corpus"):
        return np.zeros((len(texts), 1), np.float32)
    lexicon = evidence.lexicon
    find = cache(lexicon.find)
    cells = [(text, find(word)) for text, each in enumerate(texts) for word in tokens(each)]
    places, rows = np.array([cell for cell in cells if cell[1] >= 0], np.int32).reshape(-1, 2).T
    words, columns = np.unique(rows, return_inverse=True)
    rarities = 1 / np.log(2 + lexicon.frequencies[rows], dtype=np.float32)
    bags = csr_array((rarities, (places, columns.astype(np.int32))), (len(texts), len(words)))
    return unit(multiply(bags, unit(CONTEXTS.vectors(evidence, lexicon.at(words))), evidence.workers))


def _dots(first: Floats, first_rows: Ints, second: Floats, second_rows: Ints) -> Floats:
    runs = np.array_split(np.arange(len(first_rows)), len(first_rows) // 10_000 + 1)
    return np.concatenate(
        [np.einsum("ij,ij->i", first[first_rows[run]], second[second_rows[run]]) for run in runs]
    )
