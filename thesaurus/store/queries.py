"""Runs the user's own SQL."""

from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, func, select

from thesaurus.store.database import NotBuiltError, driver
from thesaurus_etl.errors import UserError


def run_query(
    engine: Engine, query: str, parameters: Mapping[str, Any] | None = None
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and rows of the last statement."""
    if "\0" in query:  # the server would run only what comes before it
        raise UserError("The query holds a NUL character. Save it as UTF-8.")
    try:
        with engine.connect().execution_options(users_sql=True) as connection, connection.begin():
            cursor = _execute(connection, query, parameters)
            while cursor.nextset():
                pass
            columns = _distinct(column.name for column in cursor.description or ())
            return columns, cursor.fetchall() if cursor.description else []
    except psycopg.Error as error:
        if isinstance(error, psycopg.errors.UndefinedTable | psycopg.errors.InvalidSchemaName):
            _check_built(engine, query)
        raise UserError(f"The query failed: {error}") from None


def _execute(
    connection: Connection, query: str, parameters: Mapping[str, Any] | None
) -> psycopg.Cursor[Any]:
    session = driver(connection)
    try:
        return session.execute(query.encode(errors="replace"), parameters)
    except psycopg.ProgrammingError:
        if session.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
            raise
        connection.invalidate()  # it is in the middle of the COPY, and cannot roll back
        raise UserError("COPY needs psql. `thesaurus db url` prints the address for it.") from None


def _check_built(engine: Engine, query: str) -> None:
    with engine.connect() as connection:
        if "thesaurus" in query and not connection.scalar(
            select(func.to_regnamespace("thesaurus"))
        ):
            raise NotBuiltError from None


def _distinct(names: Iterable[str]) -> list[str]:
    """Rows are keyed by column, so a second `term` becomes `term_2`."""
    found: list[str] = []
    for name in names:
        choices = chain([name], (f"{name}_{number}" for number in count(2)))
        found.append(next(choice for choice in choices if choice not in found))
    return found
