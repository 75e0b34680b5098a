"""Which relation types a measure favours, and which measures favour the same ones."""

from typing import NamedTuple

import numpy as np
from scipy import stats

from thesaurus.evaluate.figures import Scores
from thesaurus.evaluate.typed_pairs import TypedPairs


class ChiSquared(NamedTuple):
    statistic: float
    degrees_of_freedom: int
    p: float


def score_distributions(gold: TypedPairs, scores: Scores) -> list[Scores]:
    """Find every target's best score of each type, standardised within the target.

    This is Baroni and Lenci's method. Unknown pairs take no part, nor does a target whose best
    scores are all equal.
    """
    best = np.full((len(gold.target_sizes), len(gold.types)), np.nan)
    np.fmax.at(best, (gold.target_of, gold.type_of), scores)
    best = best[np.fmin.reduce(best, axis=1) < np.fmax.reduce(best, axis=1)]
    best /= np.fmax.reduce(np.abs(best), axis=1, keepdims=True)  # or huge scores overflow below
    best -= np.nanmean(best, axis=1, keepdims=True)
    best /= np.nanstd(best, axis=1, ddof=1, keepdims=True)
    return [column[~np.isnan(column)] for column in best.T]


def correct_by_type(gold: TypedPairs, scores: Scores, percent: int) -> Scores:
    """Count the related pairs of each type among the top `percent`."""
    return gold.extracted(scores, [percent])[0, :-1].round(9)


def fit_to_gold(gold: TypedPairs, counts: Scores) -> ChiSquared | None:
    """Test whether these counts by type could be a random draw from the gold's related pairs."""
    sizes = gold.type_sizes[:-1]
    return _chi_squared(counts, counts.sum() * sizes / sizes.sum(), len(sizes) - 1)


def independence(counts: Scores) -> ChiSquared | None:
    """Test whether all these measures, one a row, could favour the same types."""
    counts = counts[np.ix_(counts.any(axis=1), counts.any(axis=0))]
    if not counts.size:
        return None
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return _chi_squared(counts, expected, (counts.shape[0] - 1) * (counts.shape[1] - 1))


def _chi_squared(observed: Scores, expected: Scores, freedom: int) -> ChiSquared | None:
    if not freedom or not observed.any():
        return None
    statistic = float(((observed - expected) ** 2 / expected).sum())
    return ChiSquared(statistic, freedom, float(stats.chi2.sf(statistic, freedom)))


def distances(counts: Scores) -> Scores:
    """Compute the χ² distance between every two measures' counts by type.

    The slides divide by one measure's count. The mean of the two makes the distance symmetric.
    """
    first, second = counts[:, None], counts[None, :]
    mean = (first + second) / 2
    return np.asarray(((first - second) ** 2 / np.where(mean, mean, 1)).sum(axis=2))
