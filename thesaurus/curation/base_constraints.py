"""Puts a base vocabulary into a concept graph, faults and all, and guards it against change."""

from thesaurus.curation.graph import ConceptGraph, Constraint
from thesaurus.curation.links import TermPairs, certain
from thesaurus.curation.term_index import TermIndex
from thesaurus.model.hierarchy import Hierarchy
from thesaurus.model.pairs import Links, Type


class BaseConstraints:
    """What the base vocabulary states. A concept's links are those of its preferred term."""

    def __init__(self, index: TermIndex, graph: ConceptGraph) -> None:
        self._graph, self._labels = graph, index.labels
        self._owners, self._heads, base = index.owners, index.heads, index.base

        def numbered(pairs: set[tuple[str, str]]) -> TermPairs:
            return sorted((index.node(a), index.node(b)) for a, b in sorted(pairs) if a != b)

        # Links with a deprecated concept, or another vocabulary's, are guarded but not published.
        broader = numbered(base.broader())
        related = numbered({(min(pair), max(pair)) for pair in base.pairs("related")})
        # So is an ancestor that is not said to be a parent.
        if remote := numbered(base.broader_transitive()):
            direct = Hierarchy(broader)
            remote = [pair for pair in remote if not direct.is_under(*pair)]
        stated = [Constraint("related", *pair) for pair in related]
        stated += [Constraint("broader", *pair) for pair in broader]
        faulty = graph.start_from(index.members.values(), broader + remote, stated)

        self.faulty = [each for each in faulty if self._are_in_use(each.left, each.right)]
        self.tops = {self._heads[uri] for uri, _ in base.tops() if uri in self._heads}
        self.broader = [pair for pair in broader if self._are_in_use(*pair)]
        related = [pair for pair in related if self._are_in_use(*pair)]
        synonyms = [(term, own[0]) for own in index.members.values() for term in own[1:]]
        self.links = Links.join(
            certain(Type.SYNONYM, synonyms),
            certain(Type.BROADER, self.broader),
            certain(Type.RELATED, related),
        )
        self._stated = {*stated, *(Constraint("related", b, a) for a, b in related)}

    def head(self, term: int) -> int | None:
        """Find the preferred term of the base concept that this term is, or has joined."""
        owner = next(filter(None, map(self._owners.get, self._graph.group(term))), None)
        return None if owner is None else self._heads[owner]

    def parents(self, head: int) -> list[int]:
        """List the concepts in use that the base itself has directly above a preferred term."""
        stated = {p for p in self._graph.parents(head) if ("broader", head, p) in self._stated}
        return sorted(stated & self._owners.keys())

    def states(self, constraint: Constraint) -> bool:
        """Tell whether the base itself says what a constraint does."""
        kind, left, right = constraint
        if kind in ("synonym", "keep"):
            return left in self._owners and self._owners[left] == self._owners.get(right)
        if kind == "prefer":
            return self.head(left) == left
        return (kind, self.head(left), self.head(right)) in self._stated

    def contradiction(self, constraint: Constraint) -> str | None:
        """Say what the base states against a constraint, if anything."""
        kind, left, right = constraint
        one, other = self.head(left), self.head(right)
        name, pair = self._labels[left], f"{self._labels[left]} and {self._labels[right]}"
        if left == right:
            if kind == "block" and left in self._owners:
                return f"the vocabulary has the label {name}"
            if kind == "prefer" and one is not None:
                return f"the vocabulary prefers {self._labels[one]}"
            return None
        if one is not None and other is not None:
            if one != other and kind == "synonym":
                return f"the vocabulary keeps {pair} as two concepts"
            if one == other and self._are_in_use(left, right):
                return f"the vocabulary has {pair} as labels of one concept"
            if (stated := self._statement(one, other)) and not self.states(constraint):
                return f"the vocabulary has {stated}"
        if kind == "broader" and one in self.tops:
            return f"the vocabulary has {name} as a top concept"
        for top, joining in ((one, right), (other, left)) if kind == "synonym" else ():
            if top is not None and top in self.tops and self._graph.parents(joining):
                return f"the vocabulary has {self._labels[top]} as a top concept"
        return None

    def _are_in_use(self, one: int, other: int) -> bool:
        return one in self._owners and other in self._owners

    def _statement(self, one: int, other: int) -> str | None:
        for low, high in ((one, other), (other, one)):
            if ("broader", low, high) in self._stated:
                return f"{self._labels[high]} as broader than {self._labels[low]}"
        if ("related", one, other) in self._stated:
            return f"{self._labels[one]} as related to {self._labels[other]}"
        return None
