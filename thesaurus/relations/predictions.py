"""Predictions that pairs of terms have a type of relation, and the links that they make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes


class Prediction(NamedTuple):
    """It holds for those of its pairs that the published measure finds close enough."""

    reason: str  # as `explain` gives it
    type: Type
    left: Ints
    right: Ints
    confidence: float | Floats
    within: float = np.inf  # how high each term must rank among the other's candidates

    def where(self, chosen: Flags) -> "Prediction":
        left, right = self.left[chosen], self.right[chosen]
        confidence = np.broadcast_to(self.confidence, len(chosen))[chosen]
        return self._replace(left=left, right=right, confidence=confidence)


def confirmed(predictions: Sequence[Prediction], candidates: Pairs) -> tuple[Links, Ints]:
    """Link each pair as its first prediction says. Also return which prediction that was."""
    numbers = np.repeat(np.arange(len(predictions)), [len(each.left) for each in predictions])
    left, right = np.empty((2, len(numbers)), int)
    confidences, ranks = np.empty(len(numbers), np.float32), candidates.ranks()
    for number, each in enumerate(predictions):
        own = numbers == number
        left[own], right[own], confidences[own] = each.left, each.right, each.confidence
    rank = np.maximum(ranks.look_up(left, right, np.nan), ranks.look_up(right, left, 0))
    close = np.flatnonzero(rank <= np.array([each.within for each in predictions])[numbers])
    first = close[np.unique(pair_codes(left[close], right[close]), return_index=True)[1]]
    left, right, numbers = left[first], right[first], numbers[first]

    scores = candidates.look_up(left, right)
    types = np.array([each.type for each in predictions], np.int32)[numbers]
    # Between equal predictions, the closer pair is the surer.
    return Links(left, right, scores, types, confidences[first] + np.tanh(scores) / 100), numbers


def store_reasons(links: Links, numbers: Ints, reasons: list[str], size: int) -> Result:
    """Store each link's place in the list of reasons, for `explain`."""
    places = Pairs(links.left, links.right, numbers.astype(np.float32))
    return matrix_result(places.matrix(size), reasons=reasons)
