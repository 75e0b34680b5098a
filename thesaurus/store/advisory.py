"""Advisory locks. The server releases them when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from sqlalchemy import Connection, Engine, func, select

from etl.errors import UserError

_OURS = 0x74686573  # keeps our locks apart from those of the database's other users


class Lock(IntEnum):
    SCHEMA = 1
    BUILD = 2
    PUBLICATION = 3


class BusyError(UserError):
    exit_code = 3


def wait_for(connection: Connection, lock: Lock) -> None:
    """Hold the lock until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_OURS, int(lock))))


@contextmanager
def only_build(engine: Engine) -> Iterator[None]:
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if not connection.scalar(select(func.pg_try_advisory_lock(_OURS, int(Lock.BUILD)))):
            raise BusyError("Another build or load is running on this database. Try again later.")
        try:
            yield
        finally:
            if not connection.invalidated:
                connection.execute(select(func.pg_advisory_unlock(_OURS, int(Lock.BUILD))))
