"""Runs the user's own SQL."""

from collections.abc import Mapping
from typing import Any

import psycopg
from sqlalchemy import Engine

from etl.errors import UserError
from thesaurus.store.copy import driver


def run_query(
    engine: Engine, query: str, parameters: Mapping[str, Any] | None = None
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and rows of the last statement."""
    try:
        with engine.begin() as connection:
            cursor = driver(connection).execute(query.encode(), parameters)
            while cursor.nextset():
                pass
            columns = [column.name for column in cursor.description or ()]
            return columns, cursor.fetchall() if cursor.description else []
    except psycopg.Error as error:
        raise UserError(f"The query failed: {error}") from None
