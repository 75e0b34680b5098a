import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from thesaurus.evaluate import graph, relation_types
from thesaurus.evaluate.typed_pairs import TypedPairs

GOLD = TypedPairs(
    "gold", [("cat", "x")] * 4 + [("oak", "x")] * 4, ["coord", "coord", "hyper", "random"] * 2
)


@pytest.mark.parametrize("scale", [1, 1e300])
def test_best_scores_are_standardised_within_each_target(scale):
    scores = np.array([0, 30, 20, 10, 5, 5, 5, np.nan]) * scale
    distributions = relation_types.score_distributions(GOLD, scores)
    assert np.array(distributions) == pytest.approx(np.array([[1], [0], [-1]]))


def test_only_related_pairs_are_counted_and_ties_are_shared():
    scores = np.array([1.0, 0, 1, 0, 0, 0, 0, 1])
    assert relation_types.correct_by_type(GOLD, scores, 25).tolist() == [0.5, 0.5]


def test_fit_to_the_golds_shares():
    fit = relation_types.fit_to_gold(GOLD, np.array([10.0, 20]))
    assert fit == pytest.approx(
        (100 / 20 + 100 / 10, 1, stats.chisquare([10, 20], [20, 10]).pvalue)
    )
    assert relation_types.fit_to_gold(GOLD, np.zeros(2)) is None


def test_independence_passes_over_empty_rows_and_columns():
    expected = stats.chi2_contingency([[10, 20], [30, 5]], correction=False)
    found = relation_types.independence(np.array([[10.0, 0, 20], [0, 0, 0], [30, 0, 5]]))
    assert found == pytest.approx((expected.statistic, 1, expected.pvalue))
    assert relation_types.independence(np.array([[1.0, 2]])) is None
    assert relation_types.independence(np.zeros((2, 2))) is None


def test_distances_are_symmetric():
    distances = relation_types.distances(np.array([[10.0, 0, 5], [30, 0, 5]]))
    assert distances.tolist() == [[0, 20], [20, 0]]


def test_alike_measures_are_linked_and_laid_out_together():
    counts = np.array([[90.0, 10], [10, 90], [91, 9], [11, 89], [92, 8], [12, 88]])
    links = graph.nearest_links(relation_types.distances(counts))
    alike = np.add.outer(range(6), range(6)) % 2 == 0
    assert (links == alike & ~np.eye(6, dtype=bool)).all()
    places = graph.fruchterman_reingold(links)
    assert cdist(places, places)[alike].max() < cdist(places, places)[~alike].min()


def test_nodes_in_one_place_are_spread_to_different_cells():
    assert len(np.unique(graph.spread(np.zeros((9, 2)), columns=3, rows=4), axis=0)) == 9
