"""Logistic regression that corrects a first guess: the fewer the examples, the less it changes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from thesaurus_etl.arrays import Floats

Signs = Mapping[str, Any]  # for each name, an array with a value for each example

STIFFNESS, MOST_STEPS = 10, 30
BLOCK_ROWS = 50_000


class Correction(NamedTuple):
    """Each sign has a weight, and another for its part above the mean, so its effect can bend."""

    means: Floats
    scales: Floats
    weights: Floats

    @classmethod
    def fit(cls, signs: Signs, labels: Any, guesses: Floats, counts: Any = 1) -> "Correction":
        """`guesses` are log odds. `counts` say how many cases each example stands for."""
        table = _table(signs.values())
        # A rare sign would be scaled up without limit, and so escape the pull towards 0.
        means, scales = table.mean(axis=0), np.maximum(table.std(axis=0), 0.1)
        design = _design(table, means, scales)
        pulls = STIFFNESS * np.r_[0.01, np.ones(design.shape[1] - 1)]

        def loss(weights: Floats) -> float:
            odds = guesses + design @ weights
            misfit = np.sum(counts * (np.logaddexp(0, odds) - labels * odds))
            return float(misfit + pulls @ weights**2 / 2)

        weights = np.zeros(design.shape[1])
        with threadpool_limits(1):  # or the sums would depend on the number of cores
            for _ in range(MOST_STEPS):  # Newton's method
                chances, before = expit(guesses + design @ weights), loss(weights)
                slope = design.T @ (counts * (chances - labels)) + pulls * weights
                weighed = design * np.sqrt(counts * chances * (1 - chances))[:, None]
                step = np.linalg.solve(weighed.T @ weighed + np.diag(pulls), slope)
                if slope @ step < 1e-3:
                    break
                while loss(weights - step) > before:
                    step /= 2
                weights -= step
        return cls(means, scales, weights)

    def odds(self, signs: Signs) -> Floats:
        """What to add to the guesses."""
        # In blocks, since a large vocabulary has millions of pairs.
        columns = [*signs.values()]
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
