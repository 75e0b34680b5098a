"""Gives each candidate the probability that it is a term of the corpus's field."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from thesaurus.config import Vocabulary
from thesaurus.ingest.embedder import Embedder
from thesaurus.learning.correction import Features, rows_of
from thesaurus.learning.trees import Trees
from thesaurus.model.lexicon import Term
from thesaurus.runtime.workers import one_thread, slices
from thesaurus.store.sources import Sources
from thesaurus.terms.extraction import Candidates
from thesaurus.terms.features import term_features
from thesaurus.terms.presumed import generality, probability_bounds
from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.text.token_classes import PartOfSpeech

LIKELY, POSSIBLE = 0.55, 0.15  # probabilities: to be published, and to be another name for a term
RUNNERS_UP = 25_000
# How far wide use makes up for doubt where room is short: the power of the number of passages.
# It is 1 in general language.
TERM_SPREAD, NAME_SPREAD = 0.15, 0.5
CORE_TERMS, NEAREST = 1000, 10
MEANING = ("wording", "nearness to field", "nearest core term", "near core terms")


class Ranking(NamedTuple):
    """The arrays have an item for each candidate."""

    candidates: Candidates
    features: Features
    probabilities: Floats
    is_eligible: Flags  # it is used often enough, and not only in boilerplate
    generality: float  # 1 for a corpus of general language, and 0 for that of a field

    def _best(self, count: int, among: Flags, power: float) -> Ints:
        power = float(np.interp(self.generality, (0, 1), (power, 1)))
        worth = self.probabilities * self.candidates.usage.passages**power
        return best_rows(worth * among, count)

    def chosen(self, size: int) -> Ints:
        """Find the best terms, in order of row."""
        return self._best(size, self.is_eligible & (self.probabilities >= LIKELY), TERM_SPREAD)

    def shortlist(self, size: int) -> Ints:
        """List those that may be terms or their synonyms, with all acronyms and expansions."""
        candidates, defined = self.candidates, self.features["acronym definitions"] > 0
        is_used = ~candidates.is_boilerplate & (candidates.usage.uses > 0)
        is_possible = is_used & (self.probabilities >= POSSIBLE)
        best = self._best(size + RUNNERS_UP, is_possible, NAME_SPREAD)
        return np.unique(np.r_[best, self.chosen(size), np.flatnonzero(defined & is_used)])

    def terms(self, rows: Ints) -> list[Term]:
        candidates, usage = self.candidates, self.candidates.usage
        return [
            Term(
                candidates.labels[row],
                candidates.keys[row],
                int(usage.uses[row]),
                PartOfSpeech(candidates.parts_of_speech[row]),
                int(usage.documents[row]),
                round(float(self.probabilities[row]), 3),
            )
            for row in rows.tolist()
        ]


@dataclass(frozen=True)
class Ranker:
    trees: Trees
    wording: Floats  # the direction in which a term's embedding differs from other phrases'
    dictionaries: Sources
    embedder: Embedder | None  # only the one that the trees were trained with

    def rank(
        self, candidates: Candidates, settings: Vocabulary, known: Floats | None = None
    ) -> Ranking:
        """Rank by usage. Then rank the shortlist by meaning too, since embedding is slow.

        Any probabilities that are `known` already stay. The others are NaN there.
        """
        features = term_features(candidates, self.dictionaries)
        unknown = np.full(len(candidates.keys), np.nan, np.float32)
        probabilities = (unknown if known is None else known).copy()
        is_open = np.isnan(probabilities)
        by_usage = rows_of({**features, **dict.fromkeys(MEANING, unknown)}, np.flatnonzero(is_open))
        probabilities[is_open] = self.trees.probabilities(by_usage)
        is_eligible = (candidates.usage.uses >= settings.min_frequency) & ~candidates.is_boilerplate
        general = generality(candidates, features)
        bounds = probability_bounds(candidates, features, general)
        probabilities = probabilities.clip(*bounds)
        ranking = Ranking(candidates, features, probabilities, is_eligible, general)
        if self.embedder and general < 1 and len(core := ranking.chosen(CORE_TERMS)):
            rows = np.union1d(ranking.shortlist(settings.size), core)
            rows = rows[is_open[rows]]
            vectors, others = (
                self.embedder.embed([candidates.labels[row] for row in each.tolist()])
                for each in (rows, core)
            )
            probabilities = np.where(
                is_open, np.minimum(probabilities, POSSIBLE / 2), probabilities
            )
            if len(rows):
                meaning = meaning_features(vectors, others, self.wording)
                probabilities[rows] = self.trees.probabilities(
                    {**rows_of(features, rows), **meaning}
                )
        return ranking._replace(probabilities=probabilities.clip(*bounds))


def meaning_features(vectors: Floats, core: Floats, wording: Floats) -> Features:
    """Compare embeddings with those of the field's `core`: the terms that usage is surest of."""
    centre, nearest, count = core.mean(axis=0), [], min(NEAREST, len(core))
    with one_thread():
        for rows in slices(len(vectors), 5000):
            cosines = vectors[rows] @ core.T
            cosines[cosines > 0.999] = 0  # the term itself
            nearest.append(np.partition(cosines, -count)[:, -count:])
        highest = np.sort(np.vstack(nearest))
        found = vectors @ wording, vectors @ centre / np.linalg.norm(centre)
    return dict(zip(MEANING, (*found, highest[:, -1], highest.mean(axis=1)), strict=True))


def best_rows(worth: Floats, size: int) -> Ints:
    """In order, those of the `size` highest that are above 0."""
    return np.sort(np.argsort(-worth, kind="stable")[: min(size, np.count_nonzero(worth))])
