"""Compares a text with a term's use in the corpus, by their embeddings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus.ingest.embedder import Embedder
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.dense import stored_vectors, unit
from thesaurus.model.lexicon import Terms
from thesaurus.relations.definitions.words import SPACES
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.content import ContentWords

ANCHORS, NEIGHBOURS = 4000, 20
FEWEST_ANCHORS = 500  # among fewer, the nearest are not near


@dataclass(frozen=True, eq=False)
class Contexts:
    """A term's context is the mean of its neighbours among the anchors, the commonest nouns.

    Embedding its sentences would cost far more. A vector of zeros is unknown.
    """

    model: SenseModel
    embedder: Embedder | None

    def embed(self, texts: list[str]) -> Floats:
        """Leave out what all terms have in common, which says nothing about any of them."""
        if not self.embedder or self.centre is None:
            return np.zeros((len(texts), 1), np.float32)
        return unit(self.embedder.embed(texts) - self.centre)

    def features(self, terms: Terms, owners: Ints, vectors: Floats) -> dict[str, Floats]:
        """Compare each embedded text with its owner among the terms, and with the whole field."""
        labels, nearest = self.embed([*terms.labels]), _nearest(vectors @ self._anchor_vectors.T)
        features = {
            "label_cosine": cosines(vectors, labels[owners]),
            "field_cosine": np.where(vectors.any(axis=1), nearest.mean(axis=1), np.nan),
        }
        contexts = dict.fromkeys(SPACES, 0 * labels) | self._contexts(terms)
        for space, context in contexts.items():
            features[f"{space}_cosine"] = cosines(vectors, context[owners])
            # This is low where the field has given an everyday word a sense of its own.
            features[f"{space}_label_cosine"] = cosines(labels, context)[owners]
        return features

    def _contexts(self, terms: Terms) -> dict[str, Floats]:
        anchors, normaliser = self._anchors, self.model.dictionaries.lexicon.normaliser
        words = ContentWords.of([*terms.labels, *anchors.labels], normaliser).counts()
        # "View decorator" would lend "decorator" its everyday sense.
        sharing_a_word = (words[: len(terms)] @ words[len(terms) :].T).nonzero()
        contexts = {}
        for space, stage, others in zip(
            SPACES, self.model.usage_vectors, self._usage, strict=False
        ):
            near = unit(stored_vectors(stage, terms)) @ others.T
            near[sharing_a_word] = 0
            near *= near >= _nearest(near)[:, :1].clip(0)
            contexts[space] = unit(near @ self._anchor_vectors)
        return contexts

    @cached_property
    def _anchors(self) -> Terms:
        lexicon = self.model.dictionaries.lexicon
        ranked = np.argsort(-lexicon.frequencies * lexicon.is_noun, kind="stable")
        return lexicon.at(ranked[:ANCHORS])

    @cached_property
    def _usage(self) -> list[Floats]:
        return [unit(stored_vectors(stage, self._anchors)) for stage in self.model.usage_vectors]

    @cached_property
    def _anchor_vectors(self) -> Floats:
        return self.embed([*self._anchors.labels])

    @cached_property
    def centre(self) -> Floats | None:
        """The anchors' mean embedding, which stands for the whole field."""
        return self.embedder.embed(self._anchors.labels).mean(axis=0) if self.embedder else None


def _nearest(scores: Floats) -> Floats:
    """Keep each row's highest scores, the lowest of them first."""
    count = min(NEIGHBOURS, scores.shape[1])
    return np.partition(scores, -count)[:, -count:]


def cosines(first: Floats, second: Floats) -> Floats:
    """Compare unit vectors row by row."""
    is_known = first.any(axis=1) & second.any(axis=1)
    return np.where(is_known, np.einsum("ij,ij->i", first, second), np.nan)
