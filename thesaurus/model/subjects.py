"""Subjects: named groups of concepts, as a build proposes them and as they are published."""

from collections.abc import Sequence, Set
from typing import Literal, NamedTuple

LONGEST_NAME = 120


class Seed(NamedTuple):
    """A subject that a build must have."""

    name: str  # empty if the build is to name it
    terms: Sequence[str]


class Group(NamedTuple):
    """A subject as a draft has it. Terms go by their keys."""

    names: Sequence[str]  # the best first; the others stand in if it is blocked or taken
    is_seeded: bool  # its first name is from the configuration
    terms: Sequence[str]  # the commonest of the typical ones first
    fringe: Sequence[str]  # other groups' terms, which fit well enough to follow a parent here

    def within(self, keys: Set[str]) -> "Group":
        terms, fringe = ([key for key in own if key in keys] for own in (self.terms, self.fringe))
        return self._replace(terms=terms, fringe=fringe)


class Subject(NamedTuple):
    """A row of the table `subject`. One that has gone keeps its row, in case it comes back."""

    uri: str
    name: str | None  # None once it has gone
    origin: Literal["build", "seed", "editor"]  # of the name
    given_name: str | None  # an editor's
    terms: Sequence[str]  # its members' keys; if it has a given name, as they were then


def checked_name(typed: str) -> str:
    """Tidy the spaces of a subject's name. Raises ValueError if it cannot be one."""
    name = " ".join(typed.split())
    if not (0 < len(name) <= LONGEST_NAME and name.replace("\u200c", "").isprintable()):
        raise ValueError(
            f"a subject's name has from 1 to {LONGEST_NAME} printable characters: {name[:40]!r}"
        )
    return name
