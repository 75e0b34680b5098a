"""Finds terms in a block of word ids, those inside longer terms too."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Ints, compiled

MOST_READINGS = 64  # of one key
# What ends at a node of the trie, if not a term: a function phrase, ending in either kind of word.
OPEN_PHRASE, CLOSED_PHRASE = 1, 2


class Mentions(NamedTuple):
    """In order of their start, then of their end."""

    terms: Ints
    starts: Ints
    ends: Ints  # one past the last word


class WordIds(dict[str, int]):
    """A corpus's word ids by key, with what a matcher must know of how it writes terms."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        super().__init__(ids)
        self.size = max(self.values(), default=2) + 1
        self.other_keys: dict[str, list[str]] = {}  # of a listed label's other wordings
        self.alone: dict[int, int] = {}  # the id that stands for a word when it is a whole term
        self.alike: dict[int, list[int]] = {}  # the ids that stand for a word in a phrase
        self.function_phrases: dict[str, int] = {}  # OPEN_PHRASE or CLOSED_PHRASE, by key

    def of(self, listed: str) -> list[int]:
        """Find the ids of those keys that the corpus has, among some that spaces separate."""
        return [self[key] for key in listed.split() if key in self]

    def readings(self, key: str) -> Iterator[tuple[int, ...]]:
        """Yield the runs of word ids that are uses of a term."""
        for each in (key, *self.other_keys.get(key, ())):
            words = [self.get(word, -1) for word in each.split(" ")]
            if -1 in words:
                continue
            if len(words) == 1:
                yield (self.alone.get(words[0], words[0]),)
            else:
                choices = (self.alike.get(word, (word,)) for word in words)
                yield from islice(product(*choices), MOST_READINGS)


class Matcher:
    """A trie over word ids, its edges in a hash table. The node of one word is that word's id.

    No term is found within a function phrase, nor starting in one that ends in a function word:
    "in terms of trade" has no "terms of trade", but "in general relativity" has its subject.
    """

    def __init__(self, keys: Sequence[str], word_ids: Mapping[str, int]) -> None:
        ids = word_ids if isinstance(word_ids, WordIds) else WordIds(word_ids)
        children: dict[tuple[int, int], int] = {}

        def nodes(key: str) -> Iterator[int]:
            for node, *rest in dict.fromkeys(ids.readings(key)):
                for word in rest:
                    node = children.setdefault((node, word), ids.size + len(children))
                yield node

        endings = [(node, term) for term, key in enumerate(keys) for node in nodes(key)]
        phrases = {node: end for key, end in ids.function_phrases.items() for node in nodes(key)}
        # Several terms may end at one node: the node names the first ending, and each the next.
        firsts, nexts = [-1] * (ids.size + len(children)), [-1] * len(endings)
        for ending, (node, _) in reversed(list(enumerate(endings))):
            firsts[node], nexts[ending] = ending, firsts[node]
        phrase_ends = np.zeros(len(firsts), np.int8)
        phrase_ends[[*phrases]] = [*phrases.values()]
        edges = np.array([(*edge, child) for edge, child in children.items()], np.int32)
        links = (np.array(each, np.int32) for each in (firsts, nexts, [t for _, t in endings]))
        self._trie = _hash_table(edges.reshape(-1, 3)), phrase_ends, *links

    def find(self, words: Ints) -> Mentions:
        found = np.empty((3, len(words) + 1), np.int32)
        while (count := _find(words, self._trie, found)) >= found.shape[1]:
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
def _find(words: Ints, trie: tuple[Ints, ...], found: Ints) -> int:
    table, phrase_ends, firsts, nexts, terms = trie
    count, last, first_start, first_end = 0, found.shape[1] - 1, 0, 0
    for start in range(len(words)):
        node, end, earlier = words[start] * (start >= first_start), start + 1, count
        while node:
            if phrase_ends[node]:
                count, first_end = earlier, max(first_end, end + 1)
                first_start = end if phrase_ends[node] == CLOSED_PHRASE else first_start
            ending = firsts[node] if end >= first_end else -1
            while ending >= 0:
                place = min(count, last)
                found[0, place], found[1, place], found[2, place] = terms[ending], start, end
                count, ending = count + 1, nexts[ending]
            if end == len(words):
                break
            node, end = table[_slot(table, node, words[end]), 2], end + 1
    return count
