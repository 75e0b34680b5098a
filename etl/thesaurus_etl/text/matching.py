"""Finds terms in a block of word ids, those inside longer terms too."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Ints, compiled


class Mentions(NamedTuple):
    """In order of their start, then of their end."""

    terms: Ints
    starts: Ints
    ends: Ints  # one past the last word


class Matcher:
    """A trie over word ids, its edges in a hash table. The node of one word is that word's id."""

    def __init__(self, keys: Sequence[str], word_ids: Mapping[str, int]) -> None:
        size = max(word_ids.values(), default=2) + 1
        children: dict[tuple[int, int], int] = {}
        endings = []
        for term, key in enumerate(keys):
            node, *rest = words = [word_ids.get(word, -1) for word in key.split(" ")]
            if -1 not in words:
                for word in rest:
                    node = children.setdefault((node, word), size + len(children))
                endings.append((node, term))
        # Several terms may end at one node: the node names the first, and each term the next.
        firsts, nexts = [-1] * (size + len(children)), [-1] * len(keys)
        for node, term in reversed(endings):
            firsts[node], nexts[term] = term, firsts[node]
        edges = np.array([(*edge, child) for edge, child in children.items()], np.int32)
        table = _hash_table(edges.reshape(-1, 3))
        self._trie = table, np.array(firsts, np.int32), np.array(nexts, np.int32)

    def find(self, words: Ints) -> Mentions:
        found = np.empty((3, len(words) + 1), np.int32)
        while (count := _find(words, *self._trie, found)) >= found.shape[1]:
            found = np.empty((3, count + 1), np.int32)
        return Mentions(*found[:, :count])


@compiled
def _slot(table: Ints, node: int, word: int) -> int:
    """Find the edge's slot, or else an empty one, which leads to node 0."""
    last = len(table) - 1
    slot = ((node << 32 | word) * 0x5851F42D4C957F2D >> 36) & last
    while table[slot, 2] and (table[slot, 0] != node or table[slot, 1] != word):
        slot = (slot + 1) & last
    return slot


@compiled
def _hash_table(edges: Ints) -> Ints:
    size = 8
    while size < 8 * len(edges):  # nearly every look-up fails, and should do so at once
        size *= 2
    table = np.zeros((size, 3), np.int32)
    for edge in edges:
        table[_slot(table, edge[0], edge[1])] = edge
    return table


@compiled
def _find(words: Ints, table: Ints, firsts: Ints, nexts: Ints, found: Ints) -> int:
    count, last = 0, found.shape[1] - 1
    for start in range(len(words)):
        node, end = words[start], start + 1
        while node:
            term = firsts[node]
            while term >= 0:
                place = min(count, last)
                found[0, place], found[1, place], found[2, place] = term, start, end
                count, term = count + 1, nexts[term]
            if end == len(words):
                break
            node, end = table[_slot(table, node, words[end]), 2], end + 1
    return count
