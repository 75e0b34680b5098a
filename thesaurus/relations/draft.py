"""A draft: the terms and typed links that a build proposes. It is kept, to be published again."""

from collections.abc import Sequence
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


@dataclass(frozen=True)
class Draft:
    labels: Sequence[str]
    keys: Sequence[str]
    frequencies: Sequence[int]
    definitions: Sequence[str | None]
    close_matches: Sequence[str | None]
    links: Links

    def write(self, connection: Connection, build_id: int) -> None:
        links = self.links.where(np.argsort(self.links.left, kind="stable"))
        runs = pairwise(pointers(links.left, len(self.labels)).tolist())
        about = (self.labels, self.keys, self.frequencies, self.definitions, self.close_matches)
        rows = (
            (build_id, term, *facts, *(column[start:end] for column in links[1:]))
            for term, ((start, end), *facts) in enumerate(zip(runs, *about, strict=True))
        )
        copy.write(connection, tables.draft_term, rows)

    @classmethod
    def read(cls, connection: Connection, build_id: int) -> "Draft":
        table = tables.draft_term
        query = select(*list(table.c)[2:]).where(table.c.build_id == build_id).order_by(table.c.id)
        labels, keys, frequencies, definitions, matches, *columns = zip(
            *copy.read(connection, query), strict=True
        )
        left = np.repeat(np.arange(len(labels)), [len(related) for related in columns[0]])
        links = Links(left, *map(np.concatenate, columns))
        return cls(labels, keys, frequencies, definitions, matches, links)
