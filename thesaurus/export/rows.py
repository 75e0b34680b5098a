"""A row for each relation or term: as CSV that is safe to open in a spreadsheet, or JSON Lines."""

from typing import TextIO

import msgspec
from sqlalchemy import select

from thesaurus.export import Exported
from thesaurus.export.snapshot import RELATION_COLUMNS, Snapshot
from thesaurus.model.exports import STATUSES, Export
from thesaurus.store.tables import concept, term
from thesaurus_etl.io.spreadsheets import write_table

TERM_COLUMNS = (
    *("term", "frequency", "preferred_term", "concept", "definition", "close_match"),
    *("probability", "documents", "kind", "definition_origin", "definition_document"),
    "is_instance",
)


def write_csv(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    return Exported(write_table(out, RELATION_COLUMNS, snapshot.relations(wanted)), "relations")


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
