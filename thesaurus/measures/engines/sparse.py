"""The engine for sparse rows with no negative cell: cosine, Jaccard, Euclidean and Manhattan."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus.measures.engines.nearest import BlockScorer, search
from thesaurus.measures.measure import Pairwise
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers
from thesaurus_etl.arrays import Floats, Ints, Sparse, compiled, narrowed

TILE = 64  # rows that are made dense at a time; their sums fit the processor's registers
TILE_ADVANTAGE = 16  # how many of a tile's products cost as much as one through the index


class Metric(NamedTuple):
    """A similarity, from the overlap of two rows and the overlap of each with itself.

    The overlap is the sum of their cells' products, or of their cells' minima.
    """

    by_minimum: bool
    similarity: Callable[[Floats, Floats, Floats], Floats]


MetricName = Literal["cosine", "jaccard", "euclidean", "manhattan"]
METRICS: dict[MetricName, Metric] = {
    "cosine": Metric(False, lambda both, a, b: both * a**-0.5 * b**-0.5),
    "jaccard": Metric(True, lambda both, a, b: both / (a + b - both)),
    "euclidean": Metric(False, lambda both, a, b: 1 / (1 + np.sqrt(np.abs(a + b - 2 * both)))),
    "manhattan": Metric(True, lambda both, a, b: 1 / (1 + np.abs(a + b - 2 * both))),
}


class SparseRows(Pairwise):
    def __init__(self, rows: Sparse, metric: Metric, workers: Workers) -> None:
        indices, indptr = rows.indices.astype(np.int32, copy=False), narrowed(rows.indptr)
        self.rows = csr_array(
            (rows.data.astype(np.float32, copy=False), indices, indptr), rows.shape
        )
        self.metric, self.workers = metric, workers
        everyone = np.arange(rows.shape[0], dtype=np.int32)
        sizes = self._overlaps(everyone, everyone)
        self.sizes = np.where(sizes > 0, sizes, np.float32("nan"))

    def _overlaps(self, left: Ints, right: Ints) -> Floats:
        width = self.rows.shape[1]
        return _overlaps(*parts(self.rows), width, left, right, self.metric.by_minimum)

    def score_run(self, left: Ints, right: Ints) -> Floats:
        # Ordering the sizes makes the rounding, and so the score, the same both ways round.
        sizes = np.sort([self.sizes[left], self.sizes[right]], axis=0)
        scores = self.metric.similarity(self._overlaps(left, right), *sizes)
        return np.where(np.isnan(sizes[1]), np.nan, scores)

    def neighbours(self, k: int) -> Pairs:
        # With the fullest rows first, each pair costs only as much as its sparser row.
        terms = np.argsort(-np.diff(self.rows.indptr), kind="stable")
        terms = terms[self.sizes[terms] > 0]
        overlaps, sizes = _block_overlaps(self.rows[terms], self.metric), self.sizes[terms]
        similarity = self.metric.similarity

        def score_block(rows: slice) -> Floats:
            block, later = overlaps(rows), sizes[rows.start :]
            height, width = block.shape
            return similarity(block, later[:height, None], later[:width])

        found = search(terms, k, TILE, score_block, self.workers)
        if self.metric is METRICS["euclidean"]:  # near 0, the root magnifies a block's rounding
            return found.replace(scores=self.score(found.left, found.right)).best(k)
        return found


def _block_overlaps(matrix: Sparse, metric: Metric) -> BlockScorer:
    """By dense tiles, or through an inverted index, whichever takes less work."""
    size, width = matrix.shape
    tile_work = np.diff(matrix.indptr) @ np.arange(size, dtype=float) + size * float(width)
    index_work = np.square(np.bincount(matrix.indices), dtype=float).sum() / 2

    def by_tile(rows: slice) -> Floats:
        tile = empty_tile(width)
        tile[:, : rows.stop - rows.start] = matrix[rows].T.toarray()
        indptr = matrix.indptr[rows.start :]
        block = tile_overlaps(indptr, matrix.indices, matrix.data, tile, metric.by_minimum)
        return np.ascontiguousarray(block[:, : rows.stop - rows.start])

    if tile_work < TILE_ADVANTAGE * index_work:
        return by_tile
    index = parts(matrix.T.tocsr())
    return lambda rows: _index_overlaps(
        *parts(matrix), *index, rows.start, rows.stop, metric.by_minimum
    )


def empty_tile(height: int) -> Floats:
    """Its rows start where the processor's cache lines do, so that no load spans two."""
    cells = np.zeros((height + 1) * TILE, np.float32)
    start = -cells.ctypes.data % 64 // cells.itemsize
    return cells[start : start + height * TILE].reshape(height, TILE)


def parts(matrix: Sparse) -> tuple[Ints, Ints, Floats]:
    return matrix.indptr, matrix.indices, matrix.data


@compiled
def _overlaps(
    indptr: Ints, columns: Ints, cells: Floats, width: int, left: Ints, right: Ints, minimum: bool
) -> Floats:
    overlaps, dense = np.empty(len(left), np.float32), np.zeros(width, np.float32)
    held = range(0)
    for pair in range(len(left)):
        if pair == 0 or left[pair] != left[pair - 1]:
            for cell in held:
                dense[columns[cell]] = 0
            held = range(np.int64(indptr[left[pair]]), np.int64(indptr[left[pair] + 1]))
            for cell in held:
                dense[columns[cell]] = cells[cell]
        total = 0.0
        for cell in range(np.uint64(indptr[right[pair]]), np.uint64(indptr[right[pair] + 1])):
            other = dense[np.uint32(columns[cell])]
            total += min(other, cells[cell]) if minimum else other * cells[cell]
        overlaps[pair] = total
    return overlaps


@compiled
def tile_overlaps(
    indptr: Ints, columns: Ints, cells: Floats, tile: Floats, minimum: bool
) -> Floats:
    """Each sparse row's overlap with each of the tile's columns: by products, `rows @ tile`."""
    assert tile.shape[1] == TILE  # as a constant, it lets the compiler unroll the loops
    block = np.zeros((len(indptr) - 1, TILE), np.float32)
    for row in range(len(block)):
        cell, end = indptr[row], indptr[row + 1]
        # Four cells at a time, to load and store the sums a quarter as often. Views of the tile's
        # rows would read better, but counting references to them takes longer than the sums.
        while cell + 4 <= end:
            a, b, c, d = cells[cell], cells[cell + 1], cells[cell + 2], cells[cell + 3]
            p, q = np.uint32(columns[cell]), np.uint32(columns[cell + 1])
            r, s = np.uint32(columns[cell + 2]), np.uint32(columns[cell + 3])
            for i in range(TILE):
                w, x, y, z = tile[p, i], tile[q, i], tile[r, i], tile[s, i]
                if minimum:
                    block[row, i] += min(a, w) + min(b, x) + min(c, y) + min(d, z)
                else:
                    block[row, i] += a * w + b * x + c * y + d * z
            cell += 4
        for rest in range(cell, end):
            a, p = cells[rest], np.uint32(columns[rest])
            for i in range(TILE):
                block[row, i] += min(a, tile[p, i]) if minimum else a * tile[p, i]
    return block


@compiled
def _index_overlaps(
    indptr: Ints,
    columns: Ints,
    cells: Floats,
    index_starts: Ints,
    index_rows: Ints,
    index_cells: Floats,
    start: int,
    stop: int,
    minimum: bool,
) -> Floats:
    block = np.zeros((stop - start, len(indptr) - 1 - start), np.float32)
    for row in range(start, stop):
        sums = block[row - start]
        for cell in range(indptr[row], indptr[row + 1]):
            own, entry = cells[cell], index_starts[columns[cell] + 1] - 1
            while entry >= index_starts[columns[cell]] and index_rows[entry] >= start:
                other = index_cells[entry]
                later = np.uint32(index_rows[entry] - start)
                sums[later] += min(own, other) if minimum else own * other
                entry -= 1
    return block
