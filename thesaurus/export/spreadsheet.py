"""CSV that is safe to open in a spreadsheet: the relations, or the terms."""

from typing import TextIO

from sqlalchemy import select

from thesaurus.export import Exported
from thesaurus.export.snapshot import RELATION_COLUMNS, Snapshot
from thesaurus.model.exports import STATUSES, Export
from thesaurus.store.tables import concept, term
from thesaurus_etl.io.spreadsheets import write_table

TERM_COLUMNS = ("term", "frequency", "preferred_term", "concept", "definition", "close_match")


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
