"""Gives a format its snapshot and its file."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pkgutil import resolve_name
from typing import TextIO

from msgspec.structs import replace
from sqlalchemy import Engine, select

from etl.errors import UserError
from thesaurus.atomic import writing
from thesaurus.config import Project
from thesaurus.export import FORMATS, STDOUT, Export, Exported
from thesaurus.export.snapshot import Snapshot
from thesaurus.store import tables
from thesaurus.store.database import NotBuiltError


def run_export(engine: Engine, project: Project, wanted: Export) -> Exported:
    write = resolve_name(FORMATS[wanted.format])
    if wanted.stop_words:
        wanted = replace(wanted, stop_words=str(project.folder / wanted.stop_words))
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        config = connection.scalar(select(tables.build.c.config).where(tables.build.c.published))
        if config is None:
            raise NotBuiltError
        # Exports join whole tables. With stale statistics, a nested loop could take minutes.
        connection.exec_driver_sql("SET LOCAL enable_nestloop = off; SET LOCAL jit = off")
        with output(project, wanted.path) as out:
            exported: Exported = write(Snapshot(connection, config), wanted, out)
    return exported


def output(project: Project, name: str) -> AbstractContextManager[TextIO]:
    if name == STDOUT:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        return nullcontext(sys.stdout)
    path = project.folder / name
    if path.exists() and path.samefile(project.file):
        raise UserError(f"{path} is the configuration. Export to another file.")
    return writing(path)
