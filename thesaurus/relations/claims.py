"""A claim: some evidence's word that pairs of terms have a certain type of relation."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from etl.arrays import Flags, Ints
from thesaurus.evidence import Evidence
from thesaurus.measures.measure import Pairs
from thesaurus.relations.draft import Links, Type
from thesaurus.store.stages import matrix_result


class Claim(NamedTuple):
    """It stands for those of its pairs that the published measure finds close enough."""

    reason: str  # as `explain` gives it
    type: Type
    left: Ints
    right: Ints
    confidence: float
    # How high `right` must rank among the candidates of `left`; for synonyms, both ways round.
    within: float = np.inf

    def where(self, chosen: Flags) -> "Claim":
        return self._replace(left=self.left[chosen], right=self.right[chosen])


def confirmed(evidence: Evidence, claims: Sequence[Claim], pairs: Pairs) -> Links:
    """The links that these claims make among the candidates, the surest claim's for each pair."""
    ranks, found = pairs.ranks(), []
    claims = sorted(claims, key=lambda claim: claim.confidence)
    for number, claim in enumerate(claims):
        rank = ranks.look_up(claim.left, claim.right, np.nan)
        if claim.type == Type.SYNONYM:
            rank = np.fmax(rank, ranks.look_up(claim.right, claim.left, np.nan))
        left, right = claim.where(rank <= claim.within)[2:4]
        found.append(Pairs(left, right, np.full(len(left), number, np.float32)))
    chosen = Pairs.join(pairs.where(slice(0)), *found).distinct()
    _keep_reasons(evidence, chosen, [claim.reason for claim in claims])

    numbers, scores = chosen.scores.astype(int), pairs.look_up(chosen.left, chosen.right)
    types = np.array([claim.type for claim in claims], np.int32)[numbers]
    # Between equal claims, the closer pair is the surer.
    confidences = np.array([claim.confidence for claim in claims], np.float32)[numbers]
    return Links(chosen.left, chosen.right, types, scores, confidences + np.tanh(scores) / 100)


def _keep_reasons(evidence: Evidence, chosen: Pairs, reasons: list[str]) -> None:
    content = hashlib.sha256(b"".join(column.tobytes() for column in chosen)).hexdigest()
    matrix = chosen.matrix(evidence.lexicon.size)
    evidence.stages.run("reasons", "", (content, reasons), lambda: matrix_result(matrix, reasons=reasons))
