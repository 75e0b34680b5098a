"""A claim: some evidence's word that pairs of terms have a certain type of relation."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.evidence import Evidence
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.store.stages import matrix_result
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes


class Claim(NamedTuple):
    """It stands for those of its pairs that the published measure finds close enough."""

    reason: str  # as `explain` gives it
    type: Type
    left: Ints
    right: Ints
    confidence: float | Floats
    within: float = np.inf  # how high each term must rank among the other's candidates

    def where(self, chosen: Flags) -> "Claim":
        left, right = self.left[chosen], self.right[chosen]
        confidence = np.broadcast_to(self.confidence, len(chosen))[chosen]
        return self._replace(left=left, right=right, confidence=confidence)


def confirmed(evidence: Evidence, claims: Sequence[Claim], pairs: Pairs) -> Links:
    """The links that these claims make among the candidates: for each pair, the first claim's."""
    ranks, size = pairs.ranks(), sum(len(claim.left) for claim in claims)
    numbers = np.repeat(np.arange(len(claims)), [len(claim.left) for claim in claims])
    left, right, confidences = np.empty(size, int), np.empty(size, int), np.empty(size, np.float32)
    for number, claim in enumerate(claims):
        own = numbers == number
        left[own], right[own], confidences[own] = claim.left, claim.right, claim.confidence
    rank = np.maximum(ranks.look_up(left, right, np.nan), ranks.look_up(right, left, 0))
    kept = np.flatnonzero(rank <= np.array([claim.within for claim in claims])[numbers])
    kept = kept[np.unique(pair_codes(left[kept], right[kept]), return_index=True)[1]]
    left, right, numbers = left[kept], right[kept], numbers[kept]
    _keep_reasons(
        evidence, Pairs(left, right, numbers.astype(np.float32)), [c.reason for c in claims]
    )

    scores, types = pairs.look_up(left, right), np.array([claim.type for claim in claims], np.int32)
    # Between equal claims, the closer pair is the surer.
    return Links(left, right, scores, types[numbers], confidences[kept] + np.tanh(scores) / 100)


def _keep_reasons(evidence: Evidence, chosen: Pairs, reasons: list[str]) -> None:
    content = hashlib.sha256(b"".join(column.tobytes() for column in chosen)).hexdigest()
    matrix = chosen.matrix(evidence.lexicon.size)
    evidence.stages.run(
        "reasons", "", (content, reasons), lambda: matrix_result(matrix, reasons=reasons)
    )
