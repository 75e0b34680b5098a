"""An edition: the terms, concepts and relations of a thesaurus, as they are published."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from thesaurus.model.definition import Definition
from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Flags, Ints


class Status(IntEnum):
    PROPOSED = 0
    ACCEPTED = 1
    IMPORTED = 2


STATUS_NAMES = np.array([status.name.lower() for status in Status], object)
TYPE_NAMES = np.array(
    ["synonym" if kind is Type.EXPANSION else kind.name.lower() for kind in Type], object
)


class Term(NamedTuple):
    """A label of a concept. A label of two concepts has a record for each, with one id."""

    id: int
    concept_id: int
    label: str
    key: str
    preferred: bool
    frequency: int
    status: str
    probability: float | None = None
    documents: int | None = None
    kind: str | None = None
    is_instance: bool | None = None
    # These two are for a label that the senses of a term share, and for their qualified labels.
    sense: str | None = None  # the text that names this sense alone
    contexts: str | None = None  # the keys of words that go with it, with spaces between


class Concept(NamedTuple):
    uri: str
    id: int
    label: str
    key: str
    definition: str | None = None
    close_match: str | None = None
    deprecated: bool = False
    replaced_by: str | None = None  # a URI, since a base vocabulary may name any
    generation: int = 0  # URIs that were issued later have a higher one
    status: str = "imported"
    withheld: bool = False  # only its URI is shown
    definition_origin: str | None = None
    definition_document: bytes | None = None
    definition_status: str | None = None
    signature: str | None = None  # of the sense that has, or last had, its URI

    def defined(self, definition: Definition | None, status: str | None = None) -> "Concept":
        """Give it another definition. One that has no text is none."""
        if not (definition and definition.text):
            definition = status = None
        text, origin, document = definition or (None, None, None)
        return self._replace(
            definition=text,
            definition_origin=origin,
            definition_document=document,
            definition_status=status,
        )


@dataclass(frozen=True, eq=False)
class Relations(Links):
    """Links in order of term, then rank."""

    entry_ranks: Ints
    statuses: Ints

    _DTYPES = (*Links._DTYPES, "i4", "i4")

    def __len__(self) -> int:
        return len(self.left)


class Outline(NamedTuple):
    """An edition without its ids and URIs. A term goes by its place in `labels`."""

    labels: Sequence[str]
    keys: Sequence[str]
    heads: Sequence[int]  # each term's preferred term
    definitions: Mapping[int, str]  # by preferred term
    links: Links  # in order of term, then rank

    @property
    def preferred(self) -> list[int]:
        return [term for term, head in enumerate(self.heads) if term == head]

    def rows(self, chosen: Flags) -> Iterator[tuple[str, str, str]]:
        """Yield links as term, related and type."""
        links, label = self.links.where(chosen), self.labels.__getitem__
        left, right = (map(label, each.tolist()) for each in links.ends)
        return zip(left, right, TYPE_NAMES[links.types], strict=True)


@dataclass(frozen=True, eq=False)
class Edition:
    terms: Sequence[Term] = ()
    concepts: Mapping[int, Concept] = field(default_factory=dict)  # by id, deprecated ones too
    relations: Relations = field(default_factory=Relations.none)  # between positions in `terms`

    def uri(self, term: Term) -> str:
        return self.concepts[term.concept_id].uri

    def rows(self, chosen: "Flags | slice" = slice(None)) -> Iterator[tuple[Any, ...]]:
        """Yield relations as term, related, type, rank, score and status."""
        labels = np.array([term.label for term in self.terms], object)
        relations = self.relations.where(chosen)
        columns = (
            labels[relations.left],
            labels[relations.right],
            TYPE_NAMES[relations.types],
            relations.entry_ranks,
            relations.scores,
            STATUS_NAMES[relations.statuses],
        )
        return zip(*(column.tolist() for column in columns), strict=True)
