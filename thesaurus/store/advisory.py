"""Advisory locks. The server releases them when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.exc import DBAPIError

from etl.errors import UserError

_OURS = 0x74686573  # keeps our locks apart from those of the database's other users


class Lock(IntEnum):
    SCHEMA = 1
    BUILD = 2
    PUBLICATION = 3
    DELIVERY = 4


class BusyError(UserError):
    exit_code = 3


def wait_for(connection: Connection, lock: Lock) -> None:
    """Hold the lock until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_OURS, int(lock))))


@contextmanager
def holding(engine: Engine, lock: Lock, *, wait: bool = True) -> Iterator[Connection]:
    """Yields the connection that has the lock. Whatever it commits is sure to have been under it.

    Another connection could outlive the lock, which a restart of the server releases.
    """
    with engine.connect() as connection:
        with connection.begin():
            connection.execute(text("SET idle_session_timeout = 0"))
            if wait:
                connection.execute(select(func.pg_advisory_lock(_OURS, int(lock))))
            elif not connection.scalar(select(func.pg_try_advisory_lock(_OURS, int(lock)))):
                raise BusyError(
                    "Another build or load is running on this database. Try again later."
                )
        try:
            yield connection
        finally:
            if not connection.invalidated:
                with suppress(DBAPIError):  # the lock has gone with the connection
                    connection.rollback()
                    connection.execute(select(func.pg_advisory_unlock(_OURS, int(lock))))


@contextmanager
def only_build(engine: Engine) -> Iterator[Connection]:
    with holding(engine, Lock.BUILD, wait=False) as connection:
        yield connection


def is_held(connection: Connection, lock: Lock) -> bool:
    held = text("""
        SELECT EXISTS (
            SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
            WHERE datname = current_database() AND locktype = 'advisory' AND granted
                AND (classid, objid) = (:ours, :lock)
        )
    """)
    return bool(connection.scalar(held, {"ours": _OURS, "lock": int(lock)}))
