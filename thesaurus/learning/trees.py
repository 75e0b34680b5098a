"""Gradient-boosted trees, as scripts/training/boosting.py fits them. A feature may be unknown."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from thesaurus.learning.correction import Features
from thesaurus_etl.arrays import Flags, Floats, Ints, compiled

BLOCK_ROWS = 2048  # whose features stay in the processor's cache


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
        table = np.array([features[name] for name in self.names], np.float32)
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
    """Divide a block of rows at each node in turn, which has no branches to mispredict."""
    odds, firsts = np.zeros(table.shape[1]), np.append(roots, len(features))
    starts, ends = np.zeros((2, len(features)), np.int64)
    rows, others = np.empty((2, BLOCK_ROWS), np.uint32)
    for first in range(0, len(odds), BLOCK_ROWS):
        count = min(BLOCK_ROWS, len(odds) - first)
        rows[:count] = np.arange(first, first + count)
        for tree, root in enumerate(roots):
            starts[root], ends[root] = 0, count
            for node in range(root, firsts[tree + 1]):
                own, value = rows[starts[node] : ends[node]], values[node]
                if features[node] < 0:
                    for row in own:
                        odds[row] += value
                    continue
                column, takes_unknown = table[features[node]], unknown_left[node]
                left = right = np.uint64(0)
                for row in own:
                    goes_left = (column[row] <= value) | (np.isnan(column[row]) & takes_unknown)
                    own[left] = others[right] = row
                    left, right = left + np.uint64(goes_left), right + np.uint64(not goes_left)
                for place in range(right):
                    own[left + np.uint64(place)] = others[place]
                middle = starts[node] + np.int64(left)
                starts[node + 1], ends[node + 1] = starts[node], middle
                starts[rights[node]], ends[rights[node]] = middle, ends[node]
    return odds
