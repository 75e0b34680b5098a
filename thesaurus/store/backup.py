"""Backups: a ZIP file with the binary COPY of each of our tables, all from one snapshot.

Unlike pg_dump's output, it needs no client programs, names no roles, and restores to an older
PostgreSQL than the one that it came from.
"""

import json
import shutil
import zlib
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from sqlalchemy import Connection, Engine, Table, delete, exists, func, select, text

from etl.errors import UserError
from etl.progress import track
from thesaurus.atomic import replacing
from thesaurus.store.advisory import Lock, only_build, wait_for
from thesaurus.store.database import driver
from thesaurus.store.schema import revision, upgrade
from thesaurus.store.tables import metadata

MANIFEST = "thesaurus-backup.json"
CHUNK_BYTES = 1 << 20


def backup(engine: Engine, path: Path) -> None:
    with (
        engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection,
        replacing(path) as partial,
        ZipFile(partial, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps(_manifest(connection)))
        for table in track(metadata.sorted_tables, "tables", len(metadata.tables)):
            with (
                archive.open(table.name, "w", force_zip64=True) as member,
                driver(connection).cursor().copy(_copy(connection, table, "TO STDOUT")) as copy,
            ):
                chunk = bytearray()
                for row in copy:
                    chunk += row
                    if len(chunk) > CHUNK_BYTES:
                        member.write(chunk)
                        chunk.clear()
                member.write(chunk)


def restore(engine: Engine, path: Path, replace: bool) -> None:
    """In one transaction, so a file that proves damaged changes nothing."""
    try:
        with ZipFile(path) as archive, only_build(engine) as locked:
            manifest = json.loads(archive.read(MANIFEST))
            upgrade(engine)
            with locked.begin():
                wait_for(locked, Lock.PUBLICATION)
                if manifest != _manifest(locked):
                    raise UserError(
                        f"{path} is from a release with another schema. Restore it with that"
                        " release, then run `thesaurus db upgrade` with this one."
                    )
                tables = metadata.sorted_tables
                if not replace and any(locked.scalar(select(exists(t.select()))) for t in tables):
                    raise UserError(
                        "The database holds a thesaurus already. Add --replace to discard it,"
                        " with its decisions and concept URIs."
                    )
                for table in track(tables, "tables", len(tables)):
                    _restore_table(locked, table, archive)
    except (BadZipFile, KeyError, EOFError, ValueError, zlib.error, psycopg.DataError):
        raise UserError(
            f"{path} is damaged, or was not written by `thesaurus db backup`. Nothing is changed."
        ) from None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def _manifest(connection: Connection) -> dict[str, Any]:
    columns = {table.name: table.c.keys() for table in metadata.sorted_tables}
    return {"revision": revision(connection), "tables": columns}


def _copy(connection: Connection, table: Table, direction: str) -> str:
    """Columns are named, since migrations may leave them in any order."""
    columns = map(connection.dialect.identifier_preparer.quote, table.c.keys())
    return f"COPY {table.fullname} ({', '.join(columns)}) {direction} BINARY"


def _restore_table(connection: Connection, table: Table, archive: ZipFile) -> None:
    connection.execute(delete(table))
    with (
        archive.open(table.name) as member,
        driver(connection).cursor().copy(_copy(connection, table, "FROM STDIN")) as copy,
    ):
        shutil.copyfileobj(member, copy, CHUNK_BYTES)
    for column in table.c:
        if column.identity:
            # Never backwards: a sequence keeps its value even if the restore is undone.
            sequence = func.pg_get_serial_sequence(table.fullname, column.name)
            highest = func.greatest(func.max(column), func.nextval(sequence))
            connection.execute(select(func.setval(sequence, highest)))
    connection.execute(text(f"ANALYZE {table.fullname}"))
