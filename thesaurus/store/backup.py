"""Backups: a ZIP file with the binary COPY of each of our tables, all from one snapshot.

Unlike pg_dump's output, it needs no client programs, names no roles, and restores to an older
PostgreSQL than the one that it came from. The tables are as the database has them, not as this
release declares them, so that those of any revision can be written and read.
"""

import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
import psycopg
from sqlalchemy import Connection, Engine, MetaData, Table, delete, exists, func, select, text

from thesaurus.runtime.atomic import replacing
from thesaurus.store.advisory import Lock, holding, only_build, wait_for
from thesaurus.store.database import driver
from thesaurus.store.release import revisions
from thesaurus.store.schema import migrate, revision, upgrade_in
from thesaurus.store.tables import SCHEMA
from thesaurus_etl.errors import UserError
from thesaurus_etl.progress import track

MANIFEST = "thesaurus-backup.json"
CHUNK_BYTES = 1 << 20
_ZIP_HEADER_BYTES = 30  # before the name of a ZIP file's first member


class Manifest(msgspec.Struct):
    revision: str
    tables: dict[str, list[str]]  # each one's columns, in the order of its COPY


def backup(engine: Engine, path: Path) -> None:
    """Write a file that only its owner can read. It may replace an earlier backup."""
    with holding(engine, Lock.SCHEMA) as connection:  # a migration could empty the snapshot
        connection.execution_options(isolation_level="REPEATABLE READ")
        with replacing(path, private=True) as partial:
            _check_target(connection, path)
            _write(connection, partial)


def _check_target(connection: Connection, path: Path) -> None:
    """Refuse to write a backup of nothing, or over a file that would be missed."""
    has_content = path.is_file() and path.stat().st_size > 0
    if has_content:
        with path.open("rb") as file:
            file.seek(_ZIP_HEADER_BYTES)
            if file.read(len(MANIFEST)) != MANIFEST.encode():
                raise UserError(f"{path} exists and is not a backup. Name another file.")
    # Loaded sources are worth a new file, but not the loss of an earlier backup.
    needed = "thesaurus.term" if has_content else "thesaurus.source"
    if not (revision(connection) and connection.scalar(text(f"SELECT EXISTS (TABLE {needed})"))):
        raise UserError(
            f"The database holds no published thesaurus, so {path} was not written. Check"
            " THESAURUS_DATABASE_URL and THESAURUS_HOME, or run `thesaurus build`."
        )


def _write(connection: Connection, file: Path | IO[bytes]) -> None:
    tables = _stored_tables(connection)
    columns = {table.name: _columns(table) for table in tables}
    manifest = {"revision": revision(connection), "tables": columns}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        for table in track(tables, "tables", len(tables)):
            with (
                BufferedWriter(archive.open(table.name, "w", force_zip64=True), CHUNK_BYTES) as out,
                _copying(connection, table, columns[table.name], "TO STDOUT") as copy,
            ):
                out.writelines(copy)


def restore(engine: Engine, path: Path, replace: bool) -> None:
    """Read a backup from this release or an earlier one, in one transaction."""
    try:
        with ZipFile(path) as archive, only_build(engine) as locked, locked.begin():
            written_at = _manifest(archive).revision
            if written_at not in revisions():
                raise UserError(f"{path} is from a later release. Upgrade thesaurus.")
            wait_for(locked, Lock.PUBLICATION)
            is_new = revision(locked) is None
            upgrade_in(locked)
            _clear(locked, replace or is_new)
            if written_at == revisions()[-1]:
                _read(locked, archive)
            else:
                with _migrated(locked, archive) as newest:
                    _read(locked, newest)
    except (BadZipFile, KeyError, EOFError, ValueError, zlib.error, psycopg.DataError):
        raise UserError(
            f"{path} is damaged, or was not written by `thesaurus db backup`. Nothing is changed."
        ) from None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def _clear(connection: Connection, replace: bool) -> None:
    for table in reversed(_stored_tables(connection)):
        if connection.scalar(select(exists(table.select()))):
            if not replace:
                raise UserError(
                    "The database holds a thesaurus already. Add --replace to discard it,"
                    " with its decisions and concept URIs."
                )
            connection.execute(delete(table))


@contextmanager
def _migrated(connection: Connection, archive: ZipFile) -> Iterator[ZipFile]:
    """Convert an earlier release's backup to the newest revision, in a temporary file.

    The migrations run on tables of their own, in a savepoint that is rolled back. So they cannot
    touch what users have built on the real ones, and no other session sees any of it.
    """
    try:
        with TemporaryFile() as file:
            with connection.begin_nested() as savepoint:
                for schema in (SCHEMA, "thesaurus"):
                    connection.execute(text(f"ALTER SCHEMA {schema} RENAME TO {schema}_set_aside"))
                migrate(connection, _manifest(archive).revision)
                _clear(connection, replace=True)  # of any rows that migrations add
                _read(connection, archive)
                migrate(connection, "head")
                _write(connection, file)
                savepoint.rollback()
            with ZipFile(file) as converted:
                yield converted
    except OSError as error:
        raise UserError(
            f"Cannot convert the backup in {gettempdir()}: {error.strerror}. Set TMPDIR to a"
            " folder that has room for a copy of it."
        ) from None


def _read(connection: Connection, archive: ZipFile) -> None:
    """Fill empty tables that are at the archive's revision."""
    tables, columns = _stored_tables(connection), _manifest(archive).tables
    for table in track(tables, "tables", len(tables)):
        if sorted(columns[table.name]) != sorted(_columns(table)):
            raise ValueError(table.name)
        with (
            archive.open(table.name) as member,
            _copying(connection, table, columns[table.name], "FROM STDIN") as copy,
        ):
            shutil.copyfileobj(member, copy, CHUNK_BYTES)
        for column in table.c:
            if column.identity:
                # Never backwards: a sequence keeps its value even if the restore is undone.
                sequence = func.pg_get_serial_sequence(table.fullname, column.name)
                highest = func.greatest(func.max(column), func.nextval(sequence))
                connection.execute(select(func.setval(sequence, highest)))
        connection.execute(text(f"ANALYZE {table.fullname}"))


def _manifest(archive: ZipFile) -> Manifest:
    return msgspec.json.decode(archive.read(MANIFEST), type=Manifest)


def _stored_tables(connection: Connection) -> list[Table]:
    found = MetaData(schema=SCHEMA)
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def _columns(table: Table) -> list[str]:
    return [column.name for column in table.c if not column.computed]


@contextmanager
def _copying(
    connection: Connection, table: Table, columns: list[str], direction: str
) -> Iterator[psycopg.Copy]:
    """Start a COPY. Columns are named, since migrations may leave them in any order."""
    names = ", ".join(map(connection.dialect.identifier_preparer.quote, columns))
    command = f"COPY {table.fullname} ({names}) {direction} BINARY"
    with driver(connection).cursor().copy(command.encode()) as copy:
        yield copy
