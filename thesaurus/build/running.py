"""Runs a build from start to end, and keeps its record."""

import logging
from contextlib import closing, suppress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Engine, func, insert, select, update
from sqlalchemy.exc import DBAPIError

from etl.errors import UserError
from thesaurus.build.pruning import prune
from thesaurus.config import Project
from thesaurus.fingerprints import fingerprint
from thesaurus.load.loading import load_sources
from thesaurus.load.sources import HITS, Loaded
from thesaurus.store import copy, tables
from thesaurus.store.advisory import only_build
from thesaurus.store.schema import upgrade
from thesaurus.timing import timed

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    build: int
    changed: bool
    terms: int
    relations: int


def run_build(engine: Engine, project: Project) -> Outcome:
    with only_build(engine):
        upgrade(engine)
        if project.config.measures or project.config.relations.measure:
            from thesaurus.measures.registry import recipes

            recipes(project)  # a mistake in them should not wait for the sources to load
        timings: dict[str, float] = {}
        sources = load_sources(engine, project, timings)
        mark, build = _fingerprint(engine, project, sources), tables.build
        with engine.begin() as connection:
            current = select(build.c.id).where(build.c.published, build.c.fingerprint == mark)
            if build_id := connection.scalar(current):
                return _outcome(connection, build_id, changed=False)
            record = {"fingerprint": mark, "config": msgspec.to_builtins(project.config)}
            started = insert(build).values(state="running", sources=sources, **record)
            build_id = connection.execute(started.returning(build.c.id)).scalar_one()
        try:
            _relate(engine, project, build_id, sources, timings)
        except BaseException as error:
            message = str(error) if isinstance(error, UserError) else type(error).__name__
            with suppress(DBAPIError, UserError), engine.begin() as connection:
                _finish(connection, build_id, state="failed", message=message, timings=timings)
            raise
        prune(engine)
        with engine.connect() as connection:
            return _outcome(connection, build_id, changed=True)


def _fingerprint(engine: Engine, project: Project, sources: list[Loaded]) -> str:
    settings = msgspec.structs.replace(project.config, workers=None, sources={})
    inputs: list[Any] = [source[1:] for source in sources]
    if any(source.kind in HITS for source in sources):
        from thesaurus.hits.cache import caches

        inputs += [cache.state(engine, fresh=True) for cache in caches(project).values()]
    return fingerprint(settings, inputs)


def _relate(
    engine: Engine,
    project: Project,
    build_id: int,
    sources: list[Loaded],
    timings: dict[str, float],
) -> None:
    # Imported here, since a build that finds nothing changed should not pay for them.
    from thesaurus.build.publication import publish
    from thesaurus.evidence import Evidence
    from thesaurus.measures.registry import recipes
    from thesaurus.parses import refresh_parses
    from thesaurus.relations.proposal import propose
    from thesaurus.store.stages import Result
    from thesaurus.terms.spellings import spellings

    with closing(Evidence(engine, project, sources, recipes(project))) as evidence:
        stages = evidence.stages
        stages.timings = timings
        refresh_parses(evidence)
        with timed("relations", timings):
            lexicon, draft = evidence.lexicon, propose(evidence)
        spelt = stages.run(
            "spellings", "", (), lambda: Result(spellings(lexicon, evidence.corpus.wording))
        )
    # The build may have added hit counts. If it lacks some, the next one must run to ask again.
    mark = _fingerprint(engine, project, sources) if evidence.is_complete else None
    with engine.begin() as connection:
        with timed("publication", timings):
            draft.write(connection, build_id)
            copy.write(connection, tables.spelling, ((build_id, *s) for s in spelt.details.items()))
            publish(connection, build_id, draft, project.config.base_uri)
        used = sorted(stage.id for stage in stages.used.values())
        _finish(
            connection, build_id, state="finished", stages=used, timings=timings, fingerprint=mark
        )


def _finish(connection: Connection, build_id: int, **facts: Any) -> None:
    finished = update(tables.build).values(finished_at=func.clock_timestamp(), **facts)
    connection.execute(finished.where(tables.build.c.id == build_id))


def _outcome(connection: Connection, build_id: int, changed: bool) -> Outcome:
    terms, relations = (
        connection.execute(select(func.count()).select_from(table)).scalar_one()
        for table in (tables.term, tables.relation)
    )
    return Outcome(build_id, changed, terms, relations)
