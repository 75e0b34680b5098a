"""A hierarchy with no cycles and no redundant links."""

from collections import defaultdict
from collections.abc import Iterable


class Hierarchy:
    def __init__(self, links: Iterable[tuple[int, int]]) -> None:
        """Takes (child, parent) links, the surest first, and skips any that would close a cycle."""
        self._parents: defaultdict[int, set[int]] = defaultdict(set)
        for child, parent in links:
            if child != parent and child not in self.ancestors(parent):
                self._parents[child].add(parent)

    def ancestors(self, node: int) -> set[int]:
        found: set[int] = set()
        waiting = [node]
        while waiting:
            new = self._parents.get(waiting.pop(), found) - found
            found |= new
            waiting += new
        return found

    def direct_links(self) -> list[tuple[int, int]]:
        """The links that no longer way up implies."""
        return [
            (child, parent)
            for child, parents in self._parents.items()
            for parent in parents.difference(*map(self.ancestors, parents))
        ]

    def all_links(self) -> list[tuple[int, int]]:
        return [(child, ancestor) for child in self._parents for ancestor in self.ancestors(child)]
