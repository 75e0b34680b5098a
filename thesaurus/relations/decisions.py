"""Editors' decisions, and how they bear on a draft whose terms may since have changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np

from thesaurus.relations.draft import Draft
from thesaurus.relations.structure import LINKING, Ruling, Structure
from thesaurus.terms.spellings import lookup, words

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
        typed = words(text)
        keys = [self._spellings.get(word, word) for word in typed]
        forms = {"".join(form) for form in (typed, keys, typed[:-1] + keys[-1:])} - {""}

        def misfit(term: int) -> tuple[bool, bool, int]:
            label = self.labels[term]
            return label.isupper() != text.isupper(), label.lower() != text.lower(), term

        found = (term for form in forms for term in self._by_lookup.get(form, ()))
        return min(found, key=misfit, default=None)

    def place(self, label: str, key: str) -> int:
        """The term that once had this label and key. It is added if it has gone."""
        found = self._by_label.get(label, self._by_key.get(key))
        # A key keeps capitals only to tell it from another word: "AIDS" never becomes "aid".
        if found is None and key == key.lower():
            found = self.find(label)
        return self._add(label, key) if found is None else found

    def ruling(self, decision: Decision) -> Ruling:
        """Decisions that say the same have the same one."""
        verdict = decision.type or decision.action
        left = right = self.place(decision.term, decision.term_key)
        if decision.related is not None:
            right = self.place(decision.related, decision.related_key or "")
        if verdict == "narrower":
            return Ruling("broader", right, left)
        if verdict in ("broader", "expansion"):
            return Ruling(verdict, left, right)
        return Ruling(verdict, min(left, right), max(left, right))

    def subject(self, decision: Decision) -> tuple[frozenset[int], bool]:
        """A later decision on the same subject takes the place of an earlier one."""
        return frozenset(self.ruling(decision)[1:]), decision.related is None

    def _add(self, label: str, key: str) -> int:
        term = len(self.labels)
        self.labels.append(label)
        self.keys.append(key)
        self._by_label[label] = term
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
    latest: dict[object, Decision] = {}
    for decision in decisions:
        latest.pop(subject := names.subject(decision), None)
        latest[subject] = decision
    structure, rulings, refused = Structure(names.labels), [], {}
    for decision in latest.values():
        ruling = names.ruling(decision)
        if decision.related is not None and ruling.left == ruling.right:
            refused[decision] = f"both are spellings of the term {names.labels[ruling.left]}"
        elif reason := structure.rule(ruling):
            refused[decision] = reason
        else:
            rulings.append(ruling)

    is_kept = np.arange(len(names.labels)) < len(draft.labels)
    for verdict, *ends in rulings:
        if verdict in (*LINKING, "prefer", "keep"):
            is_kept[ends] = True
    is_kept[[ruling.left for ruling in rulings if ruling.verdict == "block"]] = False
    places = np.where(is_kept, np.cumsum(is_kept) - 1, -1)
    moved = (Ruling(verdict, int(places[a]), int(places[b])) for verdict, a, b in rulings)
    left_in = [ruling for ruling in moved if min(ruling.left, ruling.right) >= 0]
    return Edited(_renumbered(draft, names, places.tolist()), left_in, refused)


def _renumbered(draft: Draft, names: Names, places: Sequence[int]) -> Draft:
    """`places` has each term's new number, or -1 if it is to go."""
    added = len(places) - len(draft.labels)
    about: dict[str, Any] = {"labels": names.labels, "keys": names.keys}
    about["frequencies"] = [*draft.frequencies, *[0] * added]
    for field in fields(draft):
        if field.name not in (*about, "links", "merits", "parents"):
            about[field.name] = [*getattr(draft, field.name), *[None] * added]
    for name, values in about.items():
        about[name] = [value for value, place in zip(values, places, strict=True) if place >= 0]
    new = np.array(places, np.int32)
    for name, old in (("links", draft.links), ("parents", draft.parents)):
        links = old._replace(left=new[old.left], right=new[old.right])
        about[name] = links.where((links.left >= 0) & (links.right >= 0))
    return replace(draft, merits=np.pad(draft.merits, (0, added))[new >= 0], **about)
