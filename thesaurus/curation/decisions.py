"""Applies editors' decisions to a base vocabulary. Where the two disagree, the base wins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from thesaurus.curation.base_constraints import BaseConstraints
from thesaurus.curation.graph import VOUCHING, ConceptGraph, Constraint
from thesaurus.curation.links import TermPairs
from thesaurus.curation.senses_meant import is_within_word
from thesaurus.curation.term_index import TermIndex
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.decision import Decision


class AppliedDecisions:
    """The concept graph that a base vocabulary and decisions make, and what became of each one."""

    def __init__(self, index: TermIndex, decisions: Sequence[Decision], build_id: int) -> None:
        self._index, self.decisions = index, decisions
        self._standing = {each: index.constraint(each) for each in index.latest(decisions).values()}
        self._reset({})
        # Those that the base vocabulary itself now states
        self.adopted = {each for each, own in self._standing.items() if self._is_stated(each, own)}
        for decision in self._standing if index.policy.follows_base else ():
            # A build from before the adoption, as after a rollback, has dropped nothing.
            was_adopted = decision.adopted_in is not None and decision.adopted_in <= build_id
            if was_adopted and decision not in self.adopted:
                self._drop(decision)
        barred, self.unplaced = dict(self.refused), dict[Decision, str]()
        self._apply_all()
        while index.policy.needs_place and (unplaced := self._unplaced()):
            barred, self.unplaced = barred | self.refused | unplaced, self.unplaced | unplaced
            self._reset(barred)
            self._apply_all()
        standing = (each for each in decisions if each not in self.refused)
        self.blocklist = Blocklist.of(standing, index.resolver.spellings)

    def pairs(self, *kinds: str) -> TermPairs:
        """List the pairs of the applied decisions of these kinds."""
        return [(left, right) for _, (kind, left, right) in self._applied if kind in kinds]

    def terms(self, *kinds: str) -> list[int]:
        return [term for pair in self.pairs(*kinds) for term in pair]

    def implied_tops(self) -> dict[int, int]:
        """Find the new terms that are top concepts only for having a child, each with one."""
        graph, kept = self.graph, {*self.terms("keep", "prefer")}
        return {
            term: child
            for child, parent in self.pairs("broader")
            if self._index.policy.needs_place and self.base.head(parent) is None
            if not graph.parents(parent) and kept.isdisjoint(graph.group(parent))
            for term in graph.group(parent)
        }

    def _is_stated(self, decision: Decision, constraint: Constraint) -> bool:
        if constraint.kind != "define":
            return self.base.states(constraint)
        uri = self._index.owners.get(constraint.left, "")
        return decision.definition in self._index.base.texts(uri, "definition")

    def _reset(self, refused: Mapping[Decision, str]) -> None:
        self.graph = ConceptGraph(self._index.labels)
        self.base = BaseConstraints(self._index, self.graph)
        self.refused = dict(refused)  # with the reasons
        self.labels: dict[int, str] = {}  # of the terms that are written as editors wrote them
        self.defining: dict[Decision, int] = {}  # these are left to `Definitions`, with their terms
        self._applied: list[tuple[Decision, Constraint]] = []

    def _drop(self, decision: Decision) -> None:
        """Refuse a decision that the base once stated, and retire the terms that left with it."""
        index = self._index
        self.refused[decision] = "the vocabulary took that in, and has dropped it since"
        for term in self._standing[decision][1:]:
            if term not in index.owners:
                self.refused[decision] = index.retirement(term) or self.refused[decision]
                index.retired.setdefault(term, f"the vocabulary has dropped {index.labels[term]}")

    def _apply_all(self) -> None:
        settled = self.adopted | self.refused.keys()
        waiting: dict[object, tuple[Decision, Constraint]] = {}
        for decision in (each for each in self._standing if each not in settled):
            # Of a decision about a bare word and one about a sense, the later holds for that sense.
            for own in self._index.constraints(decision):
                subject = frozenset(own[1:]), decision.related is None, own.kind == "define"
                waiting.pop(subject, None)
                waiting[subject] = decision, own
        with self.graph.expecting([own for _, own in waiting.values()]):
            for decision, constraint in waiting.values():
                if constraint.kind == "define":
                    self.defining[decision] = constraint.left
                elif reason := self._apply(decision, constraint):
                    self.refused[decision] = reason

    def _apply(self, decision: Decision, constraint: Constraint) -> str | None:
        """Apply a decision, or return the reason why not."""
        index, (kind, left, right) = self._index, constraint
        ends = [(index.place(end), end.label, end.concept) for end in decision.ends]
        if kind in VOUCHING:
            losses = (index.loss(term, uri) for term, _, uri in ends)
            left_uri = next((uri for term, _, uri in ends if term == left), None)
            if reason := next(filter(None, losses), None) or self._moved(constraint, left_uri):
                return reason
        if self.base.states(constraint):  # by way of a label that was accepted
            return None
        if decision.related is not None and left == right:
            is_moot = is_within_word(decision)  # they are no longer told apart
            return None if is_moot else f"both are spellings of the term {index.labels[left]}"
        if reason := self.base.contradiction(constraint) or self.graph.constrain(constraint):
            return reason
        self._applied.append((decision, constraint))
        for term, label, _ in ends if kind in VOUCHING else ():
            is_spelt = index.policy.spells(kind, label, index.labels[term])
            if (
                is_spelt
                and term not in index.owners
                and (term not in self.labels or kind == "prefer")
            ):
                self.labels[term] = label
        return None

    def _moved(self, constraint: Constraint, child_uri: str | None) -> str | None:
        """Refuse a parent for a new concept that the base has since taken in and placed itself."""
        (kind, child, _), index = constraint, self._index
        if kind != "broader" or child_uri or child not in index.owners:
            return None
        parents = self.base.parents(index.heads[index.owners[child]])
        if not parents:
            return None
        listed = " and ".join(index.labels[parent] for parent in parents)
        return f"the vocabulary has since put {index.labels[child]} under {listed}"

    def _unplaced(self) -> dict[Decision, str]:
        """Find the decisions that would make a top concept of a term not accepted as one."""
        refused = map(self._standing.__getitem__, self.refused)
        orphans = {child for kind, child, _ in refused if kind == "broader"}
        standing = dict(enumerate(self._applied))
        naming = defaultdict[int, set[int]](set)  # for each term, positions in `standing`
        for position, (_, (kind, *terms)) in standing.items():
            for term in terms if kind in VOUCHING else ():
                naming[term].add(position)

        def positions(terms: Iterable[int]) -> list[int]:
            return sorted({at for term in terms for at in naming[term] if at in standing})

        def has_place(term: int) -> bool:
            group = self.graph.group(term)
            own = [standing[at][1] for at in positions(group)]
            is_placed = any(kind in ("broader", "keep") and left in group for kind, left, _ in own)
            # A new parent is a top unless it had a parent. `prefer` takes the place of `keep`.
            is_top = orphans.isdisjoint(group) and any(c.kind in ("broader", "prefer") for c in own)
            return is_placed or is_top or self.base.head(term) is not None

        unplaced, doubtful = {}, set(naming)
        while homeless := {term for term in doubtful if not has_place(term)}:
            doubtful = set()
            for position in positions(homeless):
                decision, (kind, left, right) = standing.pop(position)
                unplaced[decision] = (
                    f"{self._index.labels[right if right in homeless else left]} has no place yet:"
                    " accept it under a parent, or `keep` it as a top concept"
                )
                if kind == "broader":  # its child may be the next
                    orphans.add(left)
                    doubtful.update(self.graph.group(left))
        return unplaced
