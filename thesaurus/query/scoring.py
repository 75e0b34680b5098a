"""Scores any pairs by any measure, on the evidence of the published build."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Engine, text

from thesaurus.config import Project
from thesaurus.ingest.sources import jobs
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.planned import Planned
from thesaurus.measures.registry import catalogue_of
from thesaurus.runtime.memo import forget


@dataclass(frozen=True)
class MeasureInfo:
    name: str
    family: str
    description: str
    lacks: list[str]
    built: bool


def score_pairs(
    measure: Planned, engines: SearchEngines, pairs: Sequence[tuple[str, str]]
) -> list[float | None]:
    if not pairs:
        return []
    terms, left, right = measure.lexicon.typed_pairs(pairs)
    engines.ask(measure, terms, left, right)
    scores = measure.prepare(terms).score(left, right)
    forget(terms)  # its measures refer back to it, and would wait for the garbage collector
    return [None if score != score else score for score in scores.tolist()]


def list_measures(engine: Engine, project: Project) -> list[MeasureInfo]:
    """What a measure lacks is told from the configuration, so this needs no build."""
    built = set()
    with engine.connect() as connection:
        if connection.scalar(text("SELECT to_regclass('thesaurus_store.published_stage')")):
            scored = text("SELECT name FROM thesaurus_store.published_stage WHERE kind = 'scores'")
            built = set(connection.scalars(scored))
    catalogue = catalogue_of(engine, project, {job.name: job.kind for job in jobs(project)})
    return [
        MeasureInfo(name, recipe.group, recipe.describe(), recipe.lacks(catalogue), name in built)
        for name, recipe in catalogue.recipes.items()
    ]
