"""The kept builds: what state they are in, and going from one to another."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, func, select

from etl.errors import UserError
from thesaurus.build import records
from thesaurus.build.delivery import deliver, undelivered
from thesaurus.build.records import PRESENTATION, Outcome, State
from thesaurus.config import Project
from thesaurus.store import tables
from thesaurus.store.advisory import Lock, is_held, only_build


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


def withheld(connection: Connection) -> int | None:
    """The build that has the latest inputs, if it is held or was rolled back."""
    build = tables.build
    drafted = select(build.c.id, build.c.published).where(build.c.figures.is_not(None))
    latest = connection.execute(drafted.order_by(build.c.run_at.desc())).first()
    return None if not latest or latest.published else int(latest.id)


def publish_kept(engine: Engine, project: Project, build_id: int | None, back: bool) -> Outcome:
    """By default the withheld build or, going `back`, the one before the published one."""
    from thesaurus.build.publication import republish

    with only_build(engine) as locked, locked.begin():
        published = records.published_build(locked)
        if build_id is None:
            build_id = records.predecessor(locked, published.id) if back else withheld(locked)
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
