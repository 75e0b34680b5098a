"""Advisory locks. Each belongs to a transaction, so it ends with its holder, even behind a pooler.

A session's lock would stay with the pooler's connection, and pass to its next client.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from enum import IntEnum

from sqlalchemy import Connection, Engine, event, text
from sqlalchemy.exc import DBAPIError

from thesaurus.store.database import apply_settings, driver
from thesaurus_etl.errors import UserError

_OURS = 0x74686573  # keeps our locks apart from those of the database's other users
_FENCES = _OURS + 1


class Lock(IntEnum):
    SCHEMA = 1
    BUILD = 2
    PUBLICATION = 3
    DELIVERY = 4


class BusyError(UserError):
    exit_code = 3


def wait_for(connection: Connection, lock: Lock) -> None:
    """Wait for a lock, and hold it until the transaction ends."""
    # With parameters, the statement would keep its snapshot, and VACUUM could remove nothing.
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_OURS}, {lock:d})")


def take(connection: Connection, lock: Lock) -> None:
    """Hold a lock until the transaction ends, or raise BusyError if another has it."""
    attempt = f"SELECT pg_try_advisory_xact_lock({_OURS}, {lock:d})"
    if not connection.exec_driver_sql(attempt).scalar():
        holder = _holder(connection, lock)
        where = f", in PostgreSQL's process {holder}" if holder else ""
        raise BusyError(
            f"Another build or load is running on this database{where}. Try again later."
        )


@contextmanager
def holding(engine: Engine, lock: Lock, *, wait: bool = True) -> Iterator[Connection]:
    """Hold a lock over many transactions, and yield the connection for them.

    The lock is in an idle transaction of another connection, and is lost if that one is. So each
    of these transactions first takes a second lock, the fence, and checks that the idle one is
    alive. The next holder's transactions then wait at the fence until this one has ended.
    """
    with engine.connect() as holder:
        (wait_for if wait else take)(holder, lock)

        def fence(connection: Connection) -> None:
            apply_settings(connection)  # the engine's own listener comes after this one
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_FENCES}, {lock:d})")
            driver(holder).execute("SELECT")

        try:
            with engine.connect() as connection:
                event.listen(connection, "begin", fence)
                yield connection
        finally:
            with suppress(DBAPIError):  # the lock has gone with the connection
                holder.rollback()


def only_build(engine: Engine) -> AbstractContextManager[Connection]:
    """Hold the build lock, or raise BusyError if another build or load has it."""
    return holding(engine, Lock.BUILD, wait=False)


def is_held(connection: Connection, lock: Lock) -> bool:
    return _holder(connection, lock) is not None


def _holder(connection: Connection, lock: Lock) -> int | None:
    holder = text("""
        SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE datname = current_database() AND locktype = 'advisory' AND granted
            AND (classid, objid) = (:ours, :lock)
    """)
    pid: int | None = connection.scalar(holder, {"ours": _OURS, "lock": int(lock)})
    return pid
