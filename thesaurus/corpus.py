"""The loaded documents, as blocks of tokens that stages can go over again and again."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import IO, NamedTuple, TypeVar

import numpy as np
from sqlalchemy import Engine, delete, select

from etl.arrays import Ints
from etl.progress import bar, track
from etl.text.wording import DOCUMENT_END, Wording
from thesaurus.store import copy, tables
from thesaurus.workers import Stored, Workers

R = TypeVar("R")
BLOCK_TOKENS = 4_000_000


class Block(NamedTuple):
    """Whole documents, each followed by DOCUMENT_END. Both arrays have an item for each token."""

    forms: Ints
    words: Ints


class Corpus:
    """Documents come in order of their content hash, so the first blocks are a fair sample."""

    def __init__(
        self, engine: Engine, workers: Workers, language: str, listed: Sequence[str] = ()
    ) -> None:
        self._engine, self._workers = engine, workers
        self._language, self._listed = language, listed
        # Decoding the documents costs more than most passes over them, so it is done only once.
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115

    def close(self) -> None:
        self._spool.close()

    @cached_property
    def wording(self) -> Wording:
        with self._engine.connect() as connection:
            known = dict(copy.read(connection, select(tables.form.c.id, tables.form.c.text)))
        forms = [known.get(form, "") for form in range(max(known, default=0) + 1)]
        wording = Wording(forms, self._forms, self._language, self._listed)
        self._workers.keep(wording)
        return wording

    def map(
        self, function: Callable[[Block], R], description: str, most_blocks: int | None = None
    ) -> Iterator[R]:
        """Apply a pure function to each block, or to a sample of them, on all workers."""
        blocks = self._blocks[:most_blocks]
        results = self._workers.map(partial(_apply, function, self.wording), blocks)
        return track(results, description, len(blocks))

    def reduce(
        self, function: Callable[[Block], R], merge: Callable[[Iterable[R]], R], description: str
    ) -> R:
        """Every block's result, merged. On a cluster, the workers do the merging too."""
        wording, blocks = self.wording, self._blocks
        with bar(description, len(blocks)) as progress:
            advance = self._workers.reporter(progress.update)

            def apply(forms: Ints) -> R:
                result = _apply(function, wording, forms)
                advance(1)
                return result

            return self._workers.reduce(apply, blocks, merge)

    def total(
        self, function: Callable[[Block], Ints], shape: tuple[int, ...], description: str
    ) -> Ints:
        """The sum of every block's counts."""
        nothing: Ints = np.zeros(shape, np.int64)
        return self.reduce(function, lambda parts: sum(parts, nothing), description)

    def forget_unused_forms(self) -> None:
        """Words from removed documents, names and addresses among them, must not stay behind."""
        wording, form = self.wording, tables.form
        unused = [i for i in np.flatnonzero(wording.form_counts == 0).tolist() if wording.forms[i]]
        with self._engine.begin() as connection:
            connection.execute(delete(form).where(copy.among(form.c.id, unused)))

    def _forms(self) -> Iterator[Ints]:
        return (block.read() for block in self._blocks)

    @cached_property
    def _blocks(self) -> list[Stored[Ints]]:
        return [Stored(partial(_read, self._spool, *bounds)) for bounds in self._bounds()]

    def _bounds(self) -> list[tuple[int, int]]:
        """Where each block lies in the spool, in bytes."""
        bounds, start, end_mark = [], 0, np.int32(DOCUMENT_END).tobytes()
        query = select(tables.document.c.forms).order_by(tables.document.c.hash)
        with self._engine.connect() as connection:
            for (forms,) in track(copy.read(connection, query), "documents"):
                self._spool.write(forms.tobytes() + end_mark)
                if (size := self._spool.tell() - start) >= 4 * BLOCK_TOKENS:
                    bounds.append((start, size))
                    start += size
        rest = self._spool.tell() - start
        return [*bounds, (start, rest)] if rest else bounds


def _read(spool: IO[bytes], start: int, size: int) -> Ints:
    spool.seek(start)
    return np.frombuffer(spool.read(size), np.int32)


def _apply(function: Callable[[Block], R], wording: Wording, forms: Ints) -> R:
    return function(Block(forms, wording.words(forms)))
