"""The published thesaurus as it stood at one moment, in an order that no collation changes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import REAL, ColumnElement, Connection, and_, cast, or_, select, true

from thesaurus.model.exports import Export
from thesaurus.store import copy
from thesaurus.store.tables import relation

RELATION_COLUMNS = (
    *("term", "related", "type", "rank", "score"),
    *("status", "term_concept", "related_concept"),
)


class Snapshot(NamedTuple):
    connection: Connection
    config: dict[str, Any]  # of the published build, which may differ from the project's
    build_id: int
    has_base: bool

    def rows(self, query: copy.Query) -> Iterator[Any]:
        return copy.read(self.connection, query)

    def relations(self, wanted: Export) -> Iterator[tuple[Any, ...]]:
        """Yield the chosen rows, by term and rank, with the RELATION_COLUMNS."""
        query = select(*relation.c[RELATION_COLUMNS]).where(chosen(wanted))
        order = relation.c.term.collate("C"), relation.c.term_concept, relation.c.rank
        rows = self.rows(query.order_by(*order))
        for term, related, kind, rank, score, *rest in rows:
            # Further digits would only show how a float32 is widened.
            yield term, related, kind, rank, float(f"{score:.6g}"), *rest


def chosen(wanted: Export) -> ColumnElement[bool]:
    """Tell whether a relation passes the filters. Score and rank hold back only guesses."""
    row = relation.c
    is_strong = and_(
        true() if wanted.min_score is None else row.score >= cast(wanted.min_score, REAL),
        row.rank <= wanted.max_rank if wanted.max_rank else true(),
    )
    return and_(
        or_(is_strong, row.status != "proposed"),
        row.type.in_(wanted.types) if wanted.types else true(),
        row.status.in_(wanted.statuses) if wanted.statuses else true(),
    )
