"""Keeps out of searches the terms that an analyser would reject, or take for others."""

import re
from collections import defaultdict
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from sqlalchemy import Connection, select

from thesaurus.model.spelling import signs
from thesaurus.query.search.lucene import Analyser
from thesaurus.query.search.shared_words import SharedWords
from thesaurus.store import copy, tables
from thesaurus.terms.lookalikes import Lookalikes
from thesaurus_etl.text.normaliser import stop_words, unqualified

DOMINANCE = 4  # a term this many times as frequent as its rivals finds mostly itself
NAMED = 20  # terms in each note

_ALL_BUT_INNER_CAPITALS = re.compile(r"(?<![^ -]).|[^A-Z]")


class Flaw(Enum):
    NO_WORD = "Left out terms that have no letter or digit"
    STOP_WORD = "Left out terms that hold a stop word"
    SIGN = "Left out terms that are another term without their signs"
    EVERYDAY = "Left out terms that are an everyday word without their case or ending"
    RIVAL = "Left out terms that the analyser cannot tell from another concept's"
    RARE_RIVAL = "Added but did not expand terms that the analyser cannot tell from a rarer one"


class Term(NamedTuple):
    label: str
    concept: str
    frequency: int
    status: str


class Screen:
    """Judges the published terms, less their qualifiers, and remembers what it found."""

    def __init__(self, connection: Connection, build_id: int, analyser: Analyser) -> None:
        self._analyser = analyser
        self.lookalikes = Lookalikes.read(connection, build_id)
        self._by_form = defaultdict[tuple[str, ...], list[Term]](list)
        for label, *about in copy.read(connection, select(*tables.term.c[Term._fields])):
            term = Term(unqualified(label), *about)
            self._by_form[analyser.form(term.label)].append(term)
        self.shared = SharedWords(connection)
        self._flaws: dict[str, Flaw | None] = {}

    def may_expand(self, label: str) -> bool:
        """Tell whether only a search for this term would trigger its rule."""
        return self._judged(label) is None

    def may_add(self, label: str) -> bool:
        """Tell whether a search for this term would find little else."""
        return self._judged(label) in (None, Flaw.RARE_RIVAL)

    def is_worth_adding(self, label: str, other: str) -> bool:
        """Tell whether searching for another term as well would gain more than it costs.

        One that holds all of the term's words finds nothing new. And a rule makes an engine demand
        all of a phrase's words, which a far rarer synonym does not make up for.
        """
        own, others = self._analyser.form(label), self._analyser.form(other)
        uses, other_uses = (self._frequency(each) for each in (own, others))
        return not {*own} < {*others} and (len(own) == 1 or DOMINANCE * other_uses >= uses)

    def _frequency(self, form: tuple[str, ...]) -> int:
        return max((term.frequency for term in self._by_form[form]), default=0)

    def notes(self) -> list[str]:
        """Count and name the terms with each flaw, of those that were asked about."""
        flawed = {flaw: [t for t, its in self._flaws.items() if its is flaw] for flaw in Flaw}
        return [noted(flaw.value, labels) for flaw, labels in flawed.items() if labels]

    def _judged(self, label: str) -> Flaw | None:
        if label not in self._flaws:
            self._flaws[label] = self._flaw(label)
        return self._flaws[label]

    def _flaw(self, label: str) -> Flaw | None:
        analyser = self._analyser
        if not analyser.has_words(label):
            return Flaw.NO_WORD
        if analyser.has_stop_word(label):
            return Flaw.STOP_WORD
        if signs(label):
            return Flaw.SIGN
        form = analyser.form(label)
        everyday = (word for word in self.lookalikes.of(label) if not analyser.has_stop_word(word))
        if label.lower() in stop_words(analyser.language) or form in map(analyser.form, everyday):
            return Flaw.EVERYDAY
        senses = [term for term in self._by_form[form] if term.label == label]
        if not (rivals := _rivals(senses, self._by_form[form])):
            return None
        frequency = max(term.frequency for term in senses)
        is_dominant = frequency and frequency >= DOMINANCE * max(term.frequency for term in rivals)
        return Flaw.RARE_RIVAL if is_dominant else Flaw.RIVAL


def noted(what: str, labels: Collection[str]) -> str:
    """Count these terms, and name the first few."""
    named = ", ".join(map(repr, sorted(labels)[:NAMED]))
    return f"{what}: {len(labels):,} ({named}{', ...' * (len(labels) > NAMED)})."


def _rivals(senses: list[Term], alike: list[Term]) -> list[Term]:
    """Find the terms that are analysed as a label is, but mean something else.

    `senses` are the label's own rows. Two concepts that people made always differ. A build also
    separates "infect" from "infection", so a proposed term must differ by more than its ending.
    """
    label, concepts = senses[0].label, {term.concept for term in senses}
    is_curated = any(term.status != "proposed" for term in senses)
    capitals = _ALL_BUT_INNER_CAPITALS.sub("", label)
    return [
        term
        for term in alike
        if term.concept not in concepts
        and (
            (is_curated and term.status != "proposed")
            or signs(term.label)
            or term.label.lower() == label.lower()
            or _ALL_BUT_INNER_CAPITALS.sub("", term.label) != capitals
        )
    ]
