"""A pair's stored scores, put on one scale so that an editor can compare them."""

from dataclasses import dataclass

from thesaurus import Thesaurus


@dataclass(frozen=True)
class Sign:
    measure: str
    score: float  # on the measure's own scale
    # 0 is the mean of random pairs, and 1 what one in 10,000 of them reaches. None for a clue,
    # which most pairs have none of, and for the published measure.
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


def signs(thesaurus: Thesaurus, term: str, other: str) -> list[Sign]:
    return [
        Sign(row["measure"], row["score"], row["scale"] and _strength(row["score"], *row["scale"]))
        for row in thesaurus.sql(_SCORES, {"term": term, "other": other})
    ]


def _strength(score: float, _low: float, mean: float, _deviation: float, high: float) -> float:
    return min(max((score - mean) / (high - mean), 0), 1) if high > mean else float(score > mean)
