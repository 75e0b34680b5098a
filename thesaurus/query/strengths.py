"""A pair's stored scores, put on one scale so that an editor can compare them."""

from dataclasses import dataclass

from sqlalchemy import Connection

from thesaurus.query.entries import sanitised
from thesaurus.store.queries import read_rows


@dataclass(frozen=True)
class MeasureScore:
    measure: str
    score: float  # on the measure's own scale
    # 0 is the mean of random pairs, and 1 what one in 10,000 of them reaches. None for the
    # published measure, and for one that most pairs have no score of.
    strength: float | None


# A build that reused a measure's scores has not listed its scale, so the newest stands in.
_SCORES = """
    SELECT measure, score, (
        SELECT details FROM thesaurus_store.stage
        WHERE kind = 'scale' AND name = measure AND lexicon_id IN (
            SELECT id FROM thesaurus_store.published_stage WHERE kind = 'lexicon'
        )
        ORDER BY id IN (SELECT id FROM thesaurus_store.published_stage) DESC, id DESC LIMIT 1
    ) AS scale
    FROM thesaurus.evidence(%(term)s, %(other)s)
"""


def stored_scores(connection: Connection, term: str, other: str) -> list[MeasureScore]:
    return read_rows(connection, _scaled, _SCORES, term=sanitised(term), other=sanitised(other))


def _scaled(measure: str, score: float, scale: list[float] | None) -> MeasureScore:
    if not scale:
        return MeasureScore(measure, score, None)
    _low, mean, _deviation, high = scale
    strength = min(max((score - mean) / (high - mean), 0), 1) if high > mean else score > mean
    return MeasureScore(measure, score, float(strength))
