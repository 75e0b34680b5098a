"""Reads the log of what editors have done."""

from contextlib import suppress

from sqlalchemy import Connection, select

from thesaurus.model.decision import End
from thesaurus.model.resolver import UnknownTermError
from thesaurus.model.step import Step, names_of
from thesaurus.query.entries import read_entry, sanitised
from thesaurus.query.reports import has_base_vocabulary
from thesaurus.store import tables
from thesaurus.store.database import driver
from thesaurus.store.queries import check_count
from thesaurus.store.steps import STEP, naming, read_steps


def history(
    connection: Connection, term: str | None, limit: int | None, after: int, before: int | None
) -> list[Step]:
    has_base_vocabulary(connection)  # which fails if nothing is built
    if limit is not None:
        check_count("limit", limit)
    conditions = [STEP.id > after, *([] if before is None else [STEP.id < before])]
    if term is not None:
        conditions.append(naming(_names(connection, sanitised(term).strip())))
    return read_steps(connection, *conditions, limit=limit)


def _names(connection: Connection, typed: str) -> set[str]:
    """Name all the labels of a term's concept. A blocked term has none, but has a history."""
    with suppress(UnknownTermError):
        uri, term = read_entry(driver(connection), typed, 0).concept, tables.term.c
        labels = connection.execute(select(term.label, term.key).where(term.concept == uri))
        return {uri, *names_of(End(*row) for row in labels)}
    return {typed, typed.lower()}
