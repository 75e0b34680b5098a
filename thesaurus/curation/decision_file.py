"""Editors' decisions as a table, which may be a sheet of proposals that they have marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO, cast

from thesaurus.model.decision import ACTIONS, TYPES, Decision
from thesaurus.model.definition import QUOTED, Origin
from thesaurus_etl.errors import UserError, suggestion
from thesaurus_etl.io.spreadsheets import inert, write_sheet
from thesaurus_etl.io.tabular import Column, Table
from thesaurus_etl.sources.source import Source

COLUMNS = (
    *("action", "term", "related", "type", "note", "decided_at", "concept", "related_concept"),
    *("definition", "origin", "document", "term_sense", "related_sense", "author"),
)
MOST_DECISIONS = 200_000


def write_decisions(out: TextIO, decisions: Sequence[Decision]) -> None:
    write_sheet(out, COLUMNS, ([getattr(each, name) for name in COLUMNS] for each in decisions))


def read_decisions(path: Path, encoding: str) -> Iterator[tuple[str, Decision]]:
    """Yield each decision, after the place where the file states it."""
    columns = [Column(("action", "decision"), may_be_empty=True), Column(("term",))]
    columns += [Column((name,), optional=True) for name in (*COLUMNS[2:], "kind")]
    table = Table(path, columns, Source(encoding=encoding).text_encoding)
    # In a spreadsheet of proposals, which gives each one's kind, most rows are left unmarked.
    marked = (row for row in table if row.cells[0] or not row.cells[-1])
    for count, (line, cells) in enumerate(marked):
        if count == MOST_DECISIONS:
            raise UserError(f"{path} has more than the limit of {MOST_DECISIONS:,} decisions.")
        place = f"{path}, line {line}"
        try:
            yield place, _decision(*map(_unguarded, cells))
        except UserError as error:
            raise UserError(f"{place}: {error}") from None


def one_of(choices: Sequence[str], what: str, typed: str) -> str:
    if typed.lower() not in choices:
        problem = f"There is no {what} '{typed}'" if typed else f"The {what} is missing"
        raise UserError(f"{problem}. {suggestion(typed, choices)}")
    return typed.lower()


def _unguarded(cell: str) -> str:
    return cell[1:] if inert(cell[1:]) == cell else cell


def _decision(*cells: str) -> Decision:
    action, term, related, kind, note, time, concept, related_concept, *rest = cells
    *defined, sense, related_sense, author, proposed = rest
    action = one_of((*ACTIONS, "add", "retype", "merge"), "action", action)
    kind = "synonym" if action == "merge" else kind
    action = action if action in ACTIONS else "accept"
    if proposed.lower() == "concept":  # the row is about its term, more than about the parent
        action = "block" if action == "reject" else action
        action = "keep" if action == "accept" and not related and kind != "synonym" else action
    is_about_term = action not in ("accept", "reject")
    if proposed and is_about_term:
        related = related_concept = ""
    if not is_about_term and not related:
        raise UserError(f"To {action} a pair, give its other term in the column `related`.")
    if is_about_term and related:
        raise UserError(f"`{action}` is about one term. Leave `related` empty.")
    # A rejection is of the pair, so a type that was copied along with it does not matter.
    chosen = one_of(TYPES, "type", kind) if action == "accept" else None
    decision = Decision(action, term, related or None, chosen, note or None, _moment(time))
    decision = replace(decision, concept=concept or None, related_concept=related_concept or None)
    decision = replace(decision, term_sense=sense or None, related_sense=related_sense or None)
    decision = replace(decision, author=author or None)
    return _defining(decision, *defined) if action == "define" else decision


def _defining(decision: Decision, text: str, origin: str, document: str) -> Decision:
    """Add a definition. One with no origin is the editor's own."""
    origin = one_of(("editor", "dictionary", *QUOTED), "origin", origin) if origin else ""
    if origin not in QUOTED:
        document = ""
    elif not re.fullmatch("(?:[0-9a-f]{2})+", document):
        raise UserError(
            "A quotation needs the `document` that was exported with it. To make the text your"
            " own, leave `origin` empty."
        )
    known = cast(Origin, origin) or None
    return replace(decision, definition=text, origin=known, document=document or None)


def _moment(text: str) -> datetime | None:
    """Parse an ISO date. Spreadsheets rewrite dates in local forms, which count as none."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
