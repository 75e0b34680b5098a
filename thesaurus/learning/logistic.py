"""Logistic regression by Newton's method, with an L2 penalty that pulls towards a first guess."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from thesaurus.runtime.workers import one_thread
from thesaurus_etl.arrays import Floats

MOST_STEPS = 100


class Objective(NamedTuple):
    """A model on one training set. Both functions take the model's parameters."""

    log_odds: Callable[[Floats], Floats]
    jacobian: Callable[[Floats], Floats]  # of the log odds: examples by parameters
    labels: Any  # from 0 to 1, unless `is_rated`
    counts: Any = 1  # how many cases each example stands for; one number if `is_rated`
    is_rated: bool = False  # the labels are a straight line in the log odds, plus normal noise

    def loss(self, parameters: Floats) -> float:
        """Return the negative log-likelihood."""
        odds = self.log_odds(parameters)
        if self.is_rated:
            return float(self.counts * len(odds) / 2 * np.log(_line(odds, self.labels)[2]))
        return float(np.sum(self.counts * (np.logaddexp(0, odds) - self.labels * odds)))

    def derivatives(self, parameters: Floats) -> tuple[Floats, Floats]:
        """Return the loss's gradient, and its Hessian as Gauss and Newton approximate it."""
        odds, jacobian = self.log_odds(parameters), self.jacobian(parameters)
        if self.is_rated:
            slope, residuals, variance = _line(odds, self.labels)
            # The line is fitted afresh, so shifting or scaling all the log odds changes nothing.
            line = np.c_[np.ones(len(odds)), odds]
            jacobian = jacobian - line @ np.linalg.lstsq(line, jacobian, rcond=None)[0]
            errors = self.counts * slope * residuals / variance
            curvatures = np.full(len(odds), self.counts * slope**2 / variance)
        else:
            probabilities = expit(odds)
            errors = self.counts * (probabilities - self.labels)
            curvatures = self.counts * probabilities * (1 - probabilities)
        weighted = jacobian * np.sqrt(curvatures)[:, None]
        return jacobian.T @ errors, weighted.T @ weighted


def minimise(objectives: Sequence[Objective], start: Floats, l2_strengths: Floats) -> Floats:
    """Find the parameters with the least loss. The fewer the examples, the nearer to `start`."""

    def loss(at: Floats) -> float:
        return float(
            sum(each.loss(at) for each in objectives) + l2_strengths @ (at - start) ** 2 / 2
        )

    at = start
    with one_thread():
        for _ in range(MOST_STEPS):
            gradient, hessian = l2_strengths * (at - start), np.diag(l2_strengths)
            for slope, curvature in (each.derivatives(at) for each in objectives):
                gradient, hessian = gradient + slope, hessian + curvature
            step, before = np.linalg.solve(hessian, gradient), loss(at)
            if not gradient @ step >= 1e-3:
                break
            while not loss(at - step) <= before:  # which also catches an overflow
                step /= 2
            at = at - step
    return at


def _line(odds: Floats, ratings: Floats) -> tuple[float, Floats, float]:
    """Regress the ratings on the log odds. Return the slope, the residuals and their variance."""
    odds, ratings = odds - odds.mean(), ratings - ratings.mean()
    slope = odds @ ratings / max(odds @ odds, 1e-9)
    residuals = slope * odds - ratings
    return slope, residuals, max(residuals @ residuals / len(odds), 1e-9)
