"""Concepts and their hierarchy, grown a step at a time. A step against a ruling is not taken."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class Ruling(NamedTuple):
    """An editor's decision, about places in a draft. One about a single term names it twice."""

    verdict: str  # synonym, broader, related, expansion; reject; prefer, keep or block
    left: int
    right: int


LINKING = ("synonym", "broader", "related", "expansion")
VOUCHING = (*LINKING, "prefer", "keep")  # these keep their terms in the thesaurus


class Structure:
    """`rule`, `merge` and `link` return None if they took the step, or else the reason why not."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self.groups: dict[int, tuple[int, ...]] = {}  # of the terms that have synonyms
        self._parents: defaultdict[int, list[int]] = defaultdict(list)
        self._children: defaultdict[int, list[int]] = defaultdict(list)
        self._rulings: defaultdict[int, dict[int, Ruling]] = defaultdict(dict)

    def rule(self, ruling: Ruling) -> str | None:
        """A pair of terms, or a single one, can have only one ruling."""
        verdict, left, right = ruling
        self._register(ruling)
        reason = self._blocked(left) or self._blocked(right)
        if not reason and verdict == "synonym":
            reason = self.merge(left, right)
        elif not reason and verdict == "broader":
            reason = self.link(left, right)
        elif not reason:
            reason = self._first_breach(self._between(left, right))
        if reason:
            del self._rulings[left][right]
            self._rulings[right].pop(left, None)
        return reason

    def merge(self, left: int, right: int) -> str | None:
        first, second = self._group(left), self._group(right)
        if right in first:
            return None
        if line := self._line(left, right) or self._line(right, left):
            return f"a concept would be its own ancestor ({line})"
        self._regroup(tuple(sorted(first + second)))
        if reason := self._breach_below(left):
            self._regroup(first)
            self._regroup(second)
        return reason

    def link(self, child: int, parent: int) -> str | None:
        if parent in self._group(child):
            return f"a concept would be its own parent ({self._named(child)})"
        if line := self._line(parent, child):
            return f"the hierarchy would have a cycle ({line} already)"
        self._parents[child].append(parent)
        self._children[parent].append(child)
        if reason := self._breach_below(child):
            self._unlink(child, parent)
        return reason

    def parents(self, term: int) -> list[int]:
        return [parent for each in self._group(term) for parent in self._parents.get(each, ())]

    def _register(self, ruling: Ruling) -> None:
        _, left, right = ruling
        self._rulings[left][right] = self._rulings[right][left] = ruling

    def _unlink(self, child: int, parent: int) -> None:
        """Take back the latest link."""
        self._parents[child].pop()
        self._children[parent].pop()

    def _group(self, term: int) -> tuple[int, ...]:
        return self.groups.get(term, (term,))

    def _regroup(self, members: tuple[int, ...]) -> None:
        self.groups |= dict.fromkeys(members, members)

    def _named(self, term: int) -> str:
        return " = ".join(self._labels[member] for member in self._group(term))

    def _reach(self, term: int, steps: Mapping[int, list[int]]) -> dict[int, int]:
        """The terms of every concept that `steps` lead to, each with the term before it."""
        found: dict[int, int] = {}
        waiting = list(self._group(term))
        while waiting:
            current = waiting.pop()
            for other in steps.get(current, ()):
                if other not in found:
                    found |= dict.fromkeys(self._group(other), current)
                    waiting += self._group(other)
        return found

    def _line(self, low: int, high: int) -> str | None:
        """The way up from one term to the other, in words, if there is one."""
        above, way = self._reach(low, self._parents), [high]
        while way[-1] in above and way[-1] not in self._group(low):  # a kept one may have cycles
            way.append(above[way[-1]])
        return " < ".join(map(self._named, reversed(way))) if len(way) > 1 else None

    def _between(self, left: int, right: int) -> Iterator[Ruling]:
        for term in self._group(left):
            rulings = self._rulings.get(term, {})
            yield from (rulings[other] for other in self._group(right) if other in rulings)

    def _blocked(self, term: int) -> str | None:
        rulings = self._rulings[term]
        if term in rulings and rulings[term].verdict == "block":
            for other, ruling in rulings.items():
                if ruling.verdict in LINKING:
                    return (
                        f"{self._labels[term]} would be blocked, yet have an accepted relation"
                        f" with {self._labels[other]}"
                    )
        return None

    def _breach_below(self, term: int) -> str | None:
        """A step changes the ancestors only of the concept that takes it, and of those below."""
        if not self._rulings:
            return None
        terms = (*self._group(term), *self._reach(term, self._children))
        return self._first_breach(r for t in terms for r in self._rulings.get(t, {}).values())

    def _first_breach(self, rulings: Iterator[Ruling]) -> str | None:
        return next(filter(None, map(self._breach, rulings)), None)

    def _breach(self, ruling: Ruling) -> str | None:
        verdict, left, right = ruling
        pair = f"{self._labels[left]} and {self._labels[right]}"
        if verdict in ("synonym", "keep", "block"):
            return None
        if verdict == "prefer":
            if sum(each.verdict == "prefer" for each in self._between(left, left)) > 1:
                return f"a concept would have two preferred labels ({self._named(left)})"
        elif right in self._group(left):
            how = "a rejected pair" if verdict == "reject" else "accepted as distinct"
            return f"{pair}, {how}, would share a concept ({self._named(left)})"
        elif verdict == "reject":
            if any(each.verdict in LINKING for each in self._between(left, right)):
                return (
                    f"{pair}, a rejected pair, would be joined by the relation accepted between"
                    f" {self._named(left)} and {self._named(right)}"
                )
        elif verdict == "broader":
            if line := next(filter(None, (self._line(p, right) for p in self.parents(left))), None):
                return f"the link of {pair} would be redundant ({self._named(left)} < {line})"
        elif line := self._line(left, right) or self._line(right, left):
            return f"{pair} would be related, yet one is an ancestor of the other ({line})"
        return None
