"""Predictions that pairs of terms have a type of relation, and the links that they make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes

BY_LANGUAGE_MODEL = "A language model says so."


class Prediction(NamedTuple):
    """Pairs that have a type for one reason. One end may lie beyond the vocabulary."""

    reason: str  # as `explain` gives it
    type: Type
    left: Ints
    right: Ints
    confidence: float | Floats

    @property
    def links(self) -> Links:
        """The pairs, scored by their confidence."""
        confidences = np.broadcast_to(np.float32(self.confidence), len(self.left))
        return Links.typed(self.type, Pairs(self.left, self.right, confidences), confidences)

    def where(self, chosen: Flags) -> "Prediction":
        left, right = self.left[chosen], self.right[chosen]
        confidence = np.broadcast_to(self.confidence, len(chosen))[chosen]
        return self._replace(left=left, right=right, confidence=confidence)


def predicted_links(
    predictions: Sequence[Prediction], candidates: Pairs, size: int
) -> tuple[Links, Ints]:
    """Link each pair as its first prediction says. Also return which prediction that was.

    A pair within the vocabulary, which has this `size`, must be among the scored `candidates`.
    """
    numbers = np.repeat(np.arange(len(predictions)), [len(each.left) for each in predictions])
    left, right = np.empty((2, len(numbers)), int)
    confidences = np.empty(len(numbers), np.float32)
    for number, each in enumerate(predictions):
        own = numbers == number
        left[own], right[own], confidences[own] = each.left, each.right, each.confidence
    is_inner = np.maximum(left, right) < size
    scores = np.where(is_inner, candidates.look_up(left, right, np.nan), confidences)
    types = np.array([each.type for each in predictions], np.int32)[numbers]
    links = Links(left, right, scores, types, confidences)
    known = np.flatnonzero(~np.isnan(scores))
    codes = len(Type) * pair_codes(left, right) + types * links.is_likely
    first = known[np.unique(codes[known], return_index=True)[1]]
    # Between equal predictions, the closer pair is the surer.
    links = links.replace(confidences=confidences + np.tanh(scores) / 100 * ~links.is_likely)
    return links.where(first), numbers[first]


def store_reasons(links: Links, numbers: Ints, reasons: list[str], size: int) -> Result:
    """Store each link's place in the list of reasons, for `explain`."""
    places = Pairs(links.left, links.right, numbers.astype(np.float32))
    places = places.where(~links.is_likely)
    return matrix_result(places.matrix(size), reasons=reasons)


def reasons_for_parents(
    predictions: Sequence[Prediction], keys: Sequence[str]
) -> dict[tuple[str, str], str]:
    """Give each likely parent's first reason, by the keys of its pair."""
    return {
        (keys[child], keys[parent]): each.reason
        for each in reversed(predictions)
        if each.type == Type.LIKELY_BROADER
        for child, parent in zip(each.left.tolist(), each.right.tolist(), strict=True)
    }
