"""Gives a format its snapshot and its file."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TextIO

from msgspec.structs import replace
from sqlalchemy import Engine

from thesaurus.config import Project
from thesaurus.export import WRITERS, Exported
from thesaurus.export.proposals import spare_marks
from thesaurus.export.snapshot import Snapshot
from thesaurus.model.exports import OF_PROPOSALS, STDOUT, Export
from thesaurus.publish.builds import published_build
from thesaurus.query.reports import has_base_vocabulary
from thesaurus.runtime.atomic import writing
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.finding import find_files


def export(engine: Engine, project: Project, wanted: Export) -> Exported:
    """Write one file from one snapshot. Relative paths start at the project's folder."""
    write = resolve_name(WRITERS[wanted.format])
    if wanted.stop_words:
        wanted = replace(wanted, stop_words=str(project.folder / wanted.stop_words))
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        build = published_build(connection)
        has_base, quotes_all = has_base_vocabulary(connection), project.config.export_all_quotations
        snapshot = Snapshot(connection, build.config, build.id, has_base, quotes_all)
        if snapshot.has_base and not wanted.statuses and wanted.format not in OF_PROPOSALS:
            wanted = replace(wanted, statuses=("imported", "accepted"))
        if wanted.format == "proposals":
            spare_marks(connection, project.folder / wanted.path)
        # Exports join whole tables. With stale statistics, a nested loop could take minutes.
        connection.exec_driver_sql("SET LOCAL enable_nestloop = off; SET LOCAL jit = off")
        with output(project, wanted.path) as out:
            exported: Exported = write(snapshot, wanted, out)
    return exported


def output(project: Project, name: str) -> AbstractContextManager[TextIO]:
    if name == STDOUT:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        return nullcontext(sys.stdout)
    path = project.folder / name
    if path.exists() and path.samefile(project.file):
        raise UserError(f"{path} is the configuration. Export to another file.")
    # Written over, it would lose their layout and pass our additions off as theirs.
    if path.exists() and any(map(path.samefile, _base_files(project))):
        raise UserError(f"{path} is the kept vocabulary itself. Export to another file.")
    return writing(path)


def _base_files(project: Project) -> Iterator[Path]:
    for table in project.config.sources.values():
        paths = table.get("path", []) if table.get("kind") == "skos" else []
        for pattern in [paths] if isinstance(paths, str) else paths:
            with suppress(UserError):  # a missing file is the next build's to report
                yield from find_files([pattern], project.folder)
