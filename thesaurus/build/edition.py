"""An edition: a build's draft as it reads once decisions are applied and its links assembled."""

import logging
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from etl.arrays import Flags
from thesaurus.relations.assembly import Assembly, assemble
from thesaurus.relations.decisions import Decision, edit
from thesaurus.relations.draft import Draft, Type
from thesaurus.store import copy, tables

log = logging.getLogger(__name__)

TYPE_NAMES = ["synonym" if kind is Type.EXPANSION else kind.name.lower() for kind in Type]


class Edition(NamedTuple):
    draft: Draft
    assembly: Assembly

    @classmethod
    def of(cls, connection: Connection, build_id: int, draft: Draft) -> "Edition":
        if not (decisions := stored_decisions(connection)):
            return cls(draft, assemble(draft))
        draft, rulings, refused = edit(draft, decisions, stored_spellings(connection, build_id))
        # Decisions that agreed may conflict once two of their terms have become one.
        for decision, reason in refused.items():
            log.warning("The decision to %s is kept, but not applied: %s.", decision, reason)
        return cls(draft, assemble(draft, rulings))

    def rows(self, chosen: "Flags | slice" = slice(None)) -> Iterator[tuple[Any, ...]]:
        """Relations as term, related, type, rank, score and status."""
        (_, links, ranks, accepted), labels = self.assembly, np.array(self.draft.labels, object)
        columns = (
            labels[links.left[chosen]],
            labels[links.right[chosen]],
            np.array(TYPE_NAMES, object)[links.types[chosen]],
            ranks[chosen],
            links.scores[chosen],
            np.array(["proposed", "accepted"], object)[accepted[chosen].astype(int)],
        )
        return zip(*(column.tolist() for column in columns), strict=True)


def stored_decisions(connection: Connection) -> list[Decision]:
    table = tables.decision
    query = select(*(table.c[field.name] for field in fields(Decision))).order_by(table.c.id)
    return [Decision(*row) for row in connection.execute(query)]


def stored_spellings(connection: Connection, build_id: int) -> dict[str, str]:
    table = tables.spelling
    query = select(table.c.text, table.c.key).where(table.c.build_id == build_id)
    return dict(copy.read(connection, query))
