"""Scores any pairs by any measure, on the evidence of the published build."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from sqlalchemy import Engine, text

from thesaurus.build.past_evidence import PastEvidence
from thesaurus.config import Config, Project
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import HITS, Loaded, jobs
from thesaurus.measures.asking import ask_about
from thesaurus.measures.registry import published_measure, recipes
from thesaurus.publish.builds import published_build


@dataclass(frozen=True)
class MeasureInfo:
    name: str
    family: str
    description: str
    lacks: list[str]
    built: bool


def published_evidence(engine: Engine, project: Project, *, as_built: bool = False) -> PastEvidence:
    """With the build's settings, today's hit sources and, unless `as_built`, today's measures."""
    with engine.connect() as connection:
        build = published_build(connection)
    then, now = msgspec.convert(build.config, Config), project.config
    sources = {name: table for name, table in then.sources.items() if table["kind"] not in HITS}
    sources |= {name: table for name, table in now.sources.items() if table.get("kind") in HITS}
    measures = then.measures if as_built else then.measures | now.measures
    config = msgspec.structs.replace(then, workers=now.workers, sources=sources, measures=measures)
    return PastEvidence(engine, Project(project.file, config), build)


def score_pairs(
    evidence: Evidence, pairs: Sequence[tuple[str, str]], name: str | None
) -> list[float | None]:
    name = name or published_measure(evidence.config)
    evidence.usable_recipe(name)
    if not pairs:
        return []
    terms, left, right = evidence.remember(
        tuple(map(tuple, pairs)), lambda: evidence.lexicon.pairs(pairs)
    )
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
