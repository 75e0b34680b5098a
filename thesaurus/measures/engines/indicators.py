"""The engine for evidence that most pairs have none of."""

import numpy as np

from thesaurus.measures.measure import Measure
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Flags, Floats, Ints


class Indicators(Measure):
    """A pair of known terms scores as the higher of its two orders is listed, or else 0."""

    def __init__(self, listed: Pairs, is_known: Flags) -> None:
        self.pairs, self.is_known = Pairs.join(listed, listed.reversed()).distinct(), is_known

    def score(self, left: Ints, right: Ints) -> Floats:
        is_known = self.is_known[left] & self.is_known[right]
        return np.where(is_known, self.pairs.look_up(left, right), np.float32("nan"))

    def neighbours(self, k: int) -> Pairs:
        return self.pairs.where(
            (self.pairs.left != self.pairs.right) & (self.pairs.scores > 0)
        ).best(k)
