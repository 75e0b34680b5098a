"""NGD and PMI-IR: how much more often two terms share a text than their own counts would suggest.

The counts may be of a corpus's passages or of a search engine's hits.
"""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from thesaurus.measures.recipe import Recipe
from thesaurus_etl.arrays import Floats

TITLES = {"ngd": "normalised Google distance", "pmi-ir": "pointwise mutual information"}


class Association(Recipe, kw_only=True, frozen=True):
    formula: Literal["ngd", "pmi-ir"] = "ngd"
    # Both formulas reward rarity, so one chance meeting of two rare terms would beat all else.
    # A pair that shares this many texts keeps half its score; 0 leaves the formula as published.
    shrinkage: Annotated[float, Meta(ge=0, le=1000)] = 3

    def similarity(self, both: Floats, first: Floats, second: Floats, total: float) -> Floats:
        """Given how many of `total` texts have both terms, and each. It is 0 if none has both."""
        # Few pairs share a text, so their places are quicker to go by than a mask.
        scores, shared = np.zeros_like(both), np.unravel_index(np.flatnonzero(both > 0), both.shape)
        first, second = (np.broadcast_to(each, both.shape)[shared] for each in (first, second))
        rarer, commoner = np.minimum(first, second), np.maximum(first, second)
        # An engine's estimates, or counts from different days, may contradict each other.
        joint = np.minimum(both[shared], rarer)
        if self.formula == "pmi-ir":
            found = np.maximum(np.log(joint / rarer * (total / commoner)), 0)
        else:
            distance = np.log(commoner / joint) / np.maximum(np.log(total / rarer), 1e-6)
            found = np.exp(-2 * distance)
        scores[shared] = found * (joint / (joint + self.shrinkage))
        return scores
