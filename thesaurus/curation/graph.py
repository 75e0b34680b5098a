"""Concepts and their hierarchy, built a step at a time. No step may breach a constraint."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import cycle, islice, permutations
from typing import NamedTuple, TypeVar

from thesaurus.model.hierarchy import Hierarchy, Steps

T = TypeVar("T")


class Constraint(NamedTuple):
    """What an editor or the base states of two terms. One about a single term names it twice."""

    kind: str  # synonym, broader, related, expansion; reject, apart; prefer, keep, block or define
    left: int
    right: int


LINKING = ("synonym", "broader", "related", "expansion")
VOUCHING = (*LINKING, "prefer", "keep")  # these keep their terms in the thesaurus
MOST_SEARCHED = 100  # ancestors, for a way up to spell out in a message
FEW_CONSTRAINTS = 100  # to check one by one, each of which may take a search


class ConceptGraph:
    """A method that takes a step returns None, or else the reason why it did not take it."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self.groups: dict[int, tuple[int, ...]] = {}  # of the terms that have synonyms
        self._parents: defaultdict[int, list[int]] = defaultdict(list)
        self._children: defaultdict[int, list[int]] = defaultdict(list)
        self._constraints: defaultdict[int, dict[int, Constraint]] = defaultdict(dict)
        self._at_risk: dict[Constraint, None] = {}
        self._taken: list[Constraint] = []  # the steps that joined or linked terms
        # Indexes of the graph before the expected steps, and as it would be with all of them
        self.hierarchy = self._fullest = Hierarchy([])

    def start_from(
        self,
        concepts: Iterable[Sequence[int]],
        links: Iterable[tuple[int, int]],
        stated: Sequence[Constraint],
    ) -> list[Constraint]:
        """Add concepts, each with its preferred term first, and broader links, all unchecked.

        Returns those of the stated constraints that are breached already. They cannot be guarded,
        since every step would seem to breach them.
        """
        for members in concepts:
            self._regroup(tuple(members))
            self._register(Constraint("prefer", members[0], members[0]))
            self._taken += [Constraint("synonym", term, members[0]) for term in members[1:]]
        for child, parent in links:
            self._parents[child].append(parent)
            self._children[parent].append(child)
            self._taken.append(Constraint("broader", child, parent))
        self.hierarchy = self._fullest = _indexed(self._taken)
        faulty = [each for each in stated if self._breach(each)]
        for constraint in sorted(set(stated) - set(faulty)):
            self._register(constraint)
        return faulty

    @contextmanager
    def expecting(self, steps: Sequence[Constraint]) -> Iterator[None]:
        """Let these steps be tried. What holds if all or none are taken then needs no search."""
        before = len(self._taken)
        joining = [step for step in steps if step.kind in ("synonym", "broader")]
        if joining:
            self._fullest = _indexed(self._taken + joining)
            self._at_risk = dict.fromkeys(filter(self._is_at_risk, self._every_constraint()))
        yield
        if len(self._taken) - before < len(joining):
            self._fullest = _indexed(self._taken)
        self.hierarchy = self._fullest

    def try_steps(self, steps: Sequence[Constraint]) -> list[bool]:
        """Take each synonym or broader step that breaches nothing, and tell which were taken."""
        with self.expecting(steps):
            return [not self._take(step) for step in steps]

    def constrain(self, constraint: Constraint) -> str | None:
        """Take an expected step and guard it. A pair of terms, or a term, has one constraint."""
        kind, left, right = constraint
        self._register(constraint)
        if self._is_at_risk(constraint):
            self._at_risk[constraint] = None
        reason = self._blocked(left) or self._blocked(right)
        if not reason and kind in ("synonym", "broader"):
            reason = self._take(constraint)
        elif not reason:
            reason = self._first_breach(self._between(left, right))
        if reason:
            self._at_risk.pop(constraint, None)
            del self._constraints[left][right]
            self._constraints[right].pop(left, None)
        return reason

    def keep_apart(self, one: int, other: int) -> None:
        """Let no later step join two terms, unless something is stated of them already."""
        if other not in self.group(one) and other not in self._constraints[one]:
            self._register(Constraint("apart", one, other))

    def allows(self, child: int, parent: int) -> bool:
        """Tell whether a broader link could be added to the finished graph."""

        def is_within(low: int, high: int) -> bool:
            return high in self.group(low) or self.hierarchy.is_under(low, high)

        if is_within(child, parent) or is_within(parent, child):
            return False
        exposed = self._exposed(child, parent, self._breachable)
        # The link must not make a new way up between the ends of any of these.
        ends = [(a, b) for kind, a, b in exposed if kind in ("broader", "related")]
        ends += [(b, a) for kind, a, b in exposed if kind == "related"]
        return not any(is_within(low, child) and is_within(parent, high) for low, high in ends)

    def group(self, term: int) -> tuple[int, ...]:
        """List the terms of a term's concept."""
        return self.groups.get(term, (term,))

    def parents(self, term: int) -> list[int]:
        return [parent for each in self.group(term) for parent in self._parents.get(each, ())]

    def _take(self, step: Constraint) -> str | None:
        kind, left, right = step
        reason = self._merge(left, right) if kind == "synonym" else self._link(left, right)
        if not reason:
            self._taken.append(step)
        return reason

    def _merge(self, left: int, right: int) -> str | None:
        first, second = self.group(left), self.group(right)
        if right in first:
            return None
        if line := self._line(left, right) or self._line(right, left):
            return f"a concept would be its own ancestor ({line})"
        constraints = self._exposed(left, right, self._at_risk)
        constraints += self._exposed(right, left, self._at_risk)
        self._regroup(tuple(sorted(first + second)))
        if reason := self._first_breach(constraints):
            self._regroup(first)
            self._regroup(second)
        return reason

    def _link(self, child: int, parent: int) -> str | None:
        if parent in self.group(child):
            return f"a concept would be its own parent ({self._named(child)})"
        if line := self._line(parent, child):
            return f"the hierarchy would have a cycle ({line} already)"
        constraints = self._exposed(child, parent, self._at_risk)
        self._parents[child].append(parent)
        self._children[parent].append(child)
        if reason := self._first_breach(constraints):
            self._parents[child].pop()
            self._children[parent].pop()
        return reason

    def _register(self, constraint: Constraint) -> None:
        _, left, right = constraint
        self._constraints[left][right] = self._constraints[right][left] = constraint

    def _every_constraint(self) -> Iterator[Constraint]:
        return (constraint for own in self._constraints.values() for constraint in own.values())

    def _is_at_risk(self, constraint: Constraint) -> bool:
        """Tell whether the expected steps could make a way up that breaches it."""
        kind, left, right = constraint
        if kind == "broader":
            return self._fullest.is_implied(left, right)
        is_in_line = self._fullest.is_under(left, right) or self._fullest.is_under(right, left)
        return is_in_line and kind in ("related", "expansion")

    @cached_property
    def _breachable(self) -> list[Constraint]:
        """The constraints that a link between other terms could breach. An only parent is safe."""
        return [
            each
            for each in dict.fromkeys(self._every_constraint())
            if each.kind == "related"
            or (each.kind == "broader" and len(self.parents(each.left)) > 1)
        ]

    def _regroup(self, members: tuple[int, ...]) -> None:
        self.groups |= dict.fromkeys(members, members)

    def _named(self, term: int) -> str:
        return " = ".join(self._labels[member] for member in self.group(term))

    def _walk(self, start: int, steps: Steps, beside: int = -1) -> Iterator[tuple[int, int]]:
        """Yield the terms of a concept and all that `steps` lead to, each with the one before it.

        It keeps out of what `hierarchy` has above the term `beside`, unless that is on a cycle.
        """
        is_under = self.hierarchy.is_under
        beside = -1 if is_under(beside, beside) else beside
        waiting = list(self.group(start))
        found = set(waiting)
        yield from ((term, term) for term in self.group(start))
        while waiting:
            current = waiting.pop()
            for other in steps.get(current, ()):
                if other not in found and not is_under(beside, other):
                    found.update(group := self.group(other))
                    waiting += group
                    yield from ((term, current) for term in group)

    def _is_under(self, low: int, high: int) -> bool:
        group, is_known = self.group(high), self.hierarchy.is_under
        if low in group or not self._fullest.is_under(low, high):
            return False
        # Either search can tell, so the shorter sets the cost.
        both = self._walk(low, self._parents, beside=high), self._walk(high, self._children)
        return any(
            above in group or is_known(above, high) or below == low
            for (above, _), (below, _) in zip(*both, strict=False)
        )

    def _line(self, low: int, high: int) -> str | None:
        """Spell out the way up from one term to the other, if there is one."""
        if not self._is_under(low, high):
            return None
        before, way = dict(islice(self._walk(low, self._parents), MOST_SEARCHED)), [high]
        if high not in before:
            return f"{self._named(low)} < ... < {self._named(high)}"
        while way[-1] not in self.group(low):
            way.append(before[way[-1]])
        return " < ".join(map(self._named, reversed(way)))

    def _between(self, left: int, right: int) -> Iterator[Constraint]:
        for term in self.group(left):
            constraints = self._constraints.get(term, {})
            yield from (constraints[other] for other in self.group(right) if other in constraints)

    def _blocked(self, term: int) -> str | None:
        constraints = self._constraints[term]
        if term in constraints and constraints[term].kind == "block":
            for other, constraint in constraints.items():
                if constraint.kind in LINKING:
                    return (
                        f"{self._labels[term]} would be blocked, yet have an accepted relation"
                        f" with {self._labels[other]}"
                    )
        return None

    def _exposed(self, low: int, high: int, at_risk: Collection[Constraint]) -> list[Constraint]:
        """List at least the constraints that a new way up from `low` to `high` could breach.

        They are the first concept's own, and those from below it to something newly above it.
        """
        own = [*filter(None, self._constraints_on(self.group(low)))]
        if not at_risk:
            return own
        walk_down = partial(self._walk, low, self._children)
        walk_up = partial(self._walk, high, self._parents, low)
        met = (self._constraints_on(term for term, _ in walk()) for walk in (walk_down, walk_up))
        found = [*filter(None, _shortest(at_risk, *met))]
        if len(found) > FEW_CONSTRAINTS:
            below, above = dict(walk_down()), dict(walk_up())
            found = [
                each
                for each in found
                if any(a in below and b in above for a, b in permutations(each[1:]))
            ]
        return own + found

    def _constraints_on(self, terms: Iterable[int]) -> Iterator[Constraint | None]:
        for term in terms:
            yield None  # for `_shortest`, since a term costs time even if it has no constraint
            yield from self._constraints.get(term, {}).values()

    def _first_breach(self, constraints: Iterable[Constraint]) -> str | None:
        return next(filter(None, map(self._breach, constraints)), None)

    def _breach(self, constraint: Constraint) -> str | None:
        kind, left, right = constraint
        pair = f"{self._labels[left]} and {self._labels[right]}"
        if kind in ("synonym", "keep", "block"):
            return None
        if kind == "prefer":
            if sum(each.kind == "prefer" for each in self._between(left, left)) > 1:
                return f"a concept would have two preferred labels ({self._named(left)})"
        elif right in self.group(left):
            how = "a rejected pair" if kind == "reject" else "accepted as distinct"
            return f"{pair}, {how}, would share a concept ({self._named(left)})"
        elif kind == "reject":
            if any(each.kind in LINKING for each in self._between(left, right)):
                return (
                    f"{pair}, a rejected pair, would be joined by the relation accepted between"
                    f" {self._named(left)} and {self._named(right)}"
                )
        elif kind == "apart":
            return None
        elif kind == "broader":
            if line := next(filter(None, (self._line(p, right) for p in self.parents(left))), None):
                return f"the link of {pair} would be redundant ({self._named(left)} < {line})"
        elif line := self._line(left, right) or self._line(right, left):
            return f"{pair} would be related, yet one is an ancestor of the other ({line})"
        return None


def _indexed(steps: Sequence[Constraint]) -> Hierarchy:
    links = [(child, parent) for kind, child, parent in steps if kind == "broader"]
    synonyms = [(one, other) for kind, one, other in steps if kind == "synonym"]
    return Hierarchy(links, synonyms if links else [])


def _shortest(*series: Iterable[T]) -> list[T]:
    """List the series that has the fewest items, taking no more than that from the others."""
    turns = cycle([(iter(each), list[T]()) for each in series])
    while True:
        items, taken = next(turns)
        try:
            taken.append(next(items))
        except StopIteration:
            return taken
