"""The kept builds: what state they are in, and going from one to another."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, func, select

from thesaurus.config import Project
from thesaurus.export.delivery import deliver, undelivered
from thesaurus.publish import builds as records
from thesaurus.publish.builds import PRESENTATION, Outcome, State
from thesaurus.store import tables
from thesaurus.store.advisory import Lock, is_held, only_build
from thesaurus_etl.errors import UserError


@dataclass(frozen=True)
class Build:
    """Its counts are of what it proposed, before editors' decisions."""

    id: int
    state: str
    published: bool
    message: str | None
    started_at: datetime
    finished_at: datetime | None
    run_at: datetime
    terms: int | None
    relations: int | None
    churn: float | None
    gold: dict[str, float]
    config: dict[str, Any]
    inputs: dict[str, Any]
    timings: dict[str, float]


@dataclass(frozen=True)
class Status:
    published: int | None
    changed_at: datetime | None
    terms: int
    relations: int
    decisions: int
    last_build: int | None  # the one that the latest run came to
    last_state: str | None
    last_message: str | None
    last_run_at: datetime | None
    undelivered: list[str]  # exports, and the command after them, that the next run will see to


def builds(connection: Connection) -> list[Build]:
    """Newest first."""
    if not connection.scalar(select(func.to_regclass(tables.build.fullname))):
        return []
    is_busy = is_held(connection, Lock.BUILD)
    rows = connection.execute(select(tables.build).order_by(tables.build.c.id.desc())).all()
    return [
        Build(
            row.id,
            State.KILLED.value if row.state == State.RUNNING and not is_busy else row.state,
            *(row.published, row.message, row.started_at, row.finished_at, row.run_at),
            *(figures.get("terms"), figures.get("relations"), figures.get("churn")),
            {gold["name"]: gold["figure"] for gold in figures.get("gold", {}).values()},
            *(row.config, row.inputs or {}, row.timings or {}),
        )
        for row in rows
        for figures in [row.figures or {}]
    ]


def status(connection: Connection, project: Project) -> Status:
    if not (kept := builds(connection)):
        return Status(None, None, 0, 0, 0, None, None, None, None, [])
    last = max(kept, key=lambda build: build.run_at)
    run = (last.id, last.state, last.message, last.run_at)
    if not any(build.published for build in kept):
        return Status(None, None, 0, 0, 0, *run, [])
    published = records.published_build(connection)
    terms, relations = published.figures["published"]
    decisions = connection.execute(select(func.count()).select_from(tables.decision)).scalar_one()
    waiting = undelivered(connection, project)
    return Status(published.id, published.edited_at, terms, relations, decisions, *run, waiting)


def publish_kept(engine: Engine, project: Project, build_id: int | None, back: bool) -> Outcome:
    """By default the withheld build or, going `back`, the one before the published one."""
    from thesaurus.publish.publication import republish

    with only_build(engine) as locked, locked.begin():
        published = records.published_build(locked)
        if build_id is None:
            build_id = (
                records.predecessor(locked, published.id)
                if back
                else records.unpublished_latest(locked)
            )
        if build_id is None:
            problem = "no earlier one is kept" if back else "no other is held or rolled back"
            raise UserError(
                f"Build {published.id} is published, and {problem}. See `thesaurus builds`."
            )
        if changed := build_id != published.id:
            presentation = {key: published.config[key] for key in PRESENTATION}
            republish(locked, records.drafted_build(locked, build_id), presentation)
        done = records.outcome(locked, changed)
    deliver(engine, project)
    return done
