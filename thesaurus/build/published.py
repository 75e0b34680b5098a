"""The published build's resources, for commands that run without the build lock.

Its stages stay, but a later load may replace its sources at any moment. `Sources.reading` notices.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Engine, select

from thesaurus.build.pipeline import Chosen, resources_of
from thesaurus.config import Config, Project
from thesaurus.measures.planned import Planned
from thesaurus.measures.registry import published_measure
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon
from thesaurus.publish.builds import Basis, BuildRow, published_build
from thesaurus.publish.edition import stored_spellings
from thesaurus.runtime import code
from thesaurus.runtime.workers import Workers
from thesaurus.store import tables
from thesaurus.store.sources import HITS, Loaded, Sources, read_loaded
from thesaurus.store.stages import Stages, stage_of_build
from thesaurus.terms.stored_lexicon import read_lexicon
from thesaurus_etl.errors import UserError


class Published(NamedTuple):
    project: Project  # as it was built
    resources: Resources

    def measure(self, name: str | None = None) -> Planned:
        return self.resources.measure(name or published_measure(self.project.config))


def read_published(engine: Engine, project: Project, *, as_built: bool = False) -> Published:
    """Use the build's settings, today's hit sources and, unless `as_built`, today's measures."""
    with engine.connect() as connection:
        connection.execution_options(isolation_level="REPEATABLE READ")
        build, loaded = published_build(connection), read_loaded(connection)
        if not (built := read_terms(connection, build)):
            raise UserError(
                f"The evidence of build {build.id} is no longer kept; a rollback keeps it for one"
                " step. Put back that build's inputs and run `thesaurus build`, or publish a later"
                " one."
            )
        sample = stage_of_build(connection, build, "parses")
    if build.figures.get("release") == code.release():
        code.known |= build.figures["code"]  # which spares parsing the source
    then, now = msgspec.convert(build.config, Config), project.config
    hits = {name: each for name, each in sorted(now.sources.items()) if each.get("kind") in HITS}
    sources = {name: table for name, table in then.sources.items() if table["kind"] not in HITS}
    measures = then.measures if as_built else then.measures | now.measures
    config = msgspec.structs.replace(then, sources=sources | hits, measures=measures)

    ids = {each.name: each.id for each in loaded}  # a source that was loaded again has a new one
    own = [Loaded(ids.get(name, 0), name, *rest) for _, name, *rest in build.sources]
    own = [each for each in own if each.kind not in HITS]
    own += [Loaded(0, name, table["kind"], "") for name, table in hits.items()]
    sample_id = sample.id if sample else 0 if then.parsing else None  # 0 if they were replaced
    project, inputs = Project(project.file, config), Sources(engine, own)
    chosen, workers = (built, sample_id), Workers(now.workers)
    return Published(
        project, resources_as_built(project, build, chosen, inputs, workers, Basis.of(build))
    )


def read_terms(connection: Connection, build: BuildRow) -> Lexicon | None:
    """Read a build's lexicon, with its spellings. None if its stages are pruned."""
    if not (chosen := stage_of_build(connection, build, "lexicon")):
        return None
    lexicon = read_lexicon(connection, chosen, build.config["language"])
    return replace(lexicon, spellings=stored_spellings(connection, build.id))


def resources_as_built(
    project: Project,
    build: BuildRow,
    chosen: Chosen,
    sources: Sources,
    workers: Workers,
    basis: Basis | None,
) -> Resources:
    """Find a build's stages again. An update has those of its basis, and patches for them."""
    stages = Stages(sources.engine, lexicon_id=chosen[0].id)
    if basis:
        stages.updated, stages.last_id = build.stages, max(basis.stages)
    corpora = basis and Sources(sources.engine, basis.corpora)
    return resources_of(project, sources, stages, workers, chosen, basis=corpora)


class PublishedCache:
    """Holds what one query has read for the next, until the sources change or a stage goes."""

    def __init__(self) -> None:
        self._lock, self._held = threading.Lock(), dict[object, Published]()

    @contextmanager
    def opened(self, engine: Engine, project: Project, as_built: bool) -> Iterator[Published]:
        with engine.connect() as connection:
            build, loaded = published_build(connection), frozenset(read_loaded(connection))
            stage_ids = frozenset(connection.scalars(select(tables.stage.c.id)))
        as_built |= not project.config.measures
        key = build.id, build.started_at, bool(build.stages), loaded, as_built
        with self._lock:
            published, self._held = self._held.get(key), {}
            used = published.resources.stages.used.values() if published else ()
            if not published or any(each.id not in stage_ids for each in used):
                published = read_published(engine, project, as_built=as_built)
            yield published
            # Computing a stage reads whole sources, which must not stay in memory.
            if not published.resources.stages.has_computed:
                self._held = {key: published}
