"""A small network that tells from two labels' embeddings whether one is a class of the other."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from thesaurus.runtime.workers import Workers, slices
from thesaurus_etl.arrays import Floats

BLOCK_ROWS = 1000


class ClassEncoder(NamedTuple):
    """scripts/training/classes.py fits it. Both outputs read the input and the hidden layer."""

    hidden: Floats
    biases: Floats
    as_member: Floats
    as_class: Floats

    def layer(self, embeddings: Floats) -> Floats:
        return np.hstack([embeddings, (embeddings @ self.hidden + self.biases).clip(0)])

    def encode(self, embeddings: Floats, workers: Workers) -> tuple[Floats, Floats]:
        """Give each label a vector as a member and one as a class. Their product scores a link."""

        def of_block(rows: slice) -> tuple[Floats, Floats]:
            layer = self.layer(embeddings[rows])
            return layer @ self.as_member, layer @ self.as_class

        found = workers.local.map(of_block, slices(len(embeddings), BLOCK_ROWS))
        as_member, as_class = map(np.vstack, zip(*found, strict=True))
        return as_member, as_class


@cache
def shipped_class_encoder() -> ClassEncoder:
    with (files(__package__) / "classes.npz").open("rb") as file:
        return ClassEncoder(**{name: each.astype("f4") for name, each in np.load(file).items()})
