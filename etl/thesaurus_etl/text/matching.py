"""Finds terms in a block of word ids, those inside longer terms too."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Ints, compiled, pair_codes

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

    def readings(self, key: str) -> Sequence[Sequence[int]]:
        """List the runs of word ids that are uses of a term."""
        if not self.alike and key not in self.other_keys:
            words = [self.get(word, -1) for word in key.split(" ")]
            return [] if -1 in words else [words]
        found: list[tuple[int, ...]] = []
        for each in (key, *self.other_keys.get(key, ())):
            words = [self.get(word, -1) for word in each.split(" ")]
            if len(words) == 1:
                found += [(self.alone.get(words[0], words[0]),)]
            else:
                choices = (self.alike.get(word, (word,)) for word in words)
                found += islice(product(*choices), MOST_READINGS)
        return [run for run in dict.fromkeys(found) if -1 not in run]


class Matcher:
    """A trie over word ids, its edges in a hash table. The node of one word is that word's id.

    No term is found within a function phrase, nor starting in one that ends in a function word:
    "in terms of trade" has no "terms of trade", but "in general relativity" has its subject.
    """

    def __init__(self, keys: Sequence[str], word_ids: Mapping[str, int]) -> None:
        ids = word_ids if isinstance(word_ids, WordIds) else WordIds(word_ids)
        readings = [*map(ids.readings, chain(keys, ids.function_phrases))]
        owners = np.repeat(np.arange(len(readings), dtype=np.int32), [*map(len, readings)])
        nodes, edges = _paths([*chain.from_iterable(readings)], ids.size)
        count, phrase_ends = (owners < len(keys)).sum(), np.zeros(ids.size + len(edges), np.int8)
        kinds = np.array([*ids.function_phrases.values()], np.int8)
        phrase_ends[nodes[count:]] = kinds[owners[count:] - len(keys)]
        chains = _chains(nodes[:count], len(phrase_ends))
        self._trie = *_hash_table(edges), phrase_ends, *chains, owners[:count]

    def find(self, words: Ints) -> Mentions:
        found = np.empty((3, len(words) + 1), np.int32)
        while (count := _find(words, self._trie, found)) >= found.shape[1]:
            found = np.empty((3, count + 1), np.int32)
        return Mentions(*found[:, :count])


def _paths(runs: Sequence[Sequence[int]], first: int) -> tuple[Ints, Ints]:
    """Find the node at which each run ends, and each edge's node, word and child.

    The nodes of several words are numbered from `first`.
    """
    lengths = np.fromiter(map(len, runs), int, len(runs))
    words, starts = np.fromiter(chain.from_iterable(runs), int), np.cumsum(lengths) - lengths
    nodes, edges = words[starts], [np.empty((0, 3), int)]
    for step in range(1, lengths.max(initial=0)):
        own = np.flatnonzero(lengths > step)
        codes = pair_codes(nodes[own], words[starts[own] + step])
        codes, places = np.unique(codes, return_inverse=True)
        edges.append(np.column_stack([*np.divmod(codes, 1 << 32), first + np.arange(len(codes))]))
        nodes[own], first = first + places, first + len(codes)
    return nodes, np.vstack(edges, dtype=np.int32)


@compiled
def _chains(nodes: Ints, size: int) -> tuple[Ints, Ints]:
    """Several terms may end at one node: the node names the first ending, and each the next."""
    firsts, nexts = np.full(size, -1, np.int32), np.empty(len(nodes), np.int32)
    for ending in range(len(nodes) - 1, -1, -1):
        firsts[nodes[ending]], nexts[ending] = ending, firsts[nodes[ending]]
    return firsts, nexts


@compiled
def _hash(node: int, word: int) -> int:
    return (node << 32 | word) * 0x5851F42D4C957F2D >> 32


@compiled
def _slot(table: Ints, node: int, word: int) -> int:
    """Find the edge's slot, or else an empty one, which leads to node 0."""
    last = len(table) - 1
    slot = _hash(node, word) & last
    while table[slot, 2] and (table[slot, 0] != node or table[slot, 1] != word):
        slot = (slot + 1) & last
    return slot


@compiled
def _hash_table(edges: Ints) -> tuple[Ints, Ints]:
    """Nearly every look-up fails. A sieve of bits, which fits the processor's cache, says so."""
    size = 8
    while size < 2 * len(edges):
        size *= 2
    table, sieve = np.zeros((size, 3), np.int32), np.zeros(size, np.uint8)
    for node, word, child in edges:
        table[_slot(table, node, word)] = node, word, child
        bit = _hash(node, word) & 8 * size - 1
        sieve[bit >> 3] |= 1 << (bit & 7)
    return table, sieve


@compiled
def _find(words: Ints, trie: tuple[Ints, ...], found: Ints) -> int:
    table, sieve, phrase_ends, firsts, nexts, terms = trie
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
            bit = _hash(node, words[end]) & 8 * len(sieve) - 1
            if not sieve[bit >> 3] >> (bit & 7) & 1:
                break
            node, end = table[_slot(table, node, words[end]), 2], end + 1
    return count
