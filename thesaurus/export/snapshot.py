"""The published thesaurus as it stood at one moment, in an order that no collation changes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import (
    REAL,
    ColumnElement,
    Connection,
    Subquery,
    Text,
    and_,
    cast,
    column,
    func,
    or_,
    select,
    table,
    true,
)

from thesaurus.model.exports import Export
from thesaurus.store import copy
from thesaurus.store.tables import relation

RELATION_COLUMNS = (
    *("term", "related", "type", "rank", "score"),
    *("status", "term_concept", "related_concept"),
)
DEFINITION_COLUMNS = ("definition", "definition_origin", "definition_document")
# The view knows which quotations may be shown at all.
_CONCEPT = table(
    "concept",
    *(column(name, Text) for name in ("uri", *DEFINITION_COLUMNS, "definition_status")),
    schema="thesaurus",
).alias("shown")


class Snapshot(NamedTuple):
    connection: Connection
    config: dict[str, Any]  # of the published build, which may differ from the project's
    build_id: int
    has_base: bool
    quotes_all: bool

    def rows(self, query: copy.Query) -> Iterator[Any]:
        return copy.read(self.connection, query)

    def definitions(self) -> Subquery:
        """Select the definitions that may leave the database, each after its concept's `uri`."""
        row = _CONCEPT.c
        query = select(*row["uri", *DEFINITION_COLUMNS])
        return (query if self.quotes_all else query.where(~_is_held_back())).subquery()

    def held_back(self) -> tuple[str, ...]:
        """Make a note of how many sentences are left out. With a base, so is every other guess."""
        query = select(func.count()).where(_is_held_back())
        if self.quotes_all or self.has_base or not (count := self.connection.scalar(query)):
            return ()
        return (
            f"Definitions made from a sentence are left out: {count:,}. Accept one with"
            " `thesaurus decide define TERM`, or set `export_all_quotations = true`.",
        )

    def relations(self, wanted: Export) -> Iterator[tuple[Any, ...]]:
        """Yield the chosen rows, by term and rank, with the RELATION_COLUMNS."""
        rows = self.rows(in_order(wanted, *relation.c[RELATION_COLUMNS]))
        for term, related, kind, rank, score, *rest in rows:
            # Further digits would only show how a float32 is widened.
            yield term, related, kind, rank, float(f"{score:.6g}"), *rest


def _is_held_back() -> ColumnElement[bool]:
    is_from_prose = _CONCEPT.c.definition_origin.in_(["sentence", "model"])
    return and_(is_from_prose, _CONCEPT.c.definition_status == "proposed")


def in_order(wanted: Export, *columns: ColumnElement[Any]) -> copy.Query:
    """Select the chosen relations, by term and rank."""
    order = relation.c.term.collate("C"), relation.c.term_concept, relation.c.rank
    return select(*columns).where(chosen(wanted)).order_by(*order)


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
