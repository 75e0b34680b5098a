"""The record of builds: what each was made from, and what became of it."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Engine, Row, func, select, update

from thesaurus.config import Config, Project
from thesaurus.ingest.sources import jobs
from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.store import tables
from thesaurus.store.database import NotBuiltError
from thesaurus.store.sources import HITS, Loaded
from thesaurus_etl.errors import UserError

BuildRow = Row[*tuple[Any, ...]]

PRESENTATION = ("title", "base_uri")  # a build goes by those of the latest run
_OPERATION = ("database", "workers", "check")
_DELIVERY = ("exports", "after_export", "after_export_timeout")  # a command may hold a token
_UNRECORDED = (*_DELIVERY, "export_all_quotations", "scheduler")  # they have no bearing on a build
_SECRET = re.compile(
    r"(?<=://)[^/\s]*(?=@)|(?:(?<=password=)|(?<=key=)|(?<=token=))[^&\s]+", re.IGNORECASE
)
_MOST_FILES = 100  # a source with more has only one checksum, for all of them


class State(StrEnum):
    RUNNING = "running"
    KILLED = "killed"
    FAILED = "failed"
    HELD = "held"
    SUPERSEDED = "superseded"  # it was held, and the inputs have changed since
    FINISHED = "finished"  # it is published, or was until a later one
    ROLLED_BACK = "rolled back"


class Outcome(NamedTuple):
    """What is published once a command has finished."""

    build: int
    changed: bool
    terms: int
    relations: int


class Basis(NamedTuple):
    """The last build that computed everything, as the updates after it record it."""

    build: int
    stages: list[int]
    corpora: list[Loaded]
    drift: float  # the text that has come or gone since, as a share of the corpus

    @classmethod
    def of(cls, build: BuildRow) -> "Basis | None":
        """None unless the build is an update."""
        return msgspec.convert(build.figures.get("basis"), Basis | None)


def outcome(connection: Connection, changed: bool) -> Outcome:
    build = published_build(connection)
    return Outcome(build.id, changed, *build.figures["published"])


def published_build(connection: Connection) -> BuildRow:
    if found := connection.execute(select(tables.build).where(tables.build.c.published)).first():
        return found
    raise NotBuiltError


def drafted_build(connection: Connection, build_id: int) -> BuildRow:
    build = tables.build
    drafted = select(build).where(build.c.figures.is_not(None)).order_by(build.c.id)
    kept = {row.id: row for row in connection.execute(drafted)}
    if not kept:
        raise NotBuiltError
    if build_id not in kept:
        raise UserError(
            f"Build {build_id} did not finish, or is not kept. Choose from:"
            f" {', '.join(map(str, kept))}."
        )
    return kept[build_id]


def predecessor(connection: Connection, build_id: int) -> int | None:
    """The build that a rollback from this one leads to."""
    build = tables.build
    earlier = (build.c.state == State.FINISHED, build.c.id < build_id)
    found: int | None = connection.scalar(select(func.max(build.c.id)).where(*earlier))
    return found


def rolled_back(connection: Connection, published_id: int) -> Sequence[BuildRow]:
    """The builds that were rolled back, and that no build has been published after."""
    build = tables.build
    later = select(build).where(build.c.state == State.ROLLED_BACK, build.c.id > published_id)
    return connection.execute(later.order_by(build.c.id)).all()


def note(connection: Connection, build_id: int, **facts: Any) -> None:
    connection.execute(update(tables.build).where(tables.build.c.id == build_id).values(**facts))


def recorded(config: Config) -> dict[str, Any]:
    """The configuration as JSON, without secrets."""

    def redacted(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: redacted(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [*map(redacted, value)]
        return _SECRET.sub("***", value) if isinstance(value, str) else value

    settings = msgspec.to_builtins(config)
    return {key: redacted(value) for key, value in settings.items() if key not in _UNRECORDED}


def method(config: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a recorded configuration that bears on the terms and relations."""
    return {key: value for key, value in config.items() if key not in PRESENTATION + _OPERATION}


def hit_counts(engine: Engine, project: Project) -> str:
    """Fingerprint the cached hit counts that have not expired."""
    if not jobs(project, HITS):
        return ""
    from thesaurus.ingest.hit_cache import caches

    return fingerprint(
        [each.fingerprinted(fresh=True) for each in caches(engine, project).values()]
    )


def loaded_inputs(connection: Connection) -> dict[str, Any]:
    inputs = {}
    for source in connection.execute(select(tables.source)):
        files = source.files if len(source.files) <= _MOST_FILES else {}
        inputs[source.name] = {
            "checksum": source.content,
            "files": {name: checksum for name, (_, checksum) in files.items()},
            "volumes": source.volumes,
        }
    return inputs


def unpublished_latest(connection: Connection) -> int | None:
    """The build that has the latest inputs, if it is held or was rolled back."""
    build = tables.build
    drafted = select(build.c.id, build.c.published).where(build.c.figures.is_not(None))
    latest = connection.execute(drafted.order_by(build.c.run_at.desc())).first()
    return None if not latest or latest.published else int(latest.id)
