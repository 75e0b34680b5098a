"""The log of editors' steps. Rows are only ever added to it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import convert, to_builtins
from sqlalchemy import ColumnElement, Connection, func, select

from thesaurus.model.step import Step, names_of
from thesaurus.store import tables

STEP = tables.step.c
_FIELDS = ("id", "author", "made_at", "note", "added", "removed", "reverts")


def latest_step(connection: Connection) -> int:
    return connection.scalar(select(func.max(STEP.id))) or 0


def read_steps(
    connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[Step]:
    """Newest first."""
    query = select(*STEP[_FIELDS]).where(*conditions).order_by(STEP.id.desc()).limit(limit)
    return [convert(row._asdict(), Step) for row in connection.execute(query)]


def naming(names: Iterable[str]) -> ColumnElement[bool]:
    is_named: ColumnElement[bool] = STEP.names.overlap([*names])
    return is_named


def write_steps(connection: Connection, steps: Iterable[Step], tokens: Mapping[int, str]) -> None:
    from thesaurus.store import copy  # reading the log should not wait for NumPy

    def row(step: Step) -> tuple[Any, ...]:
        names = names_of(end for each in step.added + step.removed for end in each.ends)
        head, changes = (step.id, step.author, step.made_at, step.note), (step.added, step.removed)
        return *head, *to_builtins(changes), step.reverts, tokens.get(step.id), sorted(names)

    copy.write(connection, tables.step, map(row, steps))
