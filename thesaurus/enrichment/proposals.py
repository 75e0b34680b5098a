"""What the corpus says that a kept vocabulary lacks: concepts, labels and links."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from thesaurus.curation import assembly
from thesaurus.curation.entries import open_links
from thesaurus.curation.grown import Grown
from thesaurus.curation.synonym_sets import group
from thesaurus.model.pairs import SURE, Links, Type

LEAST_RELATED = 0.1  # the chance that the vocabulary would state it: they state few that are true
LEAST_USES = 5  # rarer terms seem related because one sentence has both
NEAREST_SHOWN = 3


class Usage(NamedTuple):
    documents: int
    example: str | None


class Proposal(NamedTuple):
    kind: str
    term: int
    related: int | None  # a concept's preferred term
    score: float
    evidence: str
    parent_rank: int | None = None
    parent_score: float | None = None
    passage: str | None = None


class Proposer:
    """A new term is offered as a label if it seems to be one, and otherwise as a concept."""

    def __init__(self, grown: Grown, usage: Mapping[str, Usage]) -> None:
        self._grown, self._usage, self._draft = grown, usage, grown.draft
        self._links = open_links(grown, grown.draft.links)
        self._is_new = grown.is_shown & ~grown.is_established

    def proposals(self) -> list[Proposal]:
        labels, broader = [*self._labels()], [*self._broader()]
        taken = {frozenset((each.term, each.related)) for each in broader}
        related = [p for p in self._related() if frozenset((p.term, p.related)) not in taken]
        return [*self._concepts({each.term for each in labels}), *labels, *broader, *related]

    def _concepts(self, labels: set[int]) -> Iterator[Proposal]:
        parents = self._by_term(open_links(self._grown, self._draft.parents))
        nearest = self._by_term(self._links.replace(confidences=self._links.scores))
        for term in sorted(set(np.flatnonzero(self._is_new).tolist()) - labels):
            near = ", ".join(self._draft.labels[each] for each in [*nearest[term]][:NEAREST_SHOWN])
            reason, merit = (
                f"Nearest concepts: {near}." * bool(near),
                self._draft.concept_scores[term],
            )
            proposal = self._of_new_term("concept", term, None, float(merit), reason)
            if not parents[term]:
                yield proposal
            for rank, (parent, confidence) in enumerate(parents[term].items(), 1):
                yield proposal._replace(related=parent, parent_rank=rank, parent_score=confidence)

    def _labels(self) -> Iterator[Proposal]:
        links, labels = self._links, self._draft.labels
        synonyms = links.where(links.types == Type.SYNONYM)
        same = Links.join(synonyms, assembly.reverse(synonyms, Type.SYNONYM))
        same = Links.join(same, links.where(links.types == Type.EXPANSION))
        same = same.where(self._is_new[same.left])
        is_other = [*map(self._is_other_reading, same.left.tolist(), same.right.tolist())]
        concepts = self._by_term(same.where(~np.array(is_other, bool)))
        # Two ways to write a new name are one new concept.
        is_new_pair = self._is_new[synonyms.left] & self._is_new[synonyms.right]
        sure = synonyms.where(is_new_pair & (synonyms.confidences >= SURE))
        heads = group(sure, labels).tolist()
        for term in np.flatnonzero(self._is_new).tolist():
            found = concepts[term] or concepts[heads[term]]
            if not found and heads[term] != term:
                found = {heads[term]: float(self._draft.concept_scores[heads[term]] * SURE)}
            for concept, confidence in found.items():
                if not self._grown.is_rejected(term, concept):
                    waits = ", which must be accepted first" * bool(self._is_new[concept])
                    reason = f"Seems to name the same thing as {labels[concept]}{waits}."
                    yield self._of_new_term("label", term, concept, confidence, reason)

    def _is_other_reading(self, term: int, label: int) -> bool:
        """Whether the label is an acronym that its concept spells out in quite other words."""
        labels, keys = self._draft.labels, self._draft.keys
        if not labels[label].removesuffix("s").isupper() or " " not in keys[term]:
            return False
        own = [keys[each].split() for each in self._grown.structure.groups.get(label, ())]
        initial = labels[label][0].lower()
        is_spelt_out = any(words[1:] and words[0].startswith(initial) for words in own)
        return is_spelt_out and all(map(set(keys[term].split()).isdisjoint, own))

    def _broader(self) -> Iterator[Proposal]:
        upward = assembly.upward(self._links)
        for (child, parent), link in self._between_concepts(upward).items():
            if self._grown.structure.allows(child, parent):
                yield self._link("broader", child, parent, *link)

    def _related(self) -> Iterator[Proposal]:
        links, parents = self._links, self._grown.structure.parents
        is_used = np.array(self._draft.frequencies) >= LEAST_USES
        links = links.where(is_used[links.left] & is_used[links.right])
        links = links.where((links.types == Type.RELATED) & (links.confidences >= LEAST_RELATED))
        seen = set()
        for (one, other), link in self._between_concepts(links).items():
            # Their parent relates siblings already.
            if (other, one) not in seen and set(parents(one)).isdisjoint(parents(other)):
                seen.add((one, other))
                yield self._link("related", one, other, *link)

    def _by_term(self, links: Links) -> defaultdict[int, dict[int, float]]:
        """The established concepts that each term is linked to, the surest first."""
        links = assembly.surest_first(links.where(self._grown.is_established[links.right]))
        found = defaultdict[int, dict[int, float]](dict)
        columns = links.left, self._grown.concepts[links.right], links.confidences
        for term, concept, confidence in zip(*(each.tolist() for each in columns), strict=True):
            found[term].setdefault(concept, confidence)
        return found

    def _between_concepts(self, links: Links) -> dict[tuple[int, int], tuple[int, int, float]]:
        """For each pair of established concepts, the surest link between two of their labels."""
        is_established, concepts = self._grown.is_established, self._grown.concepts.tolist()
        links = links.where(is_established[links.left] & is_established[links.right])
        left, right, *_, confidences = (each.tolist() for each in assembly.surest_first(links))
        found: dict[tuple[int, int], tuple[int, int, float]] = {}
        for link in zip(left, right, confidences, strict=True):
            found.setdefault((concepts[link[0]], concepts[link[1]]), link)
        return found

    def _link(
        self, kind: str, one: int, other: int, left: int, right: int, score: float
    ) -> Proposal:
        labels, frequencies = self._draft.labels, self._draft.frequencies
        first, second = (f"{labels[t]} ({_count(frequencies[t], 'use')})" for t in (left, right))
        claim = "seems to come under" if kind == "broader" else "is among the terms nearest to"
        pair = (first, second) if kind == "broader" else (second, first)
        return Proposal(kind, one, other, score, f"{pair[0]} {claim} {pair[1]}.")

    def _of_new_term(
        self, kind: str, term: int, related: int | None, score: float, reason: str
    ) -> Proposal:
        draft = self._draft
        documents, example = self._usage.get(draft.labels[term], (0, None))
        uses = _count(draft.frequencies[term], "use")
        uses += f" in {_count(documents, 'document')}." if documents else "."
        return Proposal(kind, term, related, score, f"{uses} {reason}".strip(), passage=example)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
