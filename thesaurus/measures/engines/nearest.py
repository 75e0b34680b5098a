"""Exact k nearest neighbours of every term, a block at a time, scoring each pair only once."""

from collections.abc import Callable

import numpy as np

from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers, slices
from thesaurus_etl.arrays import Floats, Ints, compiled
from thesaurus_etl.progress import bar

# Gives the scores of some terms against themselves and all later ones, on either axis. It is
# sent to a cluster's workers, so it should refer to arrays, and not to a whole measure.
BlockScorer = Callable[[slice], Floats]


def search(terms: Ints, k: int, step: int, score_block: BlockScorer, workers: Workers) -> Pairs:
    """The slices given to `score_block` are places in `terms`. Only scores above 0 count."""
    blocks, terms, shares = slices(len(terms), step), terms.astype(np.int32), workers.count

    def search_share(share: int) -> Pairs:
        others, scores = empty_lists(len(terms), k)
        for rows in blocks[share::shares]:
            block = score_block(rows)
            block[np.tril_indices(rows.stop - rows.start)] = 0
            _offer(block, terms[rows.start :], others[rows.start :], scores[rows.start :])
            advance(block.size)
        return as_pairs(terms, others, scores)

    with bar("neighbours", len(terms) ** 2 // 2, " pairs") as progress:
        advance = workers.reporter(progress.update)
        return workers.reduce(search_share, range(shares), lambda found: Pairs.join(*found).best(k))


def empty_lists(size: int, k: int) -> tuple[Ints, Floats]:
    return np.full((size, k), -1, np.int32), np.zeros((size, k), np.float32)


def as_pairs(terms: Ints, others: Ints, scores: Floats) -> Pairs:
    found = Pairs(np.repeat(terms, others.shape[1]), others.ravel(), scores.ravel())
    return found.where(found.right >= 0)


@compiled
def insert(others: Ints, scores: Floats, row: int, other: int, score: float) -> None:
    """Put `other` into a row's list if it belongs there. Ties go to the earlier term."""
    place = last = others.shape[1]
    while place and (
        score > scores[row, place - 1]
        or (score == scores[row, place - 1] and other < others[row, place - 1])
    ):
        if place < last:
            others[row, place], scores[row, place] = others[row, place - 1], scores[row, place - 1]
        place -= 1
    if place < last:
        others[row, place], scores[row, place] = other, score


@compiled
def _offer(block: Floats, terms: Ints, others: Ints, scores: Floats) -> None:
    lowest = np.maximum(scores[:, -1], np.float32(1e-30))
    for first in range(block.shape[0]):
        for start in range(0, block.shape[1], 64):
            # Nearly every run of 64 misses both lists, and this test of it is vectorised.
            run, limits, hits = block[first, start : start + 64], lowest[start:], 0
            limit = lowest[first]
            for place in range(len(run)):
                hits += (run[place] >= limit) | (run[place] >= limits[place])
            for second in range(start, start + len(run) if hits else 0):
                score = block[first, second]
                for row, other in ((first, second), (second, first)):
                    # Terms of one template all tie, and a call for each pair would be slow.
                    wins_tie = score == lowest[row] and terms[other] < others[row, -1]
                    if score > lowest[row] or wins_tie:
                        insert(others, scores, row, terms[other], score)
                        lowest[row] = max(lowest[row], scores[row, -1])
