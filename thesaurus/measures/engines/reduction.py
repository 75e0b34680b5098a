"""Truncated singular value decomposition, by randomised subspace iteration."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from thesaurus.measures.engines.sparse import TILE, empty_tile, parts, tile_overlaps
from thesaurus.runtime.spool import Spool
from thesaurus.runtime.workers import Workers, one_thread, slices
from thesaurus_etl.arrays import Floats, Sparse
from thesaurus_etl.hashing import hashes, mixed
from thesaurus_etl.progress import track

ITERATIONS = 3


def projection(
    blocks: Iterable[Sparse],
    columns: Sequence[str],
    dimensions: int,
    power: float,
    workers: Workers,
) -> Floats:
    """Find what to multiply rows by to get U·S^power, with at most that many dimensions.

    The matrix comes as `blocks` of rows, and only one of them is in memory at a time.
    The last axes found depend on the random start. Drawing it from the names of the `columns`
    keeps them, and so most neighbours, from changing whenever a few documents do.
    """
    spool = Spool()
    stored = [(spool.store(block), spool.store(block.T.tocsr())) for block in blocks]
    rank = TILE * (dimensions // TILE + 1)
    noise = mixed(np.add.outer(hashes(columns), np.arange(rank, dtype=np.uint64))).view(np.int64)
    basis: Floats = (noise / 2.0**63).astype(np.float32)
    del noise
    with one_thread():
        for _ in track(range(ITERATIONS), "SVD", ITERATIONS):
            start, basis = basis, np.zeros_like(basis)
            for block, transposed in stored:
                rows = multiply(block.read(), start, workers)
                basis += multiply(transposed.read(), rows, workers)
            axes, lengths = principal_axes(basis)
            basis = basis @ (axes / lengths)
        rows = np.vstack([multiply(block.read(), basis, workers) for block, _ in stored])
        axes, lengths = principal_axes(rows)
        return basis @ (axes * lengths ** (power - 1))[:, :dimensions]


def principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    """Find the right singular vectors and values, largest first, less any rounding noise."""
    gram = np.zeros((vectors.shape[1],) * 2)
    for rows in slices(len(vectors), 10_000):
        part = vectors[rows].astype(float)
        gram += part.T @ part
    squares, axes = np.linalg.eigh(gram)
    real = np.flatnonzero(squares > 1e-11 * squares.max(initial=0))[::-1]
    return axes[:, real].astype(np.float32), np.sqrt(squares[real]).astype(np.float32)


def multiply(matrix: Sparse, dense: Floats, workers: Workers) -> Floats:
    def by_tile(columns: slice) -> Floats:
        tile, width = empty_tile(len(dense)), columns.stop - columns.start
        tile[:, :width] = dense[:, columns]
        return tile_overlaps(*parts(matrix), tile, False)[:, :width]

    return side_by_side(by_tile, (matrix.shape[0], dense.shape[1]), workers)


def side_by_side(
    by_tile: Callable[[slice], Floats], shape: tuple[int, int], workers: Workers
) -> Floats:
    """Make a matrix from a function that gives some of its columns."""
    matrix = np.empty(shape, np.float32)

    def fill(columns: slice) -> None:
        matrix[:, columns] = by_tile(columns)

    # Each tile needs all the input and only a few operations a cell, so a cluster gains nothing.
    list(workers.local.map(fill, slices(shape[1], TILE)))
    return matrix
