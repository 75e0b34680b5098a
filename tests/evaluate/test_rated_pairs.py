import numpy as np
import pytest
from scipy import stats

from thesaurus.evaluate.figures import Cutoffs
from thesaurus.evaluate.rated_pairs import RatedPairs, significance_mark


def figures(ratings, scores):
    gold = RatedPairs("gold", [("a", "b")] * len(ratings), np.array(ratings, float))
    return gold.figures(np.array(scores, float), Cutoffs())


def test_one_swap_among_five():
    result = figures([1, 2, 3, 4, 5], [10, 20, 30, 500, 40])
    assert result["spearman"] == pytest.approx(1 - 6 * 2 / (5 * 24))
    assert result["spearman_p"] == pytest.approx(0.0374, abs=1e-4)
    assert result["spearman_mark"] == "**"
    assert result["pearson"] == pytest.approx(540 / (10 * 181_000) ** 0.5)


def test_unknown_pairs_rank_below_negative_scores_and_take_the_lowest_in_pearson():
    result = figures([1, 2, 3, 4], [None, -5, -2, 1])
    assert result["coverage"] == 0.75
    assert result["spearman"] == pytest.approx(1)
    assert result["pearson"] == pytest.approx(np.corrcoef([1, 2, 3, 4], [-5, -5, -2, 1])[0, 1])


def test_ties_agree_with_scipy():
    ratings, scores = np.random.default_rng(0).integers(0, 4, (2, 40))
    result = figures(ratings, scores)
    assert (result["spearman"], result["spearman_p"]) == pytest.approx(
        tuple(stats.spearmanr(ratings, scores))
    )


def test_huge_scores_do_not_overflow():
    assert figures([0, 0, 1], [1, 2, 1e300])["pearson"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("ratings", "scores"),
    [([1, 2, 3], [7, 7, 7]), ([1, 2, 3], [None] * 3), ([2, 2, 2], [1, 2, 3]), ([1], [1])],
)
def test_degenerate_input_has_no_correlation(ratings, scores):
    defined = {name for name, value in figures(ratings, scores).items() if value is not None}
    assert defined == {"pairs", "coverage"}


def test_marks_are_the_papers():
    assert list(map(significance_mark, (0.001, 0.01, 0.05, 0.051))) == ["", "*", "**", "***"]
