"""The array types that pass between stages, and the decorator for compiled loops."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile with Numba, free of the interpreter lock. Sums may be reordered; NaN still works."""
    from numba import njit

    options = {"fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}
    return cast(F, njit(cache=True, nogil=True, **options)(function))


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The concatenation of `arange(start, end)` for each start and end."""
    lengths = ends - starts
    return np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())


def pair_codes(left: Ints, right: Ints) -> Ints:
    """One number for each pair, which sorts as the pairs do."""
    return left.astype(np.int64) << 32 | right


def is_among(codes: Ints, others: Ints) -> Flags:
    """As `np.isin`, which is several times slower for numbers that lie far apart."""
    ordered = np.sort(others)
    return np.searchsorted(ordered, codes, "right") > np.searchsorted(ordered, codes)


def narrowed(indptr: Ints) -> Ints:
    """In 32 bits if it fits, for SciPy would otherwise widen the matrix's columns to match."""
    return indptr.astype(np.int32 if indptr[-1] < 2**31 else np.int64, copy=False)


def pointers(sorted_rows: Ints, size: int) -> Ints:
    """Where each row's run begins in `sorted_rows`, and where the last one ends."""
    return np.searchsorted(sorted_rows, np.arange(size + 1))
