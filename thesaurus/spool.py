"""Keeps large values in a temporary file, so that only the one in hand takes memory."""

import pickle
import tempfile
from functools import partial
from typing import Any, TypeVar

from thesaurus.workers import Stored

T = TypeVar("T")


class Spool:
    """For one thread. The file goes when the spool and all that it has stored do."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115

    def __del__(self) -> None:
        self._file.close()

    def store(self, value: T) -> Stored[T]:
        start = self._file.seek(0, 2)
        pickle.dump(value, self._file, protocol=5)
        return Stored(partial(self._read, start))

    def _read(self, start: int) -> Any:
        self._file.seek(start)
        return pickle.load(self._file)
