"""Scores any pairs by any measure, on the evidence of the published build."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Engine, text

from thesaurus.config import Project
from thesaurus.ingest.sources import jobs
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.planned import Planned
from thesaurus.measures.registry import catalogue_of
from thesaurus.query.senses import Sense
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


def score_senses(
    measure: Planned,
    engines: SearchEngines,
    pairs: Sequence[tuple[str, str]],
    senses: Mapping[str, Sense],
) -> list[float | None]:
    """Score pairs of which some name one of a word's `senses`, which measures do not tell apart.

    A sense has its word's score, but no more than the best of its own nearest terms has.
    """

    def word(text: str) -> str:
        return senses[text].word if text in senses else text

    def stand_ins(text: str, other: str) -> list[tuple[str, str]]:
        return [(each, word(other)) for each in senses[text].nearest] if text in senses else []

    limits = [(stand_ins(a, b), stand_ins(b, a)) for a, b in pairs]
    whole = [(word(a), word(b)) for a, b in pairs]
    asked = whole + [pair for both in limits for own in both for pair in own]
    known = dict(zip(asked, score_pairs(measure, engines, asked), strict=True))

    def limited(pair: tuple[str, str], limits: Iterable[list[tuple[str, str]]]) -> float | None:
        score = known[pair]
        for own in limits:
            scores = [each for each in map(known.get, own) if each is not None]
            if score is not None and scores and all(a != b for a, b in own):
                score = min(score, max(scores))
        return score

    return [*map(limited, whole, limits)]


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
