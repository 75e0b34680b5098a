"""The loaded documents, as blocks of tokens that stages can go over again and again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from sqlalchemy import delete, select

from thesaurus.corpus.forms import Forms
from thesaurus.model.lexicon import Lexicon
from thesaurus.runtime.memo import memoised
from thesaurus.runtime.spool import Spool
from thesaurus.runtime.workers import Stored, Workers
from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.progress import bar, track
from thesaurus_etl.records import ListedTerm
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import DOCUMENT_END, TokenIndex

R = TypeVar("R")
BLOCK_TOKENS = 4_000_000


class Block(NamedTuple):
    """Whole documents, each followed by DOCUMENT_END. Both arrays have an item for each token."""

    forms: Ints
    words: Ints


@dataclass(eq=False)
class Corpus:
    """Documents come in order of their content hash, so the first blocks are a fair sample."""

    sources: Sources
    vocabularies: Sources  # whose labels keep their spelling
    language: str
    workers: Workers
    # After an update: the sources of the last full computation, whose stages still serve.
    basis: Sources | None = None
    places: Ints | None = None  # of an excerpt's documents, in the whole corpus

    def __bool__(self) -> bool:
        return bool(self.sources)

    def fingerprinted(self) -> Any:
        return self.basis or self.sources, self.vocabularies, self.language, self.places

    def excerpt(self, is_chosen: Flags) -> "Corpus":
        """Take some of the documents, with the words and their frequencies of the whole."""
        if is_chosen.all():
            return self
        documents = (each for block in self._blocks for each in _documents(block.read()))
        blocks = as_blocks(compress(documents, is_chosen.tolist()), BLOCK_TOKENS)
        part = replace(self, places=np.flatnonzero(is_chosen))
        part.index, part._blocks = self.index, [*map(Spool().store, blocks)]
        return part

    def documents_with(self, keys: Sequence[str]) -> Flags:
        """Tell which documents have any of these terms."""
        matcher = Matcher(keys, self.index.ids)

        def find(block: Block) -> Flags:
            ends = np.flatnonzero(block.words == DOCUMENT_END)
            return np.isin(
                range(len(ends)), np.searchsorted(ends, matcher.find(block.words).starts)
            )

        return np.concatenate([*self.map(find, "documents")])

    @cached_property
    def listed_terms(self) -> list[ListedTerm]:
        """The terms of the user's own vocabularies."""
        term = tables.listed_term.c
        query = select(*term[ListedTerm._fields]).where(term.source_id.in_(self.vocabularies.ids))
        with self.vocabularies.reading() as connection:
            return [ListedTerm(*row) for row in connection.execute(query)]

    @cached_property
    def listed_labels(self) -> list[str]:
        return sorted({each.label for each in self.listed_terms if each.is_in_use})

    def lists(self, labels: Sequence[str]) -> Flags:
        """Tell which of these labels the user's own vocabularies have."""
        return np.fromiter(map(set(self.listed_labels).__contains__, labels), bool)

    @cached_property
    def index(self) -> TokenIndex:
        def blocks() -> Iterator[Ints]:
            return (block.read() for block in self._blocks)

        index = TokenIndex(self.forms.texts, blocks, self.language, self.listed_labels)
        self.workers.keep(index)
        return index

    @cached_property
    def forms(self) -> Forms:
        blocks = self._stored_blocks
        with self.sources.reading() as connection:
            return Forms.read(connection, (block.read() for block in blocks))

    @memoised
    def matcher(self, lexicon: Lexicon) -> Matcher:
        return Matcher(lexicon.keys, self.index.ids)

    def map(
        self, function: Callable[[Block], R], description: str, most_blocks: int | None = None
    ) -> Iterator[R]:
        """Apply a pure function to each block, or to a sample of them, on all workers."""
        blocks = self._blocks[:most_blocks]
        results = self.workers.map(partial(_apply, function, self.index), blocks)
        return track(results, description, len(blocks))

    def reduce(
        self, function: Callable[[Block], R], merge: Callable[[Iterable[R]], R], description: str
    ) -> R:
        """Merge every block's result. On a cluster, the workers do the merging too."""
        index, blocks = self.index, self._blocks
        with bar(description, len(blocks)) as progress:
            advance = self.workers.reporter(progress.update)

            def apply(forms: Ints) -> R:
                result = _apply(function, index, forms)
                advance(1)
                return result

            return self.workers.reduce(apply, blocks, merge)

    def total(
        self, function: Callable[[Block], Ints], shape: tuple[int, ...], description: str
    ) -> Ints:
        """Add up every block's counts."""
        nothing: Ints = np.zeros(shape, np.int64)
        return self.reduce(function, lambda parts: sum(parts, nothing), description)

    def forget_unused_forms(self) -> None:
        """Words from removed documents, names and addresses among them, must not stay behind."""
        is_unused = copy.among(tables.form.c.id, self.forms.unused)
        with self.sources.engine.begin() as connection:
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
        documents = (forms for (forms,) in track(self.sources.read(query), "documents"))
        return [*map(Spool().store, as_blocks(documents, BLOCK_TOKENS))]


def as_blocks(documents: Iterable[Ints], tokens: int) -> Iterator[Ints]:
    """Join documents into blocks, each ending with the one that brings it to so many tokens."""
    parts, size, end = [], 0, np.array([DOCUMENT_END], np.int32)
    for forms in documents:
        parts += [forms, end]
        if (size := size + len(forms) + 1) >= tokens:
            yield np.concatenate(parts)
            parts, size = [], 0
    if parts:
        yield np.concatenate(parts)


def _documents(block: Ints) -> Iterator[Ints]:
    ends = np.flatnonzero(block == DOCUMENT_END).tolist()
    return (block[start + 1 : end] for start, end in pairwise([-1, *ends]))


def _apply(function: Callable[[Block], R], index: TokenIndex, forms: Ints) -> R:
    return function(Block(forms, index.words(forms)))
