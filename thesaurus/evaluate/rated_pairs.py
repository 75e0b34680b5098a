"""Correlation with people's ratings of pairs."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from thesaurus.evaluate.figures import Cutoffs, Figures, Scores, coverage, unknown_last

MARKS = "No mark: p ≤ 0.001; * p ≤ 0.01; ** p ≤ 0.05; *** p > 0.05 (not significant)."
FEWEST_PAIRS = 3  # any two points lie on a line


@dataclass(frozen=True, eq=False)
class RatedPairs:
    name: str
    pairs: list[tuple[str, str]]
    ratings: Scores

    def figures(self, scores: Scores, cutoffs: Cutoffs) -> Figures:
        ranks = stats.rankdata(unknown_last(scores))
        # Leaving unknown pairs out would reward a measure for avoiding the hard ones.
        floored = np.where(np.isnan(scores), np.fmin.reduce(scores), scores)
        return {
            "pairs": len(self.pairs),
            "coverage": coverage(scores),
            **_correlation("pearson", floored, self.ratings),
            **_correlation("spearman", ranks, stats.rankdata(self.ratings)),
        }


def significance_mark(p: float) -> str:
    """Mark a p-value as the paper does. Against custom, more stars mean less significance."""
    return "*" * sum(p > level for level in (0.001, 0.01, 0.05))


def _correlation(name: str, scores: Scores, ratings: Scores) -> Figures:
    keys = (name, f"{name}_p", f"{name}_mark")
    if len(scores) < FEWEST_PAIRS or not (_varies(scores) and _varies(ratings)):
        return dict.fromkeys(keys)
    result = stats.pearsonr(scores, ratings)
    r, p = float(result.statistic), float(result.pvalue)
    return dict(zip(keys, (r, p, significance_mark(p)), strict=True))


def _varies(values: Scores) -> bool:
    return bool(values.min() < values.max())
