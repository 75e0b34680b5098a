"""A draft: the terms and typed links that a build proposes. It is kept, to be published again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from etl.arrays import Floats, Ints, pointers
from thesaurus.store import copy, tables


class Type(IntEnum):
    """What `right` is to `left`."""

    RELATED = 0
    SYNONYM = 1
    BROADER = 2
    NARROWER = 3
    EXPANSION = 4  # a synonym of one reading of `left`, so the two never share a concept


class Links(NamedTuple):
    left: Ints
    right: Ints
    types: Ints
    scores: Floats  # how related the terms are, from 0 to 1
    confidences: Floats  # in the type; where two links conflict, the surer one stays

    def where(self, chosen: Any) -> "Links":
        return Links(*(column[chosen] for column in self))

    @classmethod
    def join(cls, *parts: "Links") -> "Links":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def of(
        cls, type: Type, left: Ints, right: Ints, scores: Floats, confidences: Floats
    ) -> "Links":
        return cls(left, right, np.full(len(left), type, np.int32), scores, confidences)

    @classmethod
    def none(cls) -> "Links":
        terms, values = np.empty(0, np.int32), np.empty(0, np.float32)
        return cls(terms, terms, terms, values, values)

    def by_term(self, size: int) -> Iterator["Links"]:
        links = self.where(np.argsort(self.left, kind="stable"))
        return (links.where(slice(*run)) for run in pairwise(pointers(links.left, size).tolist()))


@dataclass(frozen=True)
class Draft:
    labels: Sequence[str]
    keys: Sequence[str]
    frequencies: Sequence[int]
    definitions: Sequence[str | None]
    close_matches: Sequence[str | None]
    links: Links
    merits: Floats  # from 0 to 1: how like a kept vocabulary's concepts each term is; else 0
    parents: Links  # to the preferred labels of the kept concepts that each term may belong under

    def write(self, connection: Connection, build_id: int) -> None:
        about = (self.labels, self.keys, self.frequencies, self.definitions, self.close_matches)
        links, parents = (each.by_term(len(self.labels)) for each in (self.links, self.parents))
        rows = (
            (build_id, term, *facts, *own[1:], above.right, above.scores, above.confidences)
            for term, (own, above, *facts) in enumerate(
                zip(links, parents, *about, self.merits.tolist(), strict=True)
            )
        )
        copy.write(connection, tables.draft_term, rows)

    @classmethod
    def read(cls, connection: Connection, build_id: int) -> "Draft":
        table = tables.draft_term
        query = select(*list(table.c)[2:]).where(table.c.build_id == build_id).order_by(table.c.id)
        labels, keys, frequencies, definitions, matches, merit, *columns = zip(
            *copy.read(connection, query), strict=True
        )
        links, parents = Links(*_flat(*columns[:4])), Links.of(Type.BROADER, *_flat(*columns[4:]))
        merits = np.array(merit, np.float32)
        return cls(labels, keys, frequencies, definitions, matches, links, merits, parents)


def _flat(*columns: Sequence[Any]) -> list[Any]:
    """From an array for each term in each column: the term of each item, then the columns."""
    terms = np.repeat(np.arange(len(columns[0])), [len(own) for own in columns[0]])
    return [terms, *map(np.concatenate, columns)]
