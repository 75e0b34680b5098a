"""Runs the jobs whose files, settings or code have changed, each in one transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from pkgutil import resolve_name

from msgspec import convert
from sqlalchemy import Connection, Engine, delete, exists, func, select, text, update
from sqlalchemy.dialects.postgresql import insert

from thesaurus.config import Project
from thesaurus.ingest.checksums import Checksums, sums
from thesaurus.ingest.sources import Job, Load, jobs, own_files
from thesaurus.runtime.cluster import ClusterError
from thesaurus.runtime.code import code_fingerprint, release
from thesaurus.runtime.fingerprints import fingerprint, work_fingerprint
from thesaurus.runtime.timing import timed
from thesaurus.store import tables
from thesaurus.store.sources import CORPORA, HITS, LANGUAGE_MODEL, Loaded
from thesaurus_etl.errors import UserError, suggestion
from thesaurus_etl.sources.source import Reading, Rejects, Source

log = logging.getLogger(__name__)

UNREADABLE_LOGGED = 100  # `thesaurus.source` lists them all
SOURCE_TABLES = [table for table in tables.metadata.sorted_tables if "source_id" in table.c]


def load_sources(
    engine: Engine, project: Project, timings: dict[str, float], only: str | None = None
) -> list[Loaded]:
    """Load every source and forget those no longer named, or load `only` one."""
    todo = jobs(project)
    own = own_files(project, todo)
    if only is not None:
        names = [job.name for job in todo]
        if only not in names:
            raise UserError(f"{project.file} has no source '{only}'. {suggestion(only, names)}")
        todo = [todo[names.index(only)]]
    folder, config = project.folder, project.config
    # A mistyped path should be reported at once, not after an hour of loading other sources.
    found, loaded = [], []
    for job in todo:
        excluded = own if job.kind in CORPORA else frozenset()
        reading = Reading(folder, config.language, base_uri=config.base_uri, excluded=excluded)
        with _blaming(job):
            found.append((job, reading, job.source.files(reading)))
    for job, reading, files in found:
        with _blaming(job), engine.begin() as connection:
            loaded.append(_refresh(connection, job, reading, files, project, timings))
    if only is None:
        with engine.begin() as connection:
            _forget_others(connection, loaded)
    return loaded


@contextmanager
def _blaming(job: Job) -> Iterator[None]:
    try:
        yield
    except ClusterError:
        raise
    except UserError as error:
        raise UserError(f"Source '{job.name}': {error}") from None
    except OSError as error:
        raise UserError(f"Source '{job.name}': {error.filename}: {error.strerror}.") from None


def _refresh(
    connection: Connection,
    job: Job,
    reading: Reading,
    paths: list[Path],
    project: Project,
    timings: dict[str, float],
) -> Loaded:
    source = tables.source
    earlier = connection.execute(select(source).where(source.c.name == job.name)).first()
    checksums = Checksums(paths, reading.folder, earlier.files if earlier else {})
    base_uri = reading.base_uri if job.kind == "skos" else None
    settings = fingerprint(job.kind, job.source, reading.language, base_uri)
    # Fingerprinting the job's own code takes a while, so it is done once for each release.
    is_same_release = earlier and earlier.release == release()
    is_same_job, storer = earlier and earlier.settings == settings, _storer(job.kind)
    if earlier and is_same_job and is_same_release:
        code = earlier.code
    else:
        code = work_fingerprint([type(job.source), code_fingerprint(*storer.split(":")), _finish])
    if earlier and paths and is_same_job and earlier.code == code:
        rejects = convert(earlier.rejects, Rejects)
        unreadable = rejects.unreadable
        if checksums.are_unchanged() and not _can_read_any(job.source, reading, paths, unreadable):
            _report_unreadable(job, unreadable)
            if earlier.files != (files := checksums.files()) or not is_same_release:
                restamped = update(source).values(files=files, release=release())
                connection.execute(restamped.where(source.c.id == earlier.id))
            return Loaded(earlier.id, job.name, job.kind, earlier.content)
        names = {*map(reading.name, checksums.unchanged_paths())} - unreadable.keys()
        unchanged = {name: rejects.by_file.get(name) or Rejects() for name in names}
        reading = replace(reading, unchanged=unchanged)

    row = {"kind": job.kind, "origin": job.source.origin(), "licence": job.source.licence}
    row |= {"settings": settings, "code": code, "release": release()}
    values = {**row, "files": {}, "content": "", "volumes": {}}
    added = insert(source).values(name=job.name, rejects={}, **values)
    source_id = connection.execute(
        added.on_conflict_do_update(index_elements=["name"], set_=values).returning(source.c.id)
    ).scalar_one()
    from thesaurus.runtime.workers import build_workers

    # Even a dictionary connects, so that a cluster that is down is not found out an hour later.
    with (
        build_workers(project.config) as workers,
        timed(f"load {job.name}", timings),
        checksums.meanwhile(),
    ):
        if earlier and not (earlier.kind in CORPORA and job.kind in CORPORA):
            _clear(connection, source_id)
        load = Load(connection, source_id, job, reading, paths, workers)
        volumes, content = resolve_name(storer)(load)
        if job.kind not in (*HITS, LANGUAGE_MODEL):  # which have nothing until they are asked
            _finish(connection, source_id, job, volumes)
        if (earlier and earlier.kind in CORPORA) or reading.rejects.unreadable:
            _forget_documents(connection)
    _report(job, volumes, reading.rejects)
    files = checksums.as_read()
    content = content or fingerprint(settings, code, list(sums(files).values()))
    done = {"content": content, "volumes": volumes, "rejects": asdict(reading.rejects)}
    finished = update(source).values(files=files, loaded_at=func.now(), **done)
    connection.execute(finished.where(source.c.id == source_id))
    return Loaded(source_id, job.name, job.kind, content)


def _can_read_any(
    source: Source, reading: Reading, paths: list[Path], names: dict[str, str]
) -> bool:
    """What made a file unreadable may have passed, as a network's fault does."""
    if not names:
        return False
    from thesaurus_etl.sources.corpus.source import Corpus

    return isinstance(source, Corpus) and source.can_read_any(reading, paths, names)


def _storer(kind: str) -> str:
    """Name the function that stores a kind. A build that finds nothing changed never imports it."""
    if kind in CORPORA:
        return "thesaurus.ingest.documents:store_documents"
    if kind in HITS:
        return "thesaurus.ingest.hit_cache:store_hits"
    if kind == LANGUAGE_MODEL:
        return "thesaurus.ingest.answers:check_replies"
    return "thesaurus.ingest.records:store_records"


def _finish(connection: Connection, source_id: int, job: Job, volumes: dict[str, int]) -> None:
    from thesaurus.ingest.records import store_information_content

    if not any(volumes.values()):
        what = "text" if job.kind in CORPORA else "entries"
        raise UserError(f"{job.source.origin()} holds no {what}. Check the path and the settings.")
    # Without statistics, the planner takes a table that was just filled for an empty one.
    # Rough ones serve, at a tenth of the cost.
    connection.execute(text("SET LOCAL default_statistics_target = 10"))
    connection.execute(text(f"ANALYZE {', '.join(table.fullname for table in SOURCE_TABLES)}"))
    if job.kind == "wordnet":
        store_information_content(connection, source_id)


def _report(job: Job, volumes: dict[str, int], rejects: Rejects) -> None:
    counts = ", ".join(f"{count:,} {kind}" for kind, count in volumes.items())
    log.info("%s: %s", job.name, counts)
    others = [each for each in rejects.skipped_examples if each not in rejects.unreadable.values()]
    _warn(job, rejects.count, "malformed lines", rejects.examples)
    _warn(job, rejects.skipped - len(rejects.unreadable), "files", others)
    _report_unreadable(job, rejects.unreadable)


def _report_unreadable(job: Job, unreadable: dict[str, str]) -> None:
    what = "unreadable files, and kept any text that they had before"
    _warn(job, len(unreadable), what, [*unreadable.values()][:UNREADABLE_LOGGED])


def _warn(job: Job, count: int, what: str, examples: list[str]) -> None:
    if count:
        log.warning("%s: skipped %s %s:\n  %s", job.name, count, what, "\n  ".join(examples))


def _clear(connection: Connection, source_id: int) -> None:
    for table in SOURCE_TABLES:
        connection.execute(delete(table).where(table.c.source_id == source_id))


def _forget_documents(connection: Connection) -> None:
    is_used = exists().where(tables.source_document.c.hash == tables.document.c.hash)
    connection.execute(delete(tables.document).where(~is_used))


def _forget_others(connection: Connection, loaded: list[Loaded]) -> None:
    others = delete(tables.source).where(tables.source.c.id.not_in([each.id for each in loaded]))
    for source_id in connection.scalars(others.returning(tables.source.c.id)).all():
        _clear(connection, source_id)
        _forget_documents(connection)
