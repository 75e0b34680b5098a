"""A draft: the terms and links that one build proposes. It is stored, to be published again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from thesaurus.model.definition import Definition
from thesaurus.model.pairs import Links
from thesaurus.model.senses import Sense
from thesaurus.model.subjects import Group
from thesaurus_etl.arrays import Flags, Floats, Ints

TermKind = Literal["term", "name", "acronym"]
_COLUMNS = ("labels", "keys", "frequencies", "facts", "definitions", "close_matches")


class TermFacts(NamedTuple):
    """Each is None where it is not known, as for a term that the corpus does not use."""

    probability: float | None = None  # that it is a term of the field
    documents: int | None = None  # how many use it
    kind: TermKind | None = None
    is_instance: bool | None = None  # it names one thing, such as "Mrk 421", and not a kind


@dataclass(frozen=True)
class Draft:
    """The sequences have an item for each term."""

    labels: Sequence[str]
    keys: Sequence[str]
    frequencies: Sequence[int]
    facts: Sequence[TermFacts]
    definitions: Sequence[Definition | None]
    close_matches: Sequence[str | None]
    links: Links
    # These two are for a project that has a base vocabulary; otherwise they are 0 and empty.
    concept_scores: Floats  # the probability that the vocabulary would have a concept like this
    parents: Links  # to the preferred labels of its concepts that each term may belong under
    # How many of the last terms are only likely synonyms, and so wait for an editor to accept them.
    waiting: int = 0
    # Why each likely parent is proposed, by the keys of the child and the parent
    reasons: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # A term with several senses has a row for each, with that sense's own frequency and links.
    # They share its key. A reading of an acronym has a synonym link to its expansion, and its other
    # uses may have a row that is not listed here. With a base there are none.
    senses: Mapping[int, Sense] = field(default_factory=dict)
    groups: Sequence[Group] = ()  # its subjects; the last is for concepts that fit no other

    @property
    def size(self) -> int:
        """How many of its terms do not wait."""
        return len(self.labels) - self.waiting

    @property
    def guesses(self) -> Links:
        """The links that may be published, which are all but the likely ones."""
        return self.links.where(~self.links.is_likely)

    def at(self, rows: Ints, waits: Flags) -> "Draft":
        """Keep these rows and the links between them. Those that wait are moved to the end."""
        rows, places = rows[np.argsort(waits, kind="stable")], np.full(len(self.labels), -1)
        places[rows] = np.arange(len(rows))

        def relinked(links: Links) -> Links:
            links = links.replace(left=places[links.left], right=places[links.right])
            return links.where(np.minimum(*links.ends) >= 0)

        columns: dict[str, Any] = {
            name: [*map(getattr(self, name).__getitem__, rows.tolist())] for name in _COLUMNS
        }
        return replace(
            self,
            **columns,
            links=relinked(self.links),
            concept_scores=self.concept_scores[rows],
            parents=relinked(self.parents),
            waiting=int(waits.sum()),
            senses={
                int(places[row]): each for row, each in self.senses.items() if places[row] >= 0
            },
        )

    def joined(self, other: "Draft") -> "Draft":
        """Put another's rows and links after these. None of them waits."""
        count, links = len(self.labels), other.links
        columns: dict[str, Any] = {
            name: [*getattr(self, name), *getattr(other, name)] for name in _COLUMNS
        }
        return replace(
            self,
            **columns,
            links=Links.join(
                self.links, links.replace(left=count + links.left, right=count + links.right)
            ),
            concept_scores=np.r_[self.concept_scores, other.concept_scores],
            waiting=0,
            senses={**self.senses, **{count + row: each for row, each in other.senses.items()}},
        )
