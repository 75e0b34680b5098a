"""Gradient-boosted trees, as scripts/training/boosting.py fits them. A feature may be unknown."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from thesaurus.learning.correction import Features
from thesaurus_etl.arrays import Flags, Floats, Ints, compiled


class Trees(NamedTuple):
    """The arrays after `roots` have an item for each node."""

    names: NDArray[np.str_]  # of the features
    roots: Ints
    features: Ints  # -1 at a leaf
    values: Floats  # the highest that goes left, or a leaf's log odds
    rights: Ints  # the left child is the next node
    sends_unknown_left: Flags

    def probabilities(self, features: Features) -> Floats:
        """An unknown value is NaN. Every feature must be given."""
        table = np.column_stack([np.asarray(features[name], np.float32) for name in self.names])
        return np.asarray(expit(_log_odds(table, *self[1:])))


@cache
def shipped_trees(name: str) -> Trees:
    """Read a model that ships. Pass it to a stage as an argument, so that it sees a change."""
    with (files(__package__) / f"{name}.npz").open("rb") as file:
        return Trees(**np.load(file))


@cache
def shipped_vector(name: str) -> Floats:
    with (files(__package__) / f"{name}.npy").open("rb") as file:
        return np.asarray(np.load(file))


@compiled
def _log_odds(
    table: Floats, roots: Ints, features: Ints, values: Floats, rights: Ints, unknown_left: Flags
) -> Floats:
    odds = np.zeros(len(table))
    for row in range(len(table)):
        for node in roots:
            while features[node] >= 0:
                value = table[row, features[node]]
                goes_left = unknown_left[node] if np.isnan(value) else value <= values[node]
                node = node + 1 if goes_left else rights[node]
            odds[row] += values[node]
    return odds
