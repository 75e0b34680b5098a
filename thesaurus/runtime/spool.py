"""Keeps large values in a temporary file, so that only the one in hand takes memory."""

import pickle
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, TypeVar

import numpy as np
from scipy.sparse import csr_array, vstack

from thesaurus.runtime.packing import rounded
from thesaurus.runtime.workers import Stored
from thesaurus_etl.arrays import Floats, Ints, Sparse, narrowed
from thesaurus_etl.errors import UserError

T = TypeVar("T")


class Spool:
    """For one thread. The file goes when the spool and all that it has stored do."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115

    def __del__(self) -> None:
        with suppress(OSError):  # closing tries again to write what a full disk refused
            self._file.close()

    def store(self, value: T) -> Stored[T]:
        return Stored(partial(self._read, self._append(partial(pickle.dump, value, protocol=5))))

    def store_rows(self, matrix: Floats) -> Stored[Floats]:
        """Store a matrix of which a few rows can be read without the rest."""
        start = self._append(lambda file: file.write(np.ascontiguousarray(matrix).data))
        return Stored(partial(self._map, start, matrix.dtype, matrix.shape))

    def _append(self, write: Callable[[IO[bytes]], object]) -> int:
        start = self._file.seek(0, 2)
        try:
            write(self._file)
            self._file.flush()
        except OSError as error:
            raise UserError(
                f"Cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}."
                " Make room there, or set TMPDIR to another folder."
            ) from None
        return start

    def _read(self, start: int) -> Any:
        self._file.seek(start)
        return pickle.load(self._file)

    def _map(self, start: int, dtype: np.dtype[Any], shape: tuple[int, ...]) -> Floats:
        return np.memmap(self._file, dtype, "r", start, shape)


class SpooledMatrix:
    """A matrix that is added to in blocks of rows. A row that it lacks is empty."""

    def __init__(self, width: int) -> None:
        self._width, self._height, self._spool = width, 0, Spool()
        self._blocks: list[tuple[int, int, Stored[Any]]] = []

    def add(self, block: "Sparse | Floats", first: int | None = None) -> None:
        """The block's `first` row is by default the next."""
        first = self._height if first is None else first
        self._height = first + block.shape[0]
        is_dense = isinstance(block, np.ndarray) and block.size
        store: Callable[[Any], Stored[Any]] = (
            self._spool.store_rows if is_dense else self._spool.store
        )
        self._blocks.append((first, self._height, store(block)))

    def blocks(self) -> Iterator[tuple[int, "Sparse | Floats"]]:
        """Yield each block with the number of its first row."""
        return ((first, block.read()) for first, _, block in self._blocks)

    def dense(self, rows: Ints) -> Floats:
        """They are rounded as the stored ones are."""
        matrix = np.zeros((len(rows), self._width), np.float32)
        for places, part in self._parts(rows):
            matrix[places] = rounded(np.asarray(part))
        return matrix

    def sparse(self, rows: Ints) -> Sparse:
        parts: list[Any] = [csr_array((1, self._width), dtype=np.float32)]
        order = np.zeros(len(rows), np.int64)
        for places, part in self._parts(rows):
            order[places] = sum(each.shape[0] for each in parts) + np.arange(len(places))
            parts.append(part)
        parts = [vstack(parts, format="csr")]  # which frees the parts before the next copy
        found = parts.pop()[order]
        cells = found.data.astype(np.float32, copy=False)
        columns = found.indices.astype(np.int32, copy=False)
        return csr_array((cells, columns, narrowed(found.indptr)), found.shape)

    def _parts(self, rows: Ints) -> Iterator[tuple[Ints, Any]]:
        for first, end, block in self._blocks:
            if len(places := np.flatnonzero((rows >= first) & (rows < end))):
                yield places, block.read()[rows[places] - first]
