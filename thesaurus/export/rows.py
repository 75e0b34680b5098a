"""A row for each relation or term: as CSV that is safe to open in a spreadsheet, or JSON Lines."""

from typing import Any, TextIO

import msgspec
from sqlalchemy import Column, ColumnElement, Numeric, Text, case, literal_column, select

from thesaurus.export import Exported
from thesaurus.export.snapshot import RELATION_COLUMNS, Snapshot, in_order
from thesaurus.model.exports import STATUSES, Export
from thesaurus.store import copy
from thesaurus.store.tables import concept, relation, term
from thesaurus_etl.io.spreadsheets import inert, write_table

TERM_COLUMNS = (
    *("term", "frequency", "preferred_term", "concept", "definition", "close_match"),
    *("probability", "documents", "kind", "definition_origin", "definition_document"),
    "is_instance",
)


def write_csv(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    """The server writes the rows, twice as fast as Python would."""
    guarded = {
        text
        for column in (term.c.label, concept.c.uri)
        for (text,) in snapshot.rows(select(column))
        if inert(text) != text
    }
    cells = (_cell(relation.c[name], guarded) for name in RELATION_COLUMNS)
    write_table(out, RELATION_COLUMNS, ())
    return Exported(copy.to_csv(snapshot.connection, in_order(wanted, *cells), out), "relations")


def _cell(column: Column[Any], guarded: set[str]) -> ColumnElement[Any]:
    if column is relation.c.score:  # six digits, and always a decimal point
        return column.cast(Numeric) + literal_column("0.0")
    if not (guarded and isinstance(column.type, Text)):
        return column
    return case((copy.among(column, guarded), "'" + column), else_=column)


def write_jsonl(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    count = 0
    for row in snapshot.relations(wanted):
        line = msgspec.json.encode(dict(zip(RELATION_COLUMNS, row, strict=True))).decode()
        if not line.isascii():  # JSON allows these in a string, but some readers end a line there
            for separator in "\x85\u2028\u2029":
                line = line.replace(separator, f"\\u{ord(separator):04x}")
        out.write(line + "\n")
        count += 1
    return Exported(count, "relations")


def write_terms(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    definitions = snapshot.definitions()
    uri, definition, *origin = definitions.c
    about = (concept.c.label, concept.c.uri, definition, concept.c.close_match)
    query = (
        select(*term.c["label", "frequency"], *about)
        .add_columns(*term.c["probability", "documents", "kind"], *origin, term.c.is_instance)
        .join_from(term, concept, term.c.concept == concept.c.uri)
        .outerjoin(definitions, uri == concept.c.uri)
        .where(term.c.status.in_(wanted.statuses or STATUSES))
        .order_by(term.c.label.collate("C"), term.c.concept)
    )
    count = write_table(out, TERM_COLUMNS, snapshot.rows(query))
    return Exported(count, "terms", snapshot.held_back())
