"""Editors' decisions, and how they bear on a draft whose terms may since have changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from thesaurus.curation.constraints import VOUCHING, Ruling, Structure
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links
from thesaurus.model.spelling import lookup, words
from thesaurus_etl.arrays import Flags

ACTIONS = ("accept", "reject", "prefer", "keep", "block")
TYPES = ("synonym", "broader", "narrower", "related", "expansion")


@dataclass(frozen=True)
class Decision:
    """A row of the table `decision`. An accepted pair reads "`related` is a `type` of `term`"."""

    action: str
    term: str
    related: str | None = None
    type: str | None = None
    note: str | None = None
    decided_at: datetime | None = None
    term_key: str = ""
    related_key: str | None = None
    concept: str | None = None  # the URI of a kept concept, which outlasts a change of its label
    related_concept: str | None = None
    adopted_in: int | None = None  # the first build whose kept vocabulary stated it too

    def __str__(self) -> str:
        if self.related is None:
            return f"{self.action} '{self.term}'"
        if self.type is None:
            return f"{self.action} '{self.term}' with '{self.related}'"
        phrase = {
            "synonym": "a synonym of",
            "expansion": "an expansion of",
            "related": "related to",
        }
        return (
            f"{self.action} '{self.related}' as"
            f" {phrase.get(self.type, f'{self.type} than')} '{self.term}'"
        )


class Names:
    """Numbers a draft's terms, and after them those that only decisions name."""

    def __init__(self, draft: Draft, spellings: Mapping[str, str]) -> None:
        self.labels: list[str] = []
        self.keys: list[str] = []
        self._spellings = spellings
        self._by_label: dict[str, int] = {}
        self._by_key: dict[str, int] = {}
        self._by_lookup: dict[str, list[int]] = {}
        for label, key in zip(draft.labels, draft.keys, strict=True):
            self._add(label, key)

    def find(self, text: str) -> int | None:
        """A term in any spelling. Unlike `thesaurus.find`, this sees unpublished terms too."""
        if text in self._by_label:
            return self._by_label[text]
        if self._spellings.get(text) == text:  # a function word: "us" is not "US"
            return None

        def misfit(term: int) -> tuple[bool, bool, int]:
            label = self.labels[term]
            return label.isupper() != text.isupper(), label.lower() != text.lower(), term

        return min(self.alike(text), key=misfit, default=None)

    def alike(self, text: str) -> list[int]:
        """Every term that this may be a spelling of."""
        typed = words(text)
        keys = [self._spellings.get(word, word) for word in typed]
        forms = {"".join(form) for form in (typed, keys, typed[:-1] + keys[-1:])} - {""}
        return sorted(term for form in forms for term in self._by_lookup.get(form, ()))

    def identify(self, text: str, concept: str | None) -> tuple[int | None, str | None]:
        """The term that a new decision names, and the URI of its concept if that is a kept one."""
        return self.find(text), None

    def place(self, label: str, key: str, concept: str | None = None) -> int:
        """The term that once had this label and key. It is added if it has gone."""
        found = self._by_label.get(label, self._by_key.get(key))
        # A key keeps capitals only to tell it from another word: "AIDS" never becomes "aid".
        if found is None and key == key.lower():
            found = self.find(label)
        return self._add(label, key) if found is None else found

    def ruling(self, decision: Decision) -> Ruling:
        """Decisions that say the same have the same one."""
        verdict = decision.type or decision.action
        left = right = self.place(decision.term, decision.term_key, decision.concept)
        if decision.related is not None:
            right = self.place(
                decision.related, decision.related_key or "", decision.related_concept
            )
        if verdict == "narrower":
            return Ruling("broader", right, left)
        if verdict in ("broader", "expansion"):
            return Ruling(verdict, left, right)
        return Ruling(verdict, min(left, right), max(left, right))

    def subject(self, decision: Decision) -> tuple[frozenset[int], bool]:
        """A later decision on the same subject takes the place of an earlier one."""
        return frozenset(self.ruling(decision)[1:]), decision.related is None

    def latest(self, decisions: Iterable[Decision]) -> list[Decision]:
        """The last on each subject, oldest first."""
        latest: dict[object, Decision] = {}
        for decision in decisions:
            latest.pop(subject := self.subject(decision), None)
            latest[subject] = decision
        return list(latest.values())

    def try_ruling(self, structure: Structure, decision: Decision) -> str | None:
        """Apply a decision, or return the reason why not."""
        ruling = self.ruling(decision)
        if decision.related is not None and ruling.left == ruling.right:
            return f"both are spellings of the term {self.labels[ruling.left]}"
        return structure.rule(ruling)

    def _add(self, label: str, key: str) -> int:
        term = len(self.labels)
        self.labels.append(label)
        self.keys.append(key)
        self._by_label.setdefault(label, term)
        self._by_key.setdefault(key, term)
        self._by_lookup.setdefault(lookup(key), []).append(term)
        return term


class Edited(NamedTuple):
    draft: Draft  # with the terms that editors added, and without those that they blocked
    rulings: list[Ruling]
    refused: dict[Decision, str]  # those that conflict with earlier ones, and why


def edit(draft: Draft, decisions: Iterable[Decision], spellings: Mapping[str, str]) -> Edited:
    """`decisions` come oldest first."""
    names = Names(draft, spellings)
    structure, rulings, refused = Structure(names.labels), [], {}
    standing = {decision: names.ruling(decision) for decision in names.latest(decisions)}
    structure.foresee([*standing.values()])
    for decision, ruling in standing.items():
        if reason := names.try_ruling(structure, decision):
            refused[decision] = reason
        else:
            rulings.append(ruling)

    is_kept = np.arange(len(names.labels)) < len(draft.labels)
    is_kept[[term for verdict, *ends in rulings if verdict in VOUCHING for term in ends]] = True
    is_kept[[ruling.left for ruling in rulings if ruling.verdict == "block"]] = False
    places = (np.cumsum(is_kept) - 1).tolist()
    left_in = [
        Ruling(kind, places[a], places[b]) for kind, a, b in rulings if is_kept[[a, b]].all()
    ]
    return Edited(renumbered(extended(draft, names), is_kept), left_in, refused)


def extended(draft: Draft, names: Names) -> Draft:
    """With the terms that only `names` has."""
    added = len(names.labels) - len(draft.labels)
    return replace(
        draft,
        labels=names.labels,
        keys=names.keys,
        frequencies=[*draft.frequencies, *[0] * added],
        definitions=[*draft.definitions, *[None] * added],
        close_matches=[*draft.close_matches, *[None] * added],
        concept_scores=np.pad(draft.concept_scores, (0, added)),
    )


def renumbered(draft: Draft, is_kept: Flags) -> Draft:
    places, flags = (np.cumsum(is_kept) - 1).astype(np.int32), is_kept.tolist()

    def kept(values: Any) -> Any:
        if isinstance(values, Links):
            links = values.where(is_kept[values.left] & is_kept[values.right])
            return links.replace(left=places[links.left], right=places[links.right])
        return values[is_kept] if isinstance(values, np.ndarray) else [*compress(values, flags)]

    return Draft(*(kept(getattr(draft, field.name)) for field in fields(draft)))
