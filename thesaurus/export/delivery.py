"""Keeps the configured exports up to date, and runs the user's command after them.

Each is recorded once it has succeeded, so whatever failed or was killed is done by the next run.
"""

import logging
import os
import subprocess
import tempfile
from collections import deque
from pathlib import Path

from sqlalchemy import Connection, Engine, select
from sqlalchemy.dialects.postgresql import insert

from thesaurus.config import Project
from thesaurus.model.exports import Export
from thesaurus.publish.builds import BuildRow, published_build
from thesaurus.runtime import processes
from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.store import tables
from thesaurus.store.advisory import Lock, holding
from thesaurus_etl.errors import UserError

log = logging.getLogger(__name__)

COMMAND = "after_export"
LINES_LOGGED = 50


class DeliveryError(UserError):
    exit_code = 5

    def __init__(self, build: BuildRow, problem: str) -> None:
        super().__init__(
            f"Build {build.id} is published, with all decisions, but {problem} The next"
            " `thesaurus build` tries again."
        )


def deliver(engine: Engine, project: Project) -> None:
    """Write the exports that are out of date, and then run the user's command."""
    config = project.config
    if not (config.exports or config.after_export):
        return
    # One at a time, or an older export could be the last to be written.
    with holding(engine, Lock.DELIVERY) as locked:
        with locked.begin():
            build, waiting = published_build(locked), undelivered(locked, project)
        problems = []
        for wanted in config.exports:
            if wanted.path in waiting:
                try:
                    _write(engine, project, wanted)
                except (UserError, OSError) as error:
                    problems.append(f"{str(error).rstrip('.')}.")
                else:
                    _record(locked, wanted.path, _export_fingerprint(build, project, wanted))
        if problems:
            raise DeliveryError(build, f"an export failed. {' '.join(problems)}")
        if config.after_export and waiting:
            before = _command_fingerprint(build, project)
            _run_command(build, project)
            _record(locked, COMMAND, before)


def undelivered(connection: Connection, project: Project) -> list[str]:
    """Name the exports, and the command, that have not succeeded since the last change."""
    build, config = published_build(connection), project.config
    done = {row.name: row.fingerprint for row in connection.execute(select(tables.delivery))}
    due = {wanted.path: _export_fingerprint(build, project, wanted) for wanted in config.exports}
    if config.after_export:
        due[COMMAND] = _command_fingerprint(build, project)
    return [name for name in due if done.get(name) != due[name]]


def _export_fingerprint(build: BuildRow, project: Project, wanted: Export) -> str:
    """Fingerprint an export's inputs and its file, which someone may delete or replace."""
    stamps = [_stamp(project.folder / name) for name in (wanted.path, wanted.stop_words) if name]
    quotes_all = project.config.export_all_quotations
    return fingerprint(build.edited_at.timestamp(), wanted, quotes_all, stamps)


def _command_fingerprint(build: BuildRow, project: Project) -> str:
    exports = [_export_fingerprint(build, project, wanted) for wanted in project.config.exports]
    return fingerprint(build.edited_at.timestamp(), project.config.after_export, exports)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _record(locked: Connection, name: str, digest: str) -> None:
    added = insert(tables.delivery).values(name=name, fingerprint=digest)
    with locked.begin():
        locked.execute(added.on_conflict_do_update(index_elements=["name"], set_=added.excluded))


def _write(engine: Engine, project: Project, wanted: Export) -> None:
    from thesaurus.export.running import export

    (project.folder / wanted.path).parent.mkdir(parents=True, exist_ok=True)
    exported = export(engine, project, wanted)
    log.info("%s", " ".join([f"Wrote {wanted.path}: {exported}.", *exported.notes]))


def _run_command(build: BuildRow, project: Project) -> None:
    """Run `after_export` exactly as written. Messages do not quote it: it may hold a token."""
    command, seconds = project.config.after_export, project.config.after_export_timeout
    # A file, since a pipe would keep us waiting for any daemon that the command starts.
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        try:
            code = processes.call(
                command,
                shell=isinstance(command, str),
                cwd=project.folder,
                env=os.environ
                | {"THESAURUS_BUILD": str(build.id), "THESAURUS_CONFIG": str(project.file)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=seconds,
            )
            problem = f"exited with code {code}" if code else None
        except subprocess.TimeoutExpired:
            problem = f"ran for longer than `after_export_timeout`, {seconds} s"
        except OSError as error:
            problem = f"could not start: {error.filename}: {error.strerror}"
        output.seek(0)
        for line in deque(output, LINES_LOGGED):
            log.log(logging.WARNING if problem else logging.INFO, "%s: %s", COMMAND, line.rstrip())
    if problem:
        raise DeliveryError(build, f"the command `{COMMAND}` {problem}.")
    log.info("Ran the command `%s`.", COMMAND)
