"""Open-vocabulary figures: a thesaurus's entries beside those of a gold thesaurus."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

import msgspec

from thesaurus.evaluate.figures import Cutoffs, Figures, match_key
from thesaurus_etl.records import LinkType, ListedTerm, MeaningLink, Record, Sense
from thesaurus_etl.text.normaliser import unqualified

if TYPE_CHECKING:
    from thesaurus.query.entries import Relation

CUSTOMARY_K = (1, 5, 10)
FEWEST_RELATED = 5  # a shorter gold entry would count good neighbours as wrong


LookUp = Callable[[str], Sequence["Relation"]]  # all of a term's relations, best first


class GoldEntry(msgspec.Struct, frozen=True):
    term: str
    related: list[str]
    broader: list[str] = []


@dataclass(frozen=True, eq=False)
class GoldThesaurus:
    name: str
    entries: Iterable[GoldEntry]

    def figures(self, look_up: LookUp, cutoffs: Cutoffs) -> Figures:
        """A missing entry or neighbour is a miss."""
        precisions: dict[int, list[float]] = {k: [] for k in cutoffs.k or CUSTOMARY_K}
        found: list[bool] = []
        links: list[bool] = []
        placed: list[bool] = []
        for entry in self.entries:
            relations = look_up(entry.term)
            if len(entry.related) >= FEWEST_RELATED:
                hits = _hits(entry.term, relations, entry.related)
                found.append(bool(hits))
                for k, values in precisions.items():
                    values.append(sum(hits[:k]) / k)
            upward = [relation for relation in relations if relation.type == "broader"]
            hits = _hits(entry.term, upward, entry.broader)
            links += hits
            if entry.broader:
                placed.append(any(hits))
        return {
            "terms": len(found),
            "coverage": _mean(found),
            **{f"p@{k}": _mean(values) for k, values in precisions.items()},
            "broader_precision": _mean(links) if placed else None,
            "broader_coverage": _mean(placed),
        }


def _hits(term: str, relations: Sequence["Relation"], gold: list[str]) -> list[bool]:
    """Whether each neighbour is in the gold. Another spelling of a term is not a new neighbour.

    A qualified label counts as its word, unless the gold has the qualifier too.
    """
    right = set(map(match_key, gold))
    labels = (relation.related for relation in relations)
    neighbours = dict.fromkeys(
        key if (key := match_key(label)) in right else match_key(unqualified(label))
        for label in labels
    )
    neighbours.pop(match_key(term), None)
    return [neighbour in right for neighbour in neighbours]


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


class SkosEntries:
    """A gold entry for each preferred label, made on demand: siblings alone are quadratic."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.preferred: set[str] = set()
        self.labels: dict[int, set[str]] = defaultdict(set)
        self.links: dict[tuple[int, LinkType], set[int]] = defaultdict(set)
        for record in records:
            match record:
                case ListedTerm(label, _, True):
                    self.preferred.add(label)
                case Sense(word, concept):
                    self.labels[concept].add(word)
                case MeaningLink(concept, link, other):
                    self.links[concept, link].add(other)

    def __iter__(self) -> Iterator[GoldEntry]:
        concepts_of = defaultdict(set)
        for concept, labels in self.labels.items():
            for label in labels & self.preferred:
                concepts_of[label].add(concept)
        for term, concepts in sorted(concepts_of.items()):
            ancestors = self._closure(concepts, "hypernym")
            siblings = self._step(self._step(concepts, "hypernym"), "hyponym")
            descendants = self._closure(concepts, "hyponym")
            near = concepts | ancestors | descendants | siblings | self._step(concepts, "related")
            yield GoldEntry(term, self._labels(near, term), self._labels(ancestors, term))

    def _labels(self, concepts: set[int], term: str) -> list[str]:
        return sorted({label for c in concepts for label in self.labels.get(c, ())} - {term})

    def _step(self, concepts: set[int], link: LinkType) -> set[int]:
        return {other for concept in concepts for other in self.links.get((concept, link), ())}

    def _closure(self, concepts: set[int], link: LinkType) -> set[int]:
        reached, frontier = set(concepts), concepts
        while frontier := self._step(frontier, link) - reached:
            reached |= frontier
        return reached - concepts
