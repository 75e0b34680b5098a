import numpy as np
import pytest
from scipy.sparse import csr_array

from thesaurus.runtime import packing


def counts(seed):
    chance = np.random.default_rng(seed)
    cells = chance.choice([0, 0, 0, 1, 2, 127, 128, 16_384, 2**40], (30, 400)).astype(np.float32)
    cells[chance.random(30) < 0.3], cells[:, 5:300] = 0, 0
    return csr_array(cells)


@pytest.mark.parametrize("seed", range(10))
def test_counts_come_back_exactly(seed, monkeypatch):
    monkeypatch.setattr(packing, "CELLS_AT_ONCE", 100)
    matrix = counts(seed)
    assert packing.are_counts(matrix) and not packing.are_counts(matrix / 2)
    unpacked = csr_array(packing.unpack_counts([*packing.pack_counts(matrix)]), matrix.shape)
    assert np.array_equal(unpacked.toarray(), matrix.toarray())


def test_sql_unpacks_counts_alike(built):
    matrix = counts(0)
    for row, packed in zip(matrix.toarray(), packing.pack_counts(matrix), strict=True):
        (found,) = built.sql("SELECT * FROM thesaurus_store.unpacked(%(row)s)", {"row": packed})
        assert (found["columns"] or []) == np.flatnonzero(row).tolist()
        assert (found["cells"] or []) == pytest.approx(row[row > 0])


def test_vectors_come_back_as_they_are_rounded_and_keep_their_cosines():
    vectors = np.random.default_rng(0).normal(size=(1200, 300)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors[7] = 0
    unpacked = packing.unpack_vectors([*packing.pack_vectors(vectors)])
    assert np.array_equal(unpacked, packing.rounded(vectors))
    assert abs(unpacked @ unpacked.T - vectors @ vectors.T).max() < 0.005
