"""Keeps large values in a temporary file, so that only the one in hand takes memory."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array, vstack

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
        start = self._file.seek(0, 2)
        try:
            pickle.dump(value, self._file, protocol=5)
            self._file.flush()
        except OSError as error:
            raise UserError(
                f"Cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}."
                " Make room there, or set TMPDIR to another folder."
            ) from None
        return Stored(partial(self._read, start))

    def _read(self, start: int) -> Any:
        self._file.seek(start)
        return pickle.load(self._file)


class SpooledMatrix:
    """A matrix that is added to in blocks of rows. A row that it lacks is empty."""

    def __init__(self, width: int) -> None:
        self._width, self._height, self._spool = width, 0, Spool()
        self._blocks: list[tuple[int, int, Stored[Any]]] = []

    def add(self, block: "Sparse | Floats") -> int:
        """Return the number of the block's first row."""
        first, self._height = self._height, self._height + block.shape[0]
        self._blocks.append((first, self._height, self._spool.store(block)))
        return first

    def dense(self, rows: Ints) -> Floats:
        matrix = np.zeros((len(rows), self._width), np.float32)
        for places, part in self._parts(rows):
            matrix[places] = part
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
