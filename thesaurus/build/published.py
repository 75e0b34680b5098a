"""The published build's resources, for commands that run without the build lock.

Its stages stay, but a later load may replace its sources at any moment. `Sources.reading` notices.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import msgspec
from sqlalchemy import Engine, select

from thesaurus.build.pipeline import resources_of
from thesaurus.config import Config, Project
from thesaurus.measures.planned import Planned
from thesaurus.measures.registry import published_measure
from thesaurus.measures.resources import Resources
from thesaurus.publish.builds import published_build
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
        kinds = ("lexicon", "spellings", "parses")
        chosen, spellings, sample = (stage_of_build(connection, build, kind) for kind in kinds)
        if not chosen or not spellings:
            raise UserError(
                f"The evidence of build {build.id} is no longer kept; a rollback keeps it for one"
                " step. Put back that build's inputs and run `thesaurus build`, or publish a later"
                " one."
            )
        lexicon = read_lexicon(connection, chosen, build.config["language"])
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
    project, stages = Project(project.file, config), Stages(engine, lexicon_id=chosen.id)
    sample_id = sample.id if sample else 0 if then.parsing else None  # 0 if they were replaced
    terms = replace(lexicon, spellings=spellings.details), sample_id
    resources = resources_of(project, Sources(engine, own), stages, Workers(now.workers), terms)
    return Published(project, resources)


class PublishedCache:
    """Holds what one query has read for the next, until the stages or the sources change."""

    def __init__(self) -> None:
        self._lock, self._held = threading.Lock(), dict[object, Published]()

    @contextmanager
    def opened(self, engine: Engine, project: Project, as_built: bool) -> Iterator[Published]:
        with engine.connect() as connection:
            build, loaded = published_build(connection), frozenset(read_loaded(connection))
            stage_ids = frozenset(connection.scalars(select(tables.stage.c.id)))
        as_built |= not project.config.measures
        key = build.id, build.started_at, bool(build.stages), loaded, stage_ids, as_built
        with self._lock:
            published, self._held = self._held.get(key), {}
            published = published or read_published(engine, project, as_built=as_built)
            yield published
            # Computing a stage reads whole sources, which must not stay in memory.
            if not published.resources.stages.has_computed:
                self._held = {key: published}
