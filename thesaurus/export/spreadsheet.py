"""CSV that is safe to open in a spreadsheet: the relations, or the terms."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from sqlalchemy import select

from thesaurus.export import STATUSES, Export, Exported
from thesaurus.export.snapshot import RELATION_COLUMNS, Snapshot
from thesaurus.store.tables import concept, term

TERM_COLUMNS = ("term", "frequency", "preferred_term", "concept", "definition", "close_match")
# Text with apostrophes before a formula gets one too, so that the guard can always be undone.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")


def inert(cell: Any) -> Any:
    """An apostrophe makes a spreadsheet show a formula instead of running it."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_table(out: TextIO, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> int:
    writer, count = csv.writer(out), 0
    writer.writerow(columns)
    for row in rows:
        writer.writerow(map(inert, row))
        count += 1
    return count


def write_relations(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    return Exported(write_table(out, RELATION_COLUMNS, snapshot.relations(wanted)), "relations")


def write_terms(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    about = concept.c["label", "uri", "definition", "close_match"]
    query = (
        select(term.c.label, term.c.frequency, *about)
        .join_from(term, concept, term.c.concept == concept.c.uri)
        .where(term.c.status.in_(wanted.statuses or STATUSES))
        .order_by(term.c.label.collate("C"), term.c.concept)
    )
    return Exported(write_table(out, TERM_COLUMNS, snapshot.rows(query)), "terms")
