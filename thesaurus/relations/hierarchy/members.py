"""Compares a term with the other members that a class is known to have.

The dwarfs of a corpus are mostly stars, so a galaxy that is called one is not among them.
"""

import numpy as np

from thesaurus.model.matrices import cells
from thesaurus_etl.arrays import Floats, Ints, Sparse

FEATURES = ("likeness", "likeness to class", "coherence")
LEAST_WEIGHT = 1e-3


class Members:
    def __init__(self, links: Sparse, vectors: Floats | None) -> None:
        """`links` weighs members by classes. `vectors` have length 1."""
        self._links, self._vectors, self._weights = links, vectors, links.sum(axis=0)
        self._by_class = links.T.tocsr()

    def features(self, left: Ints, right: Ints) -> dict[str, Floats]:
        """Each pair's own member is left out of its class."""
        if (vectors := self._vectors) is None:
            return dict.fromkeys(FEATURES, np.full(len(left), np.nan))
        own = cells(self._links, left, right).astype(np.float32)
        classes, places = np.unique(right, return_inverse=True)
        centres = (self._by_class[classes] @ vectors)[places] - own[:, None] * vectors[left]
        weights = self._weights[right] - own
        lengths = np.where(weights > LEAST_WEIGHT, np.linalg.norm(centres, axis=1) + 1e-6, np.nan)
        cosines = (np.einsum("ij,ij->i", centres, vectors[end]) / lengths for end in (left, right))
        return dict(zip(FEATURES, [*cosines, lengths / weights.clip(LEAST_WEIGHT)], strict=True))
