"""Every engine's search must agree with its scores, and its scores with the formulas."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from thesaurus.measures.engines import sparse
from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.engines.reduction import multiply, projection
from thesaurus.measures.engines.sparse import METRICS, SparseRows
from thesaurus.measures.random import HashedPairs
from thesaurus.model.lexicon import Terms
from thesaurus.runtime.workers import Workers

seeded = settings(derandomize=True, deadline=None, max_examples=15, database=None)
cases = given(st.integers(0, 999), st.sampled_from([1, 2, 7, 64, 65, 300]), st.integers(1, 12))


def random_rows(seed, size):
    """Rows of very different fullness, with empty ones and copies among them."""
    chance = np.random.default_rng(seed)
    rows = chance.gamma(2, size=(size, 40)) * (
        chance.random((size, 40)) < chance.random((size, 1)) ** 3
    )
    rows[chance.integers(size, size=size // 5)] = rows[chance.integers(size, size=size // 5)]
    return rows.astype(np.float32)


@pytest.mark.parametrize(("metric", "advantage"), list(product(METRICS, [0, 1e9])))
@seeded
@cases
def test_sparse_rows_by_index_and_by_tile(check_engine, metric, advantage, seed, size, k):
    rows = random_rows(seed, size)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse, "TILE_ADVANTAGE", advantage)
        scores = check_engine(
            lambda workers: SparseRows(csr_array(rows), METRICS[metric], workers), size, k
        )
    low, high = (each(rows[:, None], rows).sum(axis=2) for each in (np.minimum, np.maximum))
    expected = {
        "cosine": 1 - cdist(rows, rows, "cosine"),
        "jaccard": low / np.maximum(high, 1e-9),
        "euclidean": 1 / (1 + cdist(rows, rows)),
        "manhattan": 1 / (1 + cdist(rows, rows, "cityblock")),
    }[metric]
    is_known = np.outer(rows.any(axis=1), rows.any(axis=1))
    np.testing.assert_allclose(scores, np.where(is_known, expected, np.nan), atol=1e-4)


@seeded
@cases
def test_dense_rows(check_engine, seed, size, k):
    rows = random_rows(seed, size) * np.random.default_rng(seed).choice([-1, 1], (size, 40))
    scores = check_engine(lambda workers: DenseRows(rows, workers), size, k)
    np.testing.assert_allclose(scores, 1 - cdist(rows, rows, "cosine"), atol=1e-5)


@seeded
@cases
def test_random_scores(check_engine, seed, size, k):
    keys = [f"{seed} {number}" for number in range(size)]
    terms = Terms(keys, keys, np.arange(size))
    check_engine(lambda workers: HashedPairs(workers, terms), size, k, identity_is_best=False)


@pytest.mark.parametrize(("shape", "dimensions"), [((300, 200), 10), ((20, 9), 50), ((5, 90), 3)])
def test_the_svd_is_that_of_numpy(shape, dimensions):
    chance = np.random.default_rng(0)
    fading = 0.93 ** np.arange(shape[1])
    dense = (chance.random(shape) * (chance.random(shape) < 0.3) * fading).astype(np.float32)
    matrix = csr_array(dense)
    vectors, again = (
        multiply(
            matrix,
            projection([matrix], [*map(str, range(shape[1]))], dimensions, 0.5, workers),
            workers,
        )
        for workers in (Workers(1), Workers(3))
    )
    left, values, _ = np.linalg.svd(dense, full_matrices=False)
    expected = (left * values**0.5)[:, :dimensions]
    np.testing.assert_allclose(vectors @ vectors.T, expected @ expected.T, atol=1e-3)
    np.testing.assert_array_equal(vectors, again)


@pytest.mark.parametrize("shape", [(3, 4), (3, 0)])
def test_the_svd_of_nothing_knows_no_term(shape):
    matrix, workers = csr_array(shape, dtype=np.float32), Workers(1)
    rows = DenseRows(
        multiply(matrix, projection([matrix], "abcd"[: shape[1]], 5, 0.5, workers), workers),
        workers,
    )
    assert np.isnan(rows.score(np.array([0]), np.array([1]))).all()
    assert not len(rows.neighbours(2).left)
