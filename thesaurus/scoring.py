"""Scores any pairs by any measure, on the evidence of the published build."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from sqlalchemy import Engine, select, text

from thesaurus.config import Config, Project
from thesaurus.evidence import Evidence
from thesaurus.hits.asking import ask_about
from thesaurus.load.sources import HITS, Loaded, jobs
from thesaurus.measures.registry import published_measure, recipes
from thesaurus.store import tables
from thesaurus.store.database import NotBuiltError


@dataclass(frozen=True)
class MeasureInfo:
    name: str
    family: str
    description: str
    lacks: list[str]
    built: bool


def published_evidence(engine: Engine, project: Project) -> Evidence:
    """With the settings that the build had, any measures defined since, and today's hit sources."""
    with engine.connect() as connection:
        build = connection.execute(select(tables.build).where(tables.build.c.published)).first()
    if build is None:
        raise NotBuiltError
    then, now = msgspec.convert(build.config, Config), project.config
    sources = {name: table for name, table in then.sources.items() if table["kind"] not in HITS}
    sources |= {name: table for name, table in now.sources.items() if table.get("kind") in HITS}
    config = msgspec.structs.replace(
        then, workers=now.workers, sources=sources, measures=then.measures | now.measures
    )
    project = Project(project.file, config)
    return Evidence(engine, project, [Loaded(*row) for row in build.sources], recipes(project))


def score_pairs(
    evidence: Evidence, pairs: Sequence[tuple[str, str]], name: str | None
) -> list[float | None]:
    name = name or published_measure(evidence.config)
    evidence.usable_recipe(name)
    places: dict[str, int] = {}
    ends = [places.setdefault(term, len(places)) for pair in pairs for term in pair]
    if not ends:
        return []
    texts = tuple(places)
    terms = evidence.remember(texts, lambda: evidence.lexicon.terms(texts))
    left, right = np.array(ends, np.int32).reshape(-1, 2).T
    ask_about(evidence, name, terms, left, right)
    scores = evidence.measure(name, terms).score(left, right)
    return [None if score != score else score for score in scores.tolist()]


def list_measures(engine: Engine, project: Project) -> list[MeasureInfo]:
    """What a measure lacks is told from the configuration, so this needs no build."""
    built = set()
    with engine.connect() as connection:
        if connection.scalar(text("SELECT to_regclass('thesaurus_store.published_stage')")):
            scored = text("SELECT name FROM thesaurus_store.published_stage WHERE kind = 'scores'")
            built = set(connection.scalars(scored))
    sources = [Loaded(0, job.name, job.kind, "") for job in jobs(project)]
    evidence = Evidence(engine, project, sources, recipes(project))
    return [
        MeasureInfo(name, recipe.group, recipe.describe(), recipe.lacks(evidence), name in built)
        for name, recipe in evidence.recipes.items()
    ]
