"""A logistic model that corrects prior log odds. The fewer the examples, the less it changes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from thesaurus.learning.logistic import Objective, minimise
from thesaurus_etl.arrays import Floats

Features = Mapping[str, Any]  # for each name, an array with a value for each example

L2_STRENGTH = 10
BLOCK_ROWS = 50_000


def rows_of(features: Features, chosen: Any) -> dict[str, Any]:
    return {name: values[chosen] for name, values in features.items()}


def columns_of(examples: Sequence[Mapping[str, float]]) -> dict[str, Floats]:
    """Make a table of the features of one example or more."""
    return {name: np.array([each[name] for each in examples], float) for name in examples[0]}


class Correction(NamedTuple):
    """Each feature has a weight, and another for its part above the mean, so that it can bend."""

    means: Floats
    scales: Floats
    weights: Floats

    @classmethod
    def fit(cls, features: Features, labels: Any, priors: Floats, counts: Any = 1) -> "Correction":
        """`priors` are log odds. `counts` say how many cases each example stands for."""
        table = _table(features.values())
        # A rare feature would be scaled up without limit, and so escape the penalty.
        means, scales = table.mean(axis=0), np.maximum(table.std(axis=0), 0.1)
        design = _design(table, means, scales)
        objective = Objective(lambda at: priors + design @ at, lambda _: design, labels, counts)
        l2_strengths = L2_STRENGTH * np.r_[0.01, np.ones(design.shape[1] - 1)]
        return cls(means, scales, minimise([objective], np.zeros(design.shape[1]), l2_strengths))

    def odds(self, features: Features) -> Floats:
        """Return what to add to the priors."""
        # In blocks, since a large vocabulary has millions of pairs.
        columns = [*features.values()]
        odds = np.empty(len(columns[0]))
        for start in range(0, len(odds), BLOCK_ROWS):
            rows = slice(start, start + BLOCK_ROWS)
            design = _design(_table(each[rows] for each in columns), self.means, self.scales)
            odds[rows] = np.einsum("ij,j->i", design, self.weights)
        return odds


def _table(columns: Iterable[Any]) -> Floats:
    return np.array([*columns], float).T


def _design(table: Floats, means: Floats, scales: Floats) -> Floats:
    standard = (table - means) / scales
    return np.hstack([np.ones((len(table), 1)), standard, standard.clip(0)])
