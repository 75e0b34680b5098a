"""Concepts and their hierarchy, grown a step at a time. A step against a ruling is not taken."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice, permutations
from typing import NamedTuple, TypeVar

from thesaurus.model.hierarchy import Hierarchy, Steps

T = TypeVar("T")


class Ruling(NamedTuple):
    """An editor's decision, about places in a draft. One about a single term names it twice."""

    verdict: str  # synonym, broader, related, expansion; reject; prefer, keep or block
    left: int
    right: int


LINKING = ("synonym", "broader", "related", "expansion")
VOUCHING = (*LINKING, "prefer", "keep")  # these keep their terms in the thesaurus
MOST_SEARCHED = 100  # ancestors, for a way up to spell out in a message
FEW_RULINGS = 100  # to check one by one, each of which may take a search


class Structure:
    """`rule`, `merge` and `link` return None if they took the step, or else the reason why not.

    They take only steps that were given to `foresee`.
    """

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self.groups: dict[int, tuple[int, ...]] = {}  # of the terms that have synonyms
        self._parents: defaultdict[int, list[int]] = defaultdict(list)
        self._children: defaultdict[int, list[int]] = defaultdict(list)
        self._rulings: defaultdict[int, dict[int, Ruling]] = defaultdict(dict)
        self.foresee()

    def foresee(self, steps: Sequence[Ruling] = ()) -> None:
        """Learn the steps to come. What holds if all or none are taken then needs no search."""
        links = [(child, parent) for child, own in self._parents.items() for parent in own]
        synonyms = [(term, members[0]) for term, members in self.groups.items()]
        self.hierarchy = self._fullest = Hierarchy(links, synonyms)  # as of now; with every step
        if steps:
            links += [(a, b) for verdict, a, b in steps if verdict == "broader"]
            synonyms += [(a, b) for verdict, a, b in steps if verdict == "synonym"]
            self._fullest = Hierarchy(links, synonyms)
        self._at_risk = dict.fromkeys(filter(self._is_at_risk, self._every_ruling()))

    def rule(self, ruling: Ruling) -> str | None:
        """A pair of terms, or a single one, can have only one ruling."""
        verdict, left, right = ruling
        self._register(ruling)
        if self._is_at_risk(ruling):
            self._at_risk[ruling] = None
        reason = self._blocked(left) or self._blocked(right)
        if not reason and verdict == "synonym":
            reason = self.merge(left, right)
        elif not reason and verdict == "broader":
            reason = self.link(left, right)
        elif not reason:
            reason = self._first_breach(self._between(left, right))
        if reason:
            self._at_risk.pop(ruling, None)
            del self._rulings[left][right]
            self._rulings[right].pop(left, None)
        return reason

    def merge(self, left: int, right: int) -> str | None:
        first, second = self._group(left), self._group(right)
        if right in first:
            return None
        if line := self._line(left, right) or self._line(right, left):
            return f"a concept would be its own ancestor ({line})"
        rulings = self._exposed(left, right, self._at_risk)
        rulings += self._exposed(right, left, self._at_risk)
        self._regroup(tuple(sorted(first + second)))
        if reason := self._first_breach(rulings):
            self._regroup(first)
            self._regroup(second)
        return reason

    def link(self, child: int, parent: int) -> str | None:
        if parent in self._group(child):
            return f"a concept would be its own parent ({self._named(child)})"
        if line := self._line(parent, child):
            return f"the hierarchy would have a cycle ({line} already)"
        rulings = self._exposed(child, parent, self._at_risk)
        self._parents[child].append(parent)
        self._children[parent].append(child)
        if reason := self._first_breach(rulings):
            self._parents[child].pop()
            self._children[parent].pop()
        return reason

    def parents(self, term: int) -> list[int]:
        return [parent for each in self._group(term) for parent in self._parents.get(each, ())]

    def _register(self, ruling: Ruling) -> None:
        _, left, right = ruling
        self._rulings[left][right] = self._rulings[right][left] = ruling

    def _every_ruling(self) -> Iterator[Ruling]:
        return (ruling for own in self._rulings.values() for ruling in own.values())

    def _is_at_risk(self, ruling: Ruling) -> bool:
        """Whether the foreseen steps could make a way up that breaches it."""
        verdict, left, right = ruling
        if verdict == "broader":
            return self._fullest.is_implied(left, right)
        is_in_line = self._fullest.is_under(left, right) or self._fullest.is_under(right, left)
        return is_in_line and verdict in ("related", "expansion")

    def _group(self, term: int) -> tuple[int, ...]:
        return self.groups.get(term, (term,))

    def _regroup(self, members: tuple[int, ...]) -> None:
        self.groups |= dict.fromkeys(members, members)

    def _named(self, term: int) -> str:
        return " = ".join(self._labels[member] for member in self._group(term))

    def _walk(self, start: int, steps: Steps, beside: int = -1) -> Iterator[tuple[int, int]]:
        """The terms of a concept and of all that `steps` lead to, each with the term before it.

        It keeps out of what `hierarchy` has above the term `beside`, unless that is on a cycle.
        """
        is_under = self.hierarchy.is_under
        beside = -1 if is_under(beside, beside) else beside
        waiting = list(self._group(start))
        found = set(waiting)
        yield from ((term, term) for term in self._group(start))
        while waiting:
            current = waiting.pop()
            for other in steps.get(current, ()):
                if other not in found and not is_under(beside, other):
                    found.update(group := self._group(other))
                    waiting += group
                    yield from ((term, current) for term in group)

    def _is_under(self, low: int, high: int) -> bool:
        group, is_known = self._group(high), self.hierarchy.is_under
        if low in group or not self._fullest.is_under(low, high):
            return False
        # Either search can tell, so the shorter sets the cost.
        both = self._walk(low, self._parents, beside=high), self._walk(high, self._children)
        return any(
            above in group or is_known(above, high) or below == low
            for (above, _), (below, _) in zip(*both, strict=False)
        )

    def _line(self, low: int, high: int) -> str | None:
        """The way up from one term to the other, in words, if there is one."""
        if not self._is_under(low, high):
            return None
        before, way = dict(islice(self._walk(low, self._parents), MOST_SEARCHED)), [high]
        if high not in before:
            return f"{self._named(low)} < ... < {self._named(high)}"
        while way[-1] not in self._group(low):
            way.append(before[way[-1]])
        return " < ".join(map(self._named, reversed(way)))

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

    def _exposed(self, low: int, high: int, at_risk: Iterable[Ruling]) -> list[Ruling]:
        """Rulings that include all that a new way up from one term to the other could breach.

        They are the first concept's own, and those from below it to something newly above it.
        """
        walks = (
            partial(self._walk, low, self._children),
            partial(self._walk, high, self._parents, low),
        )
        met = (self._rulings_on(term for term, _ in walk()) for walk in walks)
        found = [*filter(None, _shortest(at_risk, *met))]
        if len(found) > FEW_RULINGS:
            below, above = (dict(walk()) for walk in walks)
            found = [
                each
                for each in found
                if any(a in below and b in above for a, b in permutations(each[1:]))
            ]
        return [*filter(None, self._rulings_on(self._group(low))), *found]

    def _rulings_on(self, terms: Iterable[int]) -> Iterator[Ruling | None]:
        for term in terms:
            yield None  # for `_shortest`, since a term costs time even if it has no ruling
            yield from self._rulings.get(term, {}).values()

    def _first_breach(self, rulings: Iterable[Ruling]) -> str | None:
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


def _shortest(*series: Iterable[T]) -> list[T]:
    """The one that has the fewest items. No more than that are taken from the others."""
    turns = cycle([(iter(each), list[T]()) for each in series])
    while True:
        items, taken = next(turns)
        try:
            taken.append(next(items))
        except StopIteration:
            return taken
