"""Chooses and weighs the terms to add to a query."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from thesaurus.model.spelling import signs
from thesaurus.query.bm25 import ranking
from thesaurus.query.expansion.meanings import Meaning
from thesaurus.query.expansion.nearness import Weighted
from thesaurus.query.expansion.published import Published
from thesaurus.query.expansion.query import Query, read_query
from thesaurus_etl.text.normaliser import unqualified

NEAR_TERMS = 40
NEAR_WEIGHT = 1.5  # what their words weigh together, for a query of one word
SYNONYM_WEIGHT = 0.3
HEAVIEST = 0.9  # an added term never counts for as much as one that was asked for
PRIOR = 0.25  # the power of a meaning's share of the uses, by which its fit to a query counts
PHRASE_WEIGHT = 0.3  # of a phrase in the query, whose words count as well

Weights = dict[int, float]
Concepts = set[str | None]


class Expansion(NamedTuple):
    term: str
    weight: float


class Expander:
    def __init__(self, published: Published) -> None:
        self.published = published
        self._terms, self._nearness = published.terms, published.nearness
        self._words = np.array([term.words for term in published.terms])
        # Verbs and adjectives say more about an author's style than about the topic.
        self._is_offered = np.array([bool(term.concept) and term.is_noun for term in self._terms])

    def expand(self, text: str) -> list[Expansion]:
        query = read_query(text, self.published)
        asked = {self._terms[term].concept for term in query.mentioned}
        barred = {other for concept in asked for other in self.published.rejected.get(concept, ())}
        weights: Weights = {}
        for term in dict.fromkeys(query.terms):
            synonyms, misreadings = self._synonyms(term, query, barred)
            weights |= synonyms
            barred |= misreadings
        for term, weight in self._near_terms(query, weights, barred).items():
            weights[term] = weights.get(term, 0) + weight
        added = [
            Expansion(self._written(term), round(min(weight, HEAVIEST), 3))
            for term, weight in weights.items()
            if self._is_new(term, query) and round(weight, 3)
        ]
        added.sort(key=lambda each: (-each.weight, each.term))
        return [*(Expansion(typed, 1.0) for typed in query.typed), *added]

    def _synonyms(self, term: int, query: Query, barred: Concepts) -> tuple[Weights, Concepts]:
        """A term's synonyms and, if it has several meanings, those that do not fit."""
        meanings = [m for m in self.published.meanings.of(term) if m.concept not in barred]
        own, share = self._terms[term].concept, self.published.meanings.share
        # The synonyms of a term that has just one concept hold whichever expansion fits.
        rivals = [each for each in meanings if (each.concept, each.share) != (own, 1)]
        rest = [other for other in query.mentioned if other != term]
        fitting = self._fitting(rivals, rest)
        unfit: Concepts = {each.concept for each in rivals if each.concept not in fitting}
        weights = {
            other: SYNONYM_WEIGHT * fitting.get(concept, 1) * share(other, concept)
            for concept, _, synonyms, _ in meanings
            for other in synonyms
            if concept not in unfit and self.published.screen.may_add(self._written(other))
        }
        return weights, unfit

    def _fitting(self, meanings: list[Meaning], rest: Sequence[int]) -> dict[str, float]:
        """Weigh the meanings by use, of which only one is left if the query's rest tells which."""
        shares = np.array([each.share or 1 / len(meanings) for each in meanings])
        if len(meanings) > 1:
            query = self._weighted(rest, {})
            near = (self._nearness.similarity(query, np.array(m.nearest, int)) for m in meanings)
            fits = np.array([each.mean() if len(each) else 0 for each in near])
            fits = fits.clip(0) * shares**PRIOR if fits.max() > 0 else np.ones_like(fits)
            shares *= fits == fits.max()
        found = zip(meanings, (shares / shares.sum()).tolist() if meanings else (), strict=True)
        return {each.concept: share for each, share in found if share}

    def _near_terms(self, query: Query, synonyms: Weights, barred: Concepts) -> Weights:
        nearness = self._nearness.of_all_terms(self._weighted(query.mentioned, synonyms))
        # An engine gives each word of a phrase the phrase's weight, so they share its nearness.
        shares = nearness * self._is_offered / self._words
        allowed = (
            term
            for term in ranking(shares).tolist()
            if self._terms[term].concept not in barred
            and self._is_new(term, query)
            and self._is_plain(term)
        )
        if not (chosen := list(islice(allowed, NEAR_TERMS))):
            return {}
        # A wordy query already says much of what could be added, and drifts more easily.
        budget = NEAR_WEIGHT * len(query.stems) ** 0.5
        weights = budget * shares[chosen] / (shares[chosen] @ self._words[chosen])
        return dict(zip(chosen, weights.tolist(), strict=True))

    def _weighted(self, mentioned: Sequence[int], synonyms: Weights) -> Weighted:
        own = [1 if self._words[term] == 1 else PHRASE_WEIGHT for term in mentioned]
        return Weighted(np.array([*mentioned, *synonyms], int), np.r_[own, [*synonyms.values()]])

    def _written(self, term: int) -> str:
        return unqualified(self._terms[term].label)

    def _is_plain(self, term: int) -> bool:
        """An engine would search for "HER2" and "aid", if it were given "HER2-" and "AIDS"."""
        word, (label, _, concept, _), published = (
            self._written(term),
            self._terms[term],
            self.published,
        )
        is_misread = signs(word) or word in published.screen.lookalikes.by_capitals
        return not is_misread and published.meanings.is_searchable(label, concept)

    def _is_new(self, term: int, query: Query) -> bool:
        """Neither in the query, nor an inflection of one of its words."""
        stem = self.published.normaliser.stem(self._terms[term].key)
        return term not in query.mentioned and stem not in query.stems
