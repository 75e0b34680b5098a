import numpy as np
import pytest
from scipy.sparse import csr_array

from thesaurus.query.expansion.nearness import Nearness, Vectors, Weighted, topicality

COMET, TAIL, INTERESTED, BUYER, UNSEEN = range(5)
COUNTS = csr_array(
    np.array([[2, 3, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 2, 3], [0, 0, 0, 0]], np.float32)
)


def test_topicality_is_the_root_of_the_smoothed_share_of_passages_that_repeat_a_term():
    assert topicality(COUNTS) ** 2 == pytest.approx([2.5 / 4, 0.5 / 4, 0.5 / 4, 2.5 / 4, 0.5 / 2])


def test_a_subject_steers_more_than_an_equally_rare_word_used_in_passing():
    query = Weighted(np.array([INTERESTED, COMET]), np.ones(2))
    nearness = Nearness(COUNTS)
    # Each is alike to one word of the query only, and to the same degree.
    tail, buyer = nearness.similarity(query, np.array([TAIL, BUYER]))
    assert tail / buyer == pytest.approx(5**0.5)
    near = nearness.of_all_terms(query)
    assert near[TAIL] > 10 * near[BUYER] > 0


def test_a_term_that_points_away_from_the_query_is_not_near():
    vectors = np.array([[1, 0], [-1, 1], [0, 1], [0, 1], [0, 0]], np.float32)
    nearness = Nearness(COUNTS, Vectors(vectors.shape, vectors.__getitem__))
    near = nearness.of_all_terms(Weighted(np.array([COMET]), np.ones(1)))
    assert np.flatnonzero(near).tolist() == [COMET]
