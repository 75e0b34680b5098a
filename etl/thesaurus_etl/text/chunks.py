"""Tokenises a whole corpus quickly. Text repeats itself, so a compiled loop numbers its chunks (the
runs between spaces), and the tokeniser's rules see each distinct chunk only once.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from thesaurus_etl.arrays import Ints, compiled
from thesaurus_etl.hashing import Hashes
from thesaurus_etl.text.tokens import Cut, cut_chunks, with_paragraph_marks

BATCH_CHARACTERS = 4_000_000
MOST_CHUNKS = 6_000_000  # bounds memory: past this many, they are forgotten and learnt afresh

Mapper = Callable[[Callable[[str], Cut], Iterator[str]], Iterable[Cut]]


class _Scan(NamedTuple):
    chunks: Ints
    ends: Ints  # of each text, in `chunks`
    known: int  # how many chunks had a number before


def tokenise_corpus(
    batches: Iterable[Sequence[str]], form_ids: Callable[[list[str]], Ints], mapper: Mapper = map
) -> Iterator[list[Ints]]:
    """Yield each batch's texts as arrays of form ids. `mapper` may share out the cutting."""
    scans: deque[_Scan] = deque()
    forms, starts = np.empty(0, np.int32), np.zeros(1, np.int64)
    for cut in mapper(cut_chunks, _new_chunks(batches, scans.append)):
        chunks, ends, known = scans.popleft()
        added = form_ids(cut.forms)[np.asarray(cut.places)]
        forms = np.concatenate([forms[: starts[known]], added])
        starts = np.concatenate([starts[: known + 1], starts[known] + np.asarray(cut.ends)])
        tokens, bounds = _expand(chunks, ends, starts, forms)
        yield np.split(tokens, bounds)[:-1]


def _new_chunks(batches: Iterable[Sequence[str]], note: Callable[[_Scan], None]) -> Iterator[str]:
    table, known, room = np.empty((0, 2), np.uint64), 0, 0
    for texts in batches:
        encoded = [f"{with_paragraph_marks(text)} ".encode(errors="replace") for text in texts]
        data = np.frombuffer(b"".join(encoded), np.uint8)
        most = len(data) // 2 + 1
        if known + most > room:
            known, room = 0, max(most, min(4 * most, MOST_CHUNKS))
            table = np.zeros((1 << (room * 4 // 3).bit_length(), 2), np.uint64)
        text_ends = np.cumsum([*map(len, encoded)], dtype=np.int64)
        chunks, ends, new, count = _scan(data, text_ends, table, known)
        note(_Scan(chunks, ends, known))
        known = count
        yield new.tobytes().decode()


@compiled
def _scan(
    data: NDArray[np.uint8], text_ends: Ints, table: Hashes, known: int
) -> tuple[Ints, Ints, NDArray[np.uint8], int]:
    """Number the chunks, by a `table` of hashes and numbers. Return the new ones as one text."""
    hashes, starts = np.empty(len(data) // 2, np.uint64), np.empty(len(data) // 2, np.int64)
    ends, count, place = np.empty_like(text_ends), 0, 0
    for text in range(len(ends)):
        while place < text_ends[text]:
            start, hashed = place, np.uint64(0xCBF29CE484222325)  # FNV-1a
            while not _is_space(data[place]):
                hashed = (hashed ^ np.uint64(data[place])) * np.uint64(0x100000001B3)
                place += 1
            if place > start:
                hashes[count], starts[count] = hashed, start
                count += 1
            place += 1
        ends[text] = count

    # In a loop of their own, many look-ups can wait for memory at once.
    chunks, new, size, last = np.empty(count, np.int32), np.empty_like(data), 0, len(table) - 1
    for chunk in range(count):
        hashed = hashes[chunk]
        slot = np.int64((hashed * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)) & last
        while table[slot, 0] and table[slot, 0] != hashed:
            slot = (slot + 1) & last
        if not table[slot, 0]:
            table[slot, 0], table[slot, 1] = hashed, known
            known, place = known + 1, starts[chunk]
            while not _is_space(data[place]):
                new[size] = data[place]
                size, place = size + 1, place + 1
            new[size] = 32
            size += 1
        chunks[chunk] = table[slot, 1]
    return chunks, ends, new[:size], known


@compiled
def _is_space(byte: int) -> bool:
    return byte == 32 or byte == 10


@compiled
def _expand(chunks: Ints, ends: Ints, starts: Ints, forms: Ints) -> tuple[Ints, Ints]:
    """Replace each chunk by its forms, and move the texts' ends to match."""
    size = 0
    for chunk in chunks:
        size += starts[chunk + 1] - starts[chunk]
    tokens, bounds, place, size = np.empty(size, np.int32), np.empty_like(ends), 0, 0
    for text in range(len(ends)):
        for chunk in chunks[place : ends[text]]:
            for form in range(starts[chunk], starts[chunk + 1]):
                tokens[size] = forms[form]
                size += 1
        place, bounds[text] = ends[text], size
    return tokens, bounds
