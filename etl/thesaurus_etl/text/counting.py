"""Counts what occurs around terms, one block of a corpus at a time."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from thesaurus_etl.arrays import Ints, Sparse, compiled
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import DOCUMENT_END, SENTENCE_END

# What a token is to a window, when it is not a feature (those count from 0).
FILLS_A_PLACE, TRANSPARENT, EDGE = -1, -2, -3

# The first 32 powers of two all leave different remainders by 37.
_EXPONENTS = np.zeros(37, np.int64)
_EXPONENTS[(1 << np.arange(32)) % 37] = np.arange(32)


def count_windows(mentions: Mentions, roles: Ints, width: int, shape: tuple[int, int]) -> Sparse:
    """Count the features within `width` places of each term. `roles` has an item for each token.

    The counts are integers, so that their sum does not depend on the order of the blocks.
    """
    spans, starts = _by_term(*mentions, shape[0])
    indptr = np.zeros(shape[0] + 1, np.int32)
    most_cells = np.minimum(np.diff(starts) * 2 * width, shape[1]).sum()
    columns, counts = np.empty(most_cells, np.int32), np.empty(most_cells, np.int32)
    _count_windows(spans, starts, roles, width, shape[1], indptr, columns, counts)
    cells = indptr[-1]
    return csr_array((counts[:cells].copy(), columns[:cells].copy(), indptr), shape)


def row_blocks(contexts: Ints, frequencies: Ints, cells: int) -> list[slice]:
    """Cut the terms into row blocks whose counts should fill at most that many `cells`.

    `contexts` has each term's number of context tokens. They are taken to be drawn at random from
    features of these `frequencies`.
    """
    draws, shares = 2.0 ** np.arange(48), frequencies / max(frequencies.sum(), 1)
    distinct = [-np.expm1(-count * shares).sum() for count in draws]
    sizes = np.cumsum(np.interp(contexts, draws, distinct))
    count = int(sizes[-1] // cells) + 1
    bounds = np.searchsorted(sizes, sizes[-1] * np.arange(1, count) / count).tolist()
    return [slice(*ends) for ends in pairwise(sorted({0, *bounds, len(contexts)}))]


def count_passages(mentions: Mentions, words: Ints, length: int | None, terms: int) -> Sparse:
    """Count each term in each passage. A passage ends with its document or, given a `length`,
    with the first sentence that takes it past that many tokens.
    """
    passages = _passages(words, length or len(words))
    # This way round, each row comes out in order and needs no sorting.
    cells = (np.ones(len(mentions.terms), np.float32), (mentions.terms, passages[mentions.starts]))
    return csr_array(cells, (terms, int(passages[-1]) + 1))


def total(parts: Iterable[Sparse]) -> Sparse:
    """Add up matrices, those of like size first, so that the large sum is seldom copied."""
    sums: list[Sparse] = []
    for part in parts:
        while sums and sums[-1].nnz < 2 * part.nnz:
            part = part + sums.pop()
        sums.append(part)
    return sum(reversed(sums[:-1]), sums[-1])


def as_floats(counts: Sparse) -> Sparse:
    """Unlike `astype`, this neither copies the columns nor sorts them."""
    return csr_array((counts.data.astype(np.float32), counts.indices, counts.indptr), counts.shape)


@compiled
def _by_term(terms: Ints, starts: Ints, ends: Ints, size: int) -> tuple[Ints, Ints]:
    bounds = np.zeros(size + 1, np.int64)
    for term in terms:
        bounds[term + 1] += 1
    bounds = np.cumsum(bounds)
    free = bounds.copy()
    spans = np.empty((len(terms), 2), np.int32)
    for mention, term in enumerate(terms):
        spans[free[term], 0], spans[free[term], 1] = starts[mention], ends[mention]
        free[term] += 1
    return spans, bounds


@compiled
def _count_windows(
    spans: Ints,
    bounds: Ints,
    roles: Ints,
    width: int,
    features: int,
    indptr: Ints,
    columns: Ints,
    counts: Ints,
) -> None:
    row = np.zeros(features, np.int32)
    # One bit a feature: reading them back in order is far quicker than sorting the row.
    seen = np.zeros(features // 32 + 1, np.int64)
    cells = 0
    for term in range(len(bounds) - 1):
        for mention in range(bounds[term], bounds[term + 1]):
            for step in (-1, 1):
                place, room = spans[mention, 0] - 1 if step < 0 else spans[mention, 1], width
                while room and place >= 0 and roles[place] != EDGE:
                    role = roles[place]
                    if role >= 0:
                        row[role] += 1
                        seen[role >> 5] |= 1 << (role & 31)
                    room -= role != TRANSPARENT
                    place += step
        for group in range(len(seen) if bounds[term] < bounds[term + 1] else 0):
            while seen[group]:
                lowest = seen[group] & -seen[group]
                feature = 32 * group + _EXPONENTS[lowest % 37]
                columns[cells], counts[cells] = feature, row[feature]
                row[feature], seen[group] = 0, seen[group] ^ lowest
                cells += 1
        indptr[term + 1] = cells


@compiled
def _passages(words: Ints, length: int) -> Ints:
    passages = np.empty(len(words), np.int32)
    passage = start = 0
    for place, word in enumerate(words):
        passages[place] = passage
        # Text without full stops, such as a transcript, must be cut as well.
        is_full = place - start >= (length if word == SENTENCE_END else 2 * length)
        if word == DOCUMENT_END or (is_full and words[place + 1] != DOCUMENT_END):
            passage, start = passage + 1, place
    return passages
