"""Packs the rows of matrices into a third or a quarter of the room that arrays would take."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from thesaurus_etl.arrays import Floats, Ints, Sparse

CELLS_AT_ONCE = 1 << 18


def _quantised(vectors: Floats) -> tuple[Floats, Floats]:
    steps = abs(vectors).max(axis=1, keepdims=True, initial=0).astype(np.float32) / 127
    return steps, np.rint(vectors / np.where(steps > 0, steps, 1), dtype=np.float32)


def rounded(vectors: Floats) -> Floats:
    """Give vectors the values that packing leaves them. A cosine moves by about 0.001."""
    steps, levels = _quantised(vectors)
    return np.multiply(levels, steps, out=levels)


def pack_vectors(vectors: Floats) -> Iterator[bytes]:
    """Each is a step, and then a signed byte for each of its values."""
    for start in range(0, len(vectors), 1000):
        steps, levels = _quantised(np.asarray(vectors[start : start + 1000]))
        yield from map(bytes, np.hstack([steps.astype("<f4").view(np.int8), levels.astype("i1")]))


def unpack_vectors(packed: Sequence[bytes]) -> Floats:
    rows = np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1)
    return np.asarray(rows[:, 4:] * rows[:, :4].copy().view("<f4"))


def are_counts(matrix: Sparse) -> bool:
    cells = matrix.data
    is_whole = cells.min(initial=1) >= 1 and cells.max(initial=1) < 2**62 and not (cells % 1).any()
    return bool(is_whole and matrix.has_sorted_indices)


def pack_counts(matrix: Sparse) -> Iterator[bytes]:
    """Each cell is two numbers: the step from the column before, and the count.

    A number takes seven bits a byte, the highest first. Every byte but its last is 128 or more.
    The twin of `unpack_counts` is in store/sql/3_evidence.sql.
    """
    cuts = np.searchsorted(matrix.indptr, range(0, matrix.nnz, CELLS_AT_ONCE)).tolist()
    for first, end in pairwise(sorted({0, *cuts, matrix.shape[0]})):
        cells = slice(matrix.indptr[first], matrix.indptr[end])
        bounds, columns = matrix.indptr[first : end + 1] - cells.start, matrix.indices[cells]
        steps, firsts = np.diff(columns, prepend=0), bounds[bounds < len(columns)]
        steps[firsts] = columns[firsts]
        data, ends = _encoded(np.column_stack([steps, matrix.data[cells].astype(np.int64)]).ravel())
        yield from (data[a:b] for a, b in pairwise(np.r_[0, ends][2 * bounds].tolist()))


def _encoded(numbers: Ints) -> tuple[bytes, Ints]:
    lengths, longer, higher = np.ones(len(numbers), np.int64), np.flatnonzero(numbers > 127), []
    while len(longer):
        higher.append(longer)
        lengths[longer] += 1
        longer = longer[numbers[longer] >> 7 * len(higher) > 127]
    ends = np.cumsum(lengths)
    data = np.empty(lengths.sum(), np.uint8)
    data[ends - 1] = numbers & 127
    for place, own in enumerate(higher, 1):
        data[ends[own] - 1 - place] = numbers[own] >> 7 * place & 127 | 128
    return data.tobytes(), ends


def unpack_counts(packed: Sequence[bytes]) -> tuple[Floats, Ints, Ints]:
    """Return the cells, columns and row pointers of a sparse matrix."""
    data = np.frombuffer(b"\0" + b"".join(packed), np.uint8)
    ends = np.flatnonzero(data < 128)[1:]
    numbers, longer, place = data[ends].astype(np.int64), np.flatnonzero(data[ends - 1] > 127), 1
    while len(longer):
        numbers[longer] += (data[ends[longer] - place] & 127).astype(np.int64) << 7 * place
        place += 1
        longer = longer[data[ends[longer] - place] > 127]
    bounds = np.searchsorted(ends, np.cumsum([0, *map(len, packed)]), "right") // 2
    columns = np.cumsum(np.r_[0, numbers[::2]])
    columns = columns[1:] - np.repeat(columns[bounds[:-1]], np.diff(bounds))
    return numbers[1::2].astype(np.float32), columns.astype(np.int32), bounds
