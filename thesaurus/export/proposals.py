"""The proposals as a spreadsheet, which an editor marks and `decide import` reads again."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, TextIO

from sqlalchemy import Connection, select

from thesaurus.curation.decision_file import read_decisions
from thesaurus.export import Exported
from thesaurus.export.snapshot import Snapshot
from thesaurus.model.decision import TYPE_OF_KIND
from thesaurus.model.exports import KINDS, Export
from thesaurus.model.spelling import lookup
from thesaurus.query.reports import Proposal, proposals, shared_labels
from thesaurus.store.tables import decision
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.spreadsheets import write_sheet

COLUMNS = (
    *("action", "term", "related", "type", "note", "kind", "rank", "score"),
    *("other_parents", "evidence", "concept", "related_concept"),
)


def chosen_proposals(snapshot: Snapshot, wanted: Export) -> list[Proposal]:
    return [
        each
        for each in proposals(snapshot.connection, None, wanted.max_rank)
        if each.kind in (wanted.kinds or KINDS)
        and (wanted.min_score is None or each.score >= wanted.min_score)
    ]


def write(snapshot: Snapshot, wanted: Export, out: TextIO) -> Exported:
    rows = _rows(chosen_proposals(snapshot, wanted), shared_labels(snapshot.connection))
    return Exported(write_sheet(out, COLUMNS, rows), "proposals")


def spare_marks(connection: Connection, path: Path) -> None:
    """Refuse to overwrite a sheet that an editor has marked, and may not have imported yet."""
    if not (path.is_file() and path.stat().st_size):
        return
    decided = {lookup(label) for label in connection.scalars(select(decision.c.term))}
    try:
        if all(lookup(each.term) in decided for _, each in read_decisions(path, "utf-8")):
            return
    except UserError:
        pass  # a slip, or another encoding: either way someone has worked on it
    raise UserError(
        f"{path} may have marks that are not imported. Run `thesaurus decide import` on it, delete"
        " it, or export to another file."
    )


def _rows(chosen: list[Proposal], shared: set[str]) -> Iterator[tuple[Any, ...]]:
    """Yield the sheet's rows. Only a shared label has a URI, so any other can be typed over."""
    for _, (first, *others) in groupby(chosen, lambda each: (each.kind, each.rank)):
        parents = " | ".join(each.related or "" for each in others)
        yield (
            *("", first.term, first.related, TYPE_OF_KIND[first.kind], ""),
            *(first.kind, first.rank, round(first.score, 3), parents, first.evidence),
            first.concept if first.term in shared else "",
            first.related_concept if first.related in shared else "",
        )
