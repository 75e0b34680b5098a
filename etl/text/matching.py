"""Finds terms in a block of word ids, those inside longer terms too."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from etl.arrays import Flags, Ints, compiled, pointers


class Mentions(NamedTuple):
    """In order of their start, then of their end."""

    terms: Ints
    starts: Ints
    ends: Ints  # one past the last word


class Matcher:
    """A trie over word ids. The node of a single word is that word's id."""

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
        size += len(children)
        edges = [(node, word, child) for (node, word), child in children.items()]
        parents, words_out, nodes_out = np.array(sorted(edges), np.int32).reshape(-1, 3).T.copy()
        nodes, terms = np.array(sorted(endings), np.int32).reshape(-1, 2).T.copy()
        follows = np.bincount(words_out, minlength=size) > 0  # most words end the search at once
        self._trie = (
            follows,
            pointers(parents, size),
            words_out,
            nodes_out,
            pointers(nodes, size),
            terms,
        )

    def find(self, words: Ints) -> Mentions:
        found = np.empty((3, len(words)), np.int32)
        while (count := _find(words, *self._trie, found)) > found.shape[1]:
            found = np.empty((3, count), np.int32)
        return Mentions(*found[:, :count])


@compiled
def _find(
    words: Ints,
    follows: Flags,
    edges: Ints,
    edge_words: Ints,
    edge_nodes: Ints,
    endings: Ints,
    terms: Ints,
    found: Ints,
) -> int:
    count = 0
    for start in range(len(words)):
        node, end = words[start], start + 1
        while True:
            for ending in range(endings[node], endings[node + 1]):
                if count < found.shape[1]:
                    found[0, count], found[1, count], found[2, count] = terms[ending], start, end
                count += 1
            low, last = edges[node], edges[node + 1]
            if low == last or end == len(words) or not follows[words[end]]:
                break
            high = last
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if edge_words[middle] < words[end] else (low, middle)
            if low == last or edge_words[low] != words[end]:
                break
            node, end = edge_nodes[low], end + 1
    return count
