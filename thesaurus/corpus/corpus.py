"""The loaded documents, as blocks of tokens that stages can go over again and again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np
from sqlalchemy import Engine, delete, select

from thesaurus.corpus.forms import Forms
from thesaurus.runtime.spool import Spool
from thesaurus.runtime.workers import Stored, Workers
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Ints
from thesaurus_etl.progress import bar, track
from thesaurus_etl.text.token_index import DOCUMENT_END, TokenIndex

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

    @cached_property
    def index(self) -> TokenIndex:
        def blocks() -> Iterator[Ints]:
            return (block.read() for block in self._blocks)

        index = TokenIndex(self.forms.texts, blocks, self._language, self._listed)
        self._workers.keep(index)
        return index

    @cached_property
    def forms(self) -> Forms:
        blocks = self._stored_blocks
        with self._engine.connect() as connection:
            return Forms.read(connection, (block.read() for block in blocks))

    def map(
        self, function: Callable[[Block], R], description: str, most_blocks: int | None = None
    ) -> Iterator[R]:
        """Apply a pure function to each block, or to a sample of them, on all workers."""
        blocks = self._blocks[:most_blocks]
        results = self._workers.map(partial(_apply, function, self.index), blocks)
        return track(results, description, len(blocks))

    def reduce(
        self, function: Callable[[Block], R], merge: Callable[[Iterable[R]], R], description: str
    ) -> R:
        """Every block's result, merged. On a cluster, the workers do the merging too."""
        index, blocks = self.index, self._blocks
        with bar(description, len(blocks)) as progress:
            advance = self._workers.reporter(progress.update)

            def apply(forms: Ints) -> R:
                result = _apply(function, index, forms)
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
        is_unused = copy.among(tables.form.c.id, self.forms.unused)
        with self._engine.begin() as connection:
            connection.execute(delete(tables.form).where(is_unused))

    @cached_property
    def _blocks(self) -> list[Stored[Ints]]:
        spool, numbers = Spool(), self.forms.numbers
        blocks = [spool.store(numbers.take(block.read())) for block in self._stored_blocks]
        del self._stored_blocks
        return blocks

    @cached_property
    def _stored_blocks(self) -> list[Stored[Ints]]:
        """Fetching the documents costs more than most passes over them, so it is done only once."""
        query = select(tables.document.c.forms).order_by(tables.document.c.hash)
        with self._engine.connect() as connection:
            documents = (forms for (forms,) in track(copy.read(connection, query), "documents"))
            return [*map(Spool().store, as_blocks(documents, BLOCK_TOKENS))]


def as_blocks(documents: Iterable[Ints], tokens: int) -> Iterator[Ints]:
    """Each ends with the document that brings it to that many tokens."""
    parts, size, end = [], 0, np.array([DOCUMENT_END], np.int32)
    for forms in documents:
        parts += [forms, end]
        if (size := size + len(forms) + 1) >= tokens:
            yield np.concatenate(parts)
            parts, size = [], 0
    if parts:
        yield np.concatenate(parts)


def _apply(function: Callable[[Block], R], index: TokenIndex, forms: Ints) -> R:
    return function(Block(forms, index.words(forms)))
