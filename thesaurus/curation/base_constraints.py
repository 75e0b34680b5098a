"""The kept concepts and links, faults and all. A step that would change one is not taken."""

from functools import cached_property

from thesaurus.curation.constraints import Ruling, Structure
from thesaurus.curation.names import KeptNames
from thesaurus.model.hierarchy import Hierarchy
from thesaurus_etl.sources.skos.vocabulary import Vocabulary


class KeptStructure(Structure):
    """A concept's links are those of its preferred term."""

    def __init__(self, names: KeptNames, vocabulary: Vocabulary) -> None:
        super().__init__(names.labels)
        self._owners = names.owners
        self._heads = heads = {uri: members[0] for uri, members in names.members.items()}
        for members in names.members.values():
            self._regroup(tuple(members))
            self._register(Ruling("prefer", members[0], members[0]))

        def numbered(pairs: set[tuple[str, str]]) -> list[tuple[int, int]]:
            return sorted((names.node(a), names.node(b)) for a, b in sorted(pairs) if a != b)

        # Links with a deprecated concept, or another vocabulary's, are guarded but not published.
        broader = numbered(vocabulary.broader())
        related = numbered({(min(pair), max(pair)) for pair in vocabulary.pairs("related")})
        self.broader, self.related = (
            [pair for pair in pairs if self._are_kept(*pair)] for pairs in (broader, related)
        )
        self.tops = {heads[uri] for uri, _ in vocabulary.tops() if uri in heads}
        # So is an ancestor that is not said to be a parent.
        direct, remote = Hierarchy(broader), numbered(vocabulary.broader_transitive())
        for child, parent in broader + [pair for pair in remote if not direct.is_under(*pair)]:
            self._parents[child].append(parent)
            self._children[parent].append(child)
        self.foresee()

        stated = [Ruling("related", *pair) for pair in related]
        stated += [Ruling("broader", *pair) for pair in broader]
        self._stated = {*stated, *(Ruling("related", b, a) for a, b in self.related)}
        # A link that is at fault already cannot be guarded: every step would seem to breach it.
        faulty = [ruling for ruling in stated if self._breach(ruling)]
        for ruling in sorted(set(stated) - set(faulty)):
            self._register(ruling)
        self.faulty = [ruling for ruling in faulty if self._are_kept(*ruling[1:])]

    def _are_kept(self, one: int, other: int) -> bool:
        return one in self._owners and other in self._owners

    def head(self, term: int) -> int | None:
        """The preferred term of the kept concept that this term is, or has joined."""
        owner = next(filter(None, map(self._owners.get, self._group(term))), None)
        return None if owner is None else self._heads[owner]

    def kept_parents(self, term: int) -> list[int]:
        """The concepts in use that the vocabulary itself has directly above a preferred term."""
        stated = (p for p in self._parents.get(term, ()) if ("broader", term, p) in self._stated)
        return [parent for parent in stated if self._are_kept(term, parent)]

    def states(self, ruling: Ruling) -> bool:
        """Whether the vocabulary itself says as much."""
        verdict, left, right = ruling
        if verdict in ("synonym", "keep"):
            return left in self._owners and self._owners[left] == self._owners.get(right)
        if verdict == "prefer":
            return self.head(left) == left
        return (verdict, self.head(left), self.head(right)) in self._stated

    def rule(self, ruling: Ruling) -> str | None:
        return self._contradiction(ruling) or super().rule(ruling)

    def allows(self, child: int, parent: int) -> bool:
        """Whether a broader link could be accepted, once every step is taken."""

        def is_within(low: int, high: int) -> bool:
            return high in self._group(low) or self.hierarchy.is_under(low, high)

        if is_within(child, parent) or is_within(parent, child):
            return False
        if self._contradiction(Ruling("broader", child, parent)):
            return False
        rulings = self._exposed(child, parent, self._breachable)
        # The link must not make a new way up between the ends of any of these.
        ends = [(a, b) for verdict, a, b in rulings if verdict in ("broader", "related")]
        ends += [(b, a) for verdict, a, b in rulings if verdict == "related"]
        return not any(is_within(low, child) and is_within(parent, high) for low, high in ends)

    @cached_property
    def _breachable(self) -> list[Ruling]:
        """The rulings that a link between other terms could breach. An only parent is safe."""
        return [
            ruling
            for ruling in dict.fromkeys(self._every_ruling())
            if ruling.verdict == "related"
            or (ruling.verdict == "broader" and len(self.parents(ruling.left)) > 1)
        ]

    def _contradiction(self, ruling: Ruling) -> str | None:
        verdict, left, right = ruling
        one, other = self.head(left), self.head(right)
        name, pair = self._labels[left], f"{self._labels[left]} and {self._labels[right]}"
        if left == right:
            if verdict == "block" and left in self._owners:
                return f"the vocabulary has the label {name}"
            if verdict == "prefer" and one is not None:
                return f"the vocabulary prefers {self._labels[one]}"
            return None
        if one is not None and other is not None:
            if one != other and verdict == "synonym":
                return f"the vocabulary keeps {pair} as two concepts"
            if one == other and left in self._owners and right in self._owners:
                return f"the vocabulary has {pair} as labels of one concept"
            if (stated := self._statement(one, other)) and not self.states(ruling):
                return f"the vocabulary has {stated}"
        if verdict == "broader" and one in self.tops:
            return f"the vocabulary has {name} as a top concept"
        for top, joining in ((one, right), (other, left)) if verdict == "synonym" else ():
            if top is not None and top in self.tops and self.parents(joining):
                return f"the vocabulary has {self._labels[top]} as a top concept"
        return None

    def _statement(self, one: int, other: int) -> str | None:
        for low, high in ((one, other), (other, one)):
            if ("broader", low, high) in self._stated:
                return f"{self._labels[high]} as broader than {self._labels[low]}"
        if ("related", one, other) in self._stated:
            return f"{self._labels[one]} as related to {self._labels[other]}"
        return None
