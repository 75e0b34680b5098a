"""Runs a build from start to end, and keeps its record."""

import logging
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine, any_, delete, func, insert, literal, select, update

from thesaurus.config import Project
from thesaurus.export.delivery import DeliveryError, deliver
from thesaurus.ingest.loading import load_sources
from thesaurus.ingest.model_choice import model_state
from thesaurus.publish import builds
from thesaurus.publish.builds import PRESENTATION, BuildRow, Outcome, State, note
from thesaurus.publish.pruning import prune
from thesaurus.runtime.code import release
from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.store import tables
from thesaurus.store.advisory import only_build
from thesaurus.store.database import explained
from thesaurus.store.decisions import vouched_labels
from thesaurus.store.schema import upgrade
from thesaurus.store.sources import Sources
from thesaurus_etl.errors import UserError

log = logging.getLogger(__name__)
_BUILD = tables.build.c


class HeldError(UserError):
    exit_code = 4


def run_build(engine: Engine, project: Project, force: bool = False, full: bool = False) -> Outcome:
    with only_build(engine) as locked:
        upgrade(engine)
        with locked.begin():
            published = locked.execute(select(tables.build).where(_BUILD.published)).first()
            build_id = _start(locked, project)
        timings: dict[str, float] = {}
        try:
            with explained():
                result_id = _run(locked, project, build_id, published, timings, full)
        except BaseException as error:
            _record_failure(locked, build_id, error, timings)
            raise
        with locked.begin():
            result = builds.drafted_build(locked, result_id)
            is_new = result.published and result.id == build_id
            changed = _settle(locked, project, result, force) or is_new
            done = builds.outcome(locked, changed)
        if timings or changed:
            prune(locked, is_update=bool(builds.Basis.of(result)))
    if result.state == State.HELD and not force:
        try:
            deliver(engine, project)
        except DeliveryError as error:
            log.error("%s", error)
        raise HeldError(
            f"Build {result.id} is held back, and build {done.build} stays published."
            f" {result.message} Mend the input and build again, or look at `thesaurus diff` and"
            " run `thesaurus publish`."
        )
    if result.state == State.ROLLED_BACK and not force:
        log.warning(
            "The inputs are still those of build %s, which was rolled back. `thesaurus publish`"
            " publishes it again.",
            result.id,
        )
    deliver(engine, project)
    return done


def _start(locked: Connection, project: Project) -> int:
    abandoned = update(tables.build).where(_BUILD.state == State.RUNNING)
    locked.execute(abandoned.values(state=State.KILLED))
    # A sequence would use up a number each time that nothing has changed.
    build_id: int = (locked.scalar(select(func.max(_BUILD.id))) or 0) + 1
    config = builds.recorded(project.config)
    locked.execute(insert(tables.build).values(id=build_id, state=State.RUNNING, config=config))
    return build_id


def _run(
    locked: Connection,
    project: Project,
    build_id: int,
    published: BuildRow | None,
    timings: dict[str, float],
    full: bool,
) -> int:
    """Return the build that has these inputs: this one, or an earlier one that makes it moot."""
    config = builds.recorded(project.config)
    is_untried = not published or builds.method(published.config) != builds.method(config)
    if is_untried and (project.config.measures or project.config.relations.measure):
        from thesaurus.measures.registry import recipes

        recipes(project)  # a mistake in them should not wait for the sources to load
    model = model_state(project)
    sources = load_sources(locked.engine, project, timings)
    mark = fingerprint(release(), builds.method(config), model, [source[1:] for source in sources])
    hits = builds.hit_counts(locked.engine, project)
    with locked.begin():
        if earlier := _with_same_inputs(locked, mark, hits, config, full):
            locked.execute(delete(tables.build).where(_BUILD.id == build_id))
            return earlier
        inputs = builds.loaded_inputs(locked)
        note(locked, build_id, fingerprint=mark, sources=sources, inputs=inputs)
        last_state = locked.scalar(select(_BUILD.state).where(_BUILD.id == build_id - 1))
    if last_state in (State.KILLED, State.FAILED):
        prune(locked, after_failure=True)  # or builds that keep failing would fill the disk

    # Imported here, since a build that finds nothing changed should not pay for it.
    from thesaurus.build.drafting import draft_and_check

    draft_and_check(locked, project, build_id, Sources(locked.engine, sources), timings, full)
    return build_id


def _with_same_inputs(
    locked: Connection, mark: str, hits: str, config: dict[str, Any], full: bool
) -> int | None:
    stage_ids = set(locked.scalars(select(tables.stage.c.id)))
    same = select(tables.build).where(_BUILD.fingerprint == mark)
    for build in locked.execute(same.order_by(_BUILD.published.desc(), _BUILD.id.desc())).all():
        if full and not (build.figures or {}).get("is_fresh"):
            if build.published:
                return None
            continue
        # A later build may have pruned its stages, or replaced its parses.
        is_current = build.hits == hits and stage_ids.issuperset(build.stages or [0])
        if build.published:
            return build.id if is_current and _has_added_terms(locked, build) else None
        is_held = build.state == State.HELD and build.config["check"] == config["check"]
        # Hit counts expire by themselves, which is no reason to undo a rollback.
        if (is_held and is_current) or build.state == State.ROLLED_BACK:
            return int(build.id)
    return None


def _has_added_terms(locked: Connection, build: BuildRow) -> bool:
    """Tell whether a build has counted every term that editors vouch for."""
    term, labels = tables.draft_term.c, vouched_labels(locked)
    is_vouched = (term.label == any_(literal(labels, tables.TEXTS))) & ~term.waiting
    drafted = locked.scalars(select(term.label).where(term.build_id == build.id, is_vouched))
    return {*map(fingerprint, {*labels} - {*drafted})} <= {*build.figures.get("respelt", ())}


def _settle(locked: Connection, project: Project, result: BuildRow, force: bool) -> bool:
    """Publish whatever is still to be: a forced build, or a new title. True if there was any."""
    others_held = update(tables.build).where(_BUILD.state == State.HELD, _BUILD.id != result.id)
    locked.execute(others_held.values(state=State.SUPERSEDED))
    note(locked, result.id, run_at=func.clock_timestamp())
    published = builds.published_build(locked)
    wanted = result if force else published
    config = builds.recorded(project.config)
    presentation = {key: config[key] for key in PRESENTATION}
    if wanted.id == published.id and presentation.items() <= published.config.items():
        return False
    from thesaurus.publish.publication import republish

    republish(locked, wanted, presentation)
    return True


def _record_failure(
    locked: Connection, build_id: int, error: BaseException, timings: dict[str, float]
) -> None:
    # The text of an error that we did not word may quote a secret.
    message = str(error) if isinstance(error, UserError) else type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        message = error.strerror
    state = State.FAILED if isinstance(error, Exception) else State.KILLED
    running = update(tables.build).where(_BUILD.id == build_id, _BUILD.state == State.RUNNING)
    facts = {"state": state, "message": message, "timings": timings}
    # If the database is what failed, the next run finds this build and takes it for killed.
    with suppress(Exception), locked.engine.begin() as connection:
        connection.execute(running.values(finished_at=func.clock_timestamp(), **facts))
