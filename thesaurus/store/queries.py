"""Runs SQL that is written as text: the user's own, and our queries of what is published."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from numbers import Integral
from typing import Any, TypeVar

import psycopg
from psycopg.errors import InvalidSchemaName, UndefinedTable
from psycopg.rows import kwargs_row
from sqlalchemy import Connection, Engine, func, select

from thesaurus.store.database import NotBuiltError, driver
from thesaurus_etl.errors import UserError

Row = TypeVar("Row")


def read_rows(
    connection: Connection, make_row: Callable[..., Row], query: str, **parameters: Any
) -> list[Row]:
    """Run a query of ours, and pass each row's columns to `make_row` by name."""
    cursor = driver(connection).cursor(row_factory=kwargs_row(make_row))
    try:
        return cursor.execute(query, parameters).fetchall()
    except UndefinedTable:
        raise NotBuiltError from None


def check_count(name: str, count: object, least: int = 1) -> None:
    """Refuse a caller's limit or offset unless it is a whole number that PostgreSQL takes."""
    if not (isinstance(count, Integral) and least <= int(count) < 2**63):
        raise UserError(f"`{name}` is {count!r}. Give a whole number from {least} up.")


def run_query(
    engine: Engine, query: str, parameters: Mapping[str, Any] | None = None
) -> list[dict[str, Any]]:
    """Run and commit a user's SQL, and return the rows of its last statement."""
    if "\0" in query:  # the server would run only what comes before it
        raise UserError("The query holds a NUL character. Save it as UTF-8.")
    try:
        with engine.connect().execution_options(users_sql=True) as connection, connection.begin():
            cursor = _execute(connection, query, parameters)
            while cursor.nextset():
                pass
            columns = _distinct(column.name for column in cursor.description or ())
            rows = cursor.fetchall() if cursor.description else []
            return [dict(zip(columns, row, strict=True)) for row in rows]
    except psycopg.Error as error:
        if "thesaurus" in query and isinstance(error, UndefinedTable | InvalidSchemaName):
            _check_built(engine)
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


def _check_built(engine: Engine) -> None:
    with engine.connect() as connection:
        if not connection.scalar(select(func.to_regnamespace("thesaurus"))):
            raise NotBuiltError from None


def _distinct(names: Iterable[str]) -> list[str]:
    """Rename repeated columns, since rows are keyed by them: a second `term` becomes `term_2`."""
    found: list[str] = []
    for name in names:
        choices = chain([name], (f"{name}_{number}" for number in count(2)))
        found.append(next(choice for choice in choices if choice not in found))
    return found
