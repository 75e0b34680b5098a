"""An edition: a build's draft as it reads once decisions are applied and its links assembled."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.curation.assembly import Assembly, Status, assemble
from thesaurus.curation.base_vocabulary import kept_vocabulary
from thesaurus.curation.decisions import Decision, edit
from thesaurus.curation.entries import entries
from thesaurus.curation.grown import Grown
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Type
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Flags

TYPE_NAMES = ["synonym" if kind is Type.EXPANSION else kind.name.lower() for kind in Type]
STATUS_NAMES = np.array([status.name.lower() for status in Status], object)


class Edition(NamedTuple):
    draft: Draft
    assembly: Assembly
    refused: Mapping[Decision, str] = {}  # the decisions that are not applied, and why
    grown: Grown | None = None  # if the build has a kept vocabulary

    @classmethod
    def of(cls, connection: Connection, build_id: int, draft: Draft) -> "Edition":
        decisions, vocabulary = stored_decisions(connection), kept_vocabulary(connection, build_id)
        if not (decisions or vocabulary):
            return cls(draft, assemble(draft))
        spellings = stored_spellings(connection, build_id)
        if vocabulary:
            grown = Grown(vocabulary, draft, decisions, spellings, build_id)
            return cls(*entries(grown), grown.refused, grown)
        draft, rulings, refused = edit(draft, decisions, spellings)
        return cls(draft, assemble(draft, rulings), refused)

    def rows(self, chosen: "Flags | slice" = slice(None)) -> Iterator[tuple[Any, ...]]:
        """Relations as term, related, type, rank, score and status."""
        (_, links, ranks, statuses, _), labels = self.assembly, np.array(self.draft.labels, object)
        columns = (
            labels[links.left[chosen]],
            labels[links.right[chosen]],
            np.array(TYPE_NAMES, object)[links.types[chosen]],
            ranks[chosen],
            links.scores[chosen],
            STATUS_NAMES[statuses[chosen]],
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
