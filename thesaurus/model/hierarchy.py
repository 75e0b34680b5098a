"""Tells what is above what in a hierarchy of any depth, without listing anyone's ancestors."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from itertools import chain

import numpy as np

from thesaurus_etl.arrays import Flags, Ints

Steps = Mapping[int, Iterable[int]]


class Hierarchy:
    """A fixed set of (child, parent) links between terms. It may have cycles.

    The terms of a concept are one node, and so are those of a cycle. Nodes are numbered down a
    spanning tree, so that each one's descendants are a few runs of numbers: one in a tree.
    """

    def __init__(
        self, links: Iterable[tuple[int, int]], synonyms: Iterable[tuple[int, int]] = ()
    ) -> None:
        links, synonyms = list(links), list(synonyms)
        # Synonyms lead to each other, as the terms of a cycle do.
        self._nodes = _components([*links, *synonyms, *((b, a) for a, b in synonyms)])
        size = max(self._nodes.values(), default=-1) + 1
        self._parents: list[set[int]] = [set() for _ in range(size)]  # a cycle is its own
        for child, parent in links:
            self._parents[self._nodes[child]].add(self._nodes[parent])
        self._numbers = _tree_numbers(self._parents)
        self._bounds: list[list[int]] = [[] for _ in range(size)]  # of runs: start, end, start...
        below: defaultdict[int, list[int]] = defaultdict(list)
        for node in reversed(range(size)):
            own, parents = [self._numbers[node], self._numbers[node] + 1], self._parents[node]
            if node in below or node in parents:
                self._bounds[node] = _joined(below.pop(node, []) + own * (node in parents))
            for parent in parents - {node}:
                below[parent] += own + self._bounds[node]

    def is_under(self, low: int, high: int) -> bool:
        """Whether one or more links lead up from the first term to the second."""
        nodes = self._nodes
        return low in nodes and high in nodes and self._is_under(nodes[low], nodes[high])

    def is_implied(self, child: int, parent: int) -> bool:
        """Whether two or more links lead up from the first term to the second."""
        nodes = self._nodes
        if child not in nodes or parent not in nodes:
            return False
        return any(self._is_under(each, nodes[parent]) for each in self._parents[nodes[child]])

    def are_in_line(self, left: Ints, right: Ints) -> Flags:
        """For each pair of terms, whether either is under the other."""
        size = len(self._numbers)
        # Other terms share a last node, which is under nothing and has nothing under it.
        nodes = np.full(max([left.max(initial=0), right.max(initial=0), *self._nodes]) + 1, size)
        nodes[list(self._nodes)] = list(self._nodes.values())
        numbers, is_in_line = np.array([*self._numbers, size]), np.zeros(len(left), bool)
        for low, high in ((left, right), (right, left)):
            codes = nodes[high] * (size + 1) + numbers[nodes[low]]
            is_in_line |= np.searchsorted(self._coded_bounds, codes, "right") % 2 == 1
        return is_in_line

    def inherited(self, values: Mapping[int, Set[str]]) -> dict[int, frozenset[str]]:
        """For each term that has ancestors, all their values."""
        own: defaultdict[int, set[str]] = defaultdict(set)
        for term in values.keys() & self._nodes.keys():
            own[self._nodes[term]] |= values[term]
        above = [frozenset[str]()] * len(self._parents)
        for node, parents in enumerate(self._parents):
            above[node] = above[node].union(*(above[each] | own[each] for each in parents))
        return {term: above[node] for term, node in self._nodes.items() if self._parents[node]}

    def _is_under(self, low: int, high: int) -> bool:
        return bisect_right(self._bounds[high], self._numbers[low]) % 2 == 1

    @cached_property
    def _coded_bounds(self) -> Ints:
        """Every node's bounds in one ascending array."""
        size, counts = len(self._bounds), np.array([*map(len, self._bounds)], np.int64)
        bounds = np.fromiter(chain.from_iterable(self._bounds), np.int64)
        return np.repeat(np.arange(size) * (size + 1), counts) + bounds


def _components(links: list[tuple[int, int]]) -> dict[int, int]:
    """Numbers the strongly connected components, parents first, by Kosaraju's algorithm."""
    parents, children = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for child, parent in links:
        parents[child].append(parent)
        children[parent].append(child)
    seen: set[int] = set()
    finished = [term for top in children for term in _post_order(top, children, seen)]
    seen.clear()
    found = filter(None, (_post_order(term, parents, seen) for term in reversed(finished)))
    return {term: number for number, terms in enumerate(found) for term in terms}


def _post_order(start: int, steps: Steps, seen: set[int]) -> list[int]:
    """The terms that a depth-first search newly sees, each after those that it led to."""
    order, way = [], [(start, iter([start]))]
    while way:
        for term in way[-1][1]:
            if term not in seen:
                seen.add(term)
                way.append((term, iter(steps.get(term, ()))))
                break
        else:
            order.append(way.pop()[0])
    return order[:-1]


def _tree_numbers(parents: list[set[int]]) -> list[int]:
    """Numbers the nodes depth first, in the tree that has each under its deepest parent."""
    depths, children = [0] * len(parents), defaultdict[int, list[int]](list)
    for node, own in enumerate(parents):
        deepest = max(own - {node}, key=depths.__getitem__, default=-1)
        depths[node] = 0 if deepest < 0 else depths[deepest] + 1
        children[deepest].append(node)
    numbers = {node: number for number, node in enumerate(_post_order(-1, children, set()))}
    return [numbers[node] for node in range(len(parents))]


def _joined(bounds: list[int]) -> list[int]:
    """The bounds of the union of these runs."""
    joined: list[int] = []
    for start, end in sorted(zip(bounds[::2], bounds[1::2], strict=True)):
        if joined and start <= joined[-1]:
            joined[-1] = max(joined[-1], end)
        else:
            joined += start, end
    return joined
