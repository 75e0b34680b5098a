"""Proposes likely synonyms and parents, or whatever a base vocabulary lacks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.graph import Constraint
from thesaurus.curation.likely_links import likely_broader, likely_synonyms
from thesaurus.curation.links import both_ways, pairs_of, surest_first, upward
from thesaurus.curation.synonym_sets import group
from thesaurus.model.pairs import Links, Type

LEAST_RELATED = 0.1  # the probability that the base would state it; few true links are stated
LEAST_USES = 5  # rarer terms seem related because one sentence has both
NEAREST_SHOWN = 3


class Usage(NamedTuple):
    documents: int | None
    example: str | None


class Proposal(NamedTuple):
    kind: str
    term: int  # a row of the assembly
    related: int | None  # a concept's preferred term
    score: float
    evidence: str
    parent_rank: int | None = None
    parent_score: float | None = None
    passage: str | None = None


class Proposer:
    """A new term is offered as a label if it seems to be one, and otherwise as a concept."""

    def __init__(self, assembly: Assembly, usage: Mapping[str, Usage]) -> None:
        self._assembly, self._usage, self._heads = assembly, usage, assembly.heads
        self._is_new = assembly.is_shown & ~assembly.is_established

    def proposals(self) -> list[Proposal]:
        if not self._assembly.index.has_base:
            return self._likeliest([*self._likely_labels(), *self._likely_parents()])
        labels, broader = [*self._labels()], [*self._broader()]
        concepts = [*self._concepts({each.term for each in labels})]
        taken = {frozenset((each.term, each.related)) for each in labels + broader}
        others = [*self._likely_labels(), *self._related()]
        others = [each for each in others if frozenset((each.term, each.related)) not in taken]
        return concepts + labels + broader + others

    def _likeliest(self, proposals: list[Proposal]) -> list[Proposal]:
        """Keep one proposal for each two concepts, since a decision on either settles both."""
        concepts, best = self._heads.tolist(), dict[frozenset[int | None], Proposal]()
        for each in sorted(proposals, key=lambda each: -each.score):
            best.setdefault(frozenset((concepts[each.term], each.related)), each)
        return [*best.values()]

    @cached_property
    def _links(self) -> Links:
        return self._unsettled(self._assembly.draft.guesses)

    def _unsettled(self, links: Links) -> Links:
        return self._assembly.unsettled(self._assembly.shown(links))

    def _concepts(self, proposed_labels: set[int]) -> Iterator[Proposal]:
        draft, labels = self._assembly.draft, self._assembly.labels
        parents = self._by_term(self._unsettled(draft.parents))
        nearest = self._by_term(self._links.replace(confidences=self._links.scores))
        for term in np.flatnonzero(self._is_new).tolist():
            if term in proposed_labels:
                continue
            near = ", ".join(labels[each] for each in [*nearest[term]][:NEAREST_SHOWN])
            reason = f"Nearest concepts: {near}." if near else ""
            score = float(draft.concept_scores[term])
            proposal = self._of_new_term("concept", term, None, score, reason)
            if not parents[term]:
                yield proposal
            for rank, (parent, score) in enumerate(parents[term].items(), 1):
                yield proposal._replace(related=parent, parent_rank=rank, parent_score=score)

    def _labels(self) -> Iterator[Proposal]:
        assembly, links = self._assembly, self._links
        synonyms = links.where(links.types == Type.SYNONYM)
        same = Links.join(both_ways(synonyms), links.where(links.types == Type.EXPANSION))
        same = same.where(self._is_new[same.left])
        is_other = [self._is_other_sense(*pair) for pair in pairs_of(same)]
        concepts = self._by_term(same.where(~np.array(is_other, bool)))
        # Two ways to write a new name are one new concept.
        new = synonyms.where(self._is_new[synonyms.left] & self._is_new[synonyms.right])
        heads, new = group(new, assembly.labels).tolist(), both_ways(new)
        surest = np.zeros(len(heads))
        np.maximum.at(surest, new.left, new.confidences)
        rejected = {(self._heads[a], self._heads[b]) for a, b in pairs_of(assembly.rejected)}
        for term in np.flatnonzero(self._is_new).tolist():
            found = concepts[term] or concepts[heads[term]]
            if not found and heads[term] != term:
                found = {heads[term]: float(surest[term])}
            for concept, probability in found.items():
                if (self._heads[term], self._heads[concept]) not in rejected:
                    yield self._label(term, concept, probability, "Seems to")

    def _likely_labels(self) -> Iterator[Proposal]:
        links = likely_synonyms(self._assembly)
        for pair, probability in zip(pairs_of(links), links.confidences.tolist(), strict=True):
            yield self._label(*pair, probability, "May")

    def _likely_parents(self) -> Iterator[Proposal]:
        links, draft = likely_broader(self._assembly), self._assembly.draft
        concepts = self._heads.tolist()
        for (child, parent), score in zip(pairs_of(links), links.confidences.tolist(), strict=True):
            found = self._link("broader", concepts[child], concepts[parent], child, parent, score)
            reason = draft.reasons.get((draft.keys[child], draft.keys[parent]), "")
            yield found._replace(evidence=f"{found.evidence} {reason}".strip())

    def _label(self, term: int, synonym: int, probability: float, verb: str) -> Proposal:
        assembly = self._assembly
        reason = f"{verb} name the same thing as {assembly.labels[synonym]}"
        if assembly.policy.needs_place and self._is_new[synonym]:
            reason += ", which must be accepted first"
            probability *= float(assembly.draft.concept_scores[synonym])
        concept = int(self._heads[synonym])
        return self._of_new_term("label", term, concept, probability, f"{reason}.")

    def _is_other_sense(self, term: int, label: int) -> bool:
        """Tell whether the label is an acronym that its concept spells out in quite other words."""
        labels, keys = self._assembly.labels, self._assembly.index.keys
        if not labels[label].removesuffix("s").isupper() or " " not in keys[term]:
            return False
        own = [keys[each].split() for each in self._assembly.graph.groups.get(label, ())]
        initial = labels[label][0].lower()
        is_spelt_out = any(words[1:] and words[0].startswith(initial) for words in own)
        return is_spelt_out and all(map(set(keys[term].split()).isdisjoint, own))

    def _broader(self) -> Iterator[Proposal]:
        base, graph = self._assembly.base, self._assembly.graph
        for (child, parent), link in self._between_concepts(upward(self._links)).items():
            is_contradicted = base.contradiction(Constraint("broader", child, parent))
            if not is_contradicted and graph.allows(child, parent):
                yield self._link("broader", child, parent, *link)

    def _related(self) -> Iterator[Proposal]:
        links, parents = self._links, self._assembly.graph.parents
        is_used = np.array(self._assembly.frequencies) >= LEAST_USES
        links = links.where(is_used[links.left] & is_used[links.right])
        links = links.where((links.types == Type.RELATED) & (links.confidences >= LEAST_RELATED))
        seen = set()
        for (one, other), link in self._between_concepts(links).items():
            # Their parent relates siblings already.
            if (other, one) not in seen and set(parents(one)).isdisjoint(parents(other)):
                seen.add((one, other))
                yield self._link("related", one, other, *link)

    def _by_term(self, links: Links) -> defaultdict[int, dict[int, float]]:
        """List the established concepts that each term is linked to, the surest first."""
        links = surest_first(links.where(self._assembly.is_established[links.right]))
        found = defaultdict[int, dict[int, float]](dict)
        columns = links.left, self._heads[links.right], links.confidences
        for term, concept, confidence in zip(*(each.tolist() for each in columns), strict=True):
            found[term].setdefault(concept, confidence)
        return found

    def _between_concepts(self, links: Links) -> dict[tuple[int, int], tuple[int, int, float]]:
        """Find the surest link between the labels of each pair of established concepts."""
        is_established, concepts = self._assembly.is_established, self._heads.tolist()
        links = links.where(is_established[links.left] & is_established[links.right])
        left, right, *_, confidences = (each.tolist() for each in surest_first(links))
        found: dict[tuple[int, int], tuple[int, int, float]] = {}
        for link in zip(left, right, confidences, strict=True):
            found.setdefault((concepts[link[0]], concepts[link[1]]), link)
        return found

    def _link(
        self, kind: str, one: int, other: int, left: int, right: int, score: float
    ) -> Proposal:
        labels, frequencies = self._assembly.labels, self._assembly.frequencies
        first, second = (f"{labels[t]} ({_count(frequencies[t], 'use')})" for t in (left, right))
        if kind == "broader":
            evidence = f"{first} seems to come under {second}."
        else:
            evidence = f"{second} is among the terms nearest to {first}."
        return Proposal(kind, one, other, score, evidence)

    def _of_new_term(
        self, kind: str, term: int, related: int | None, score: float, reason: str
    ) -> Proposal:
        assembly = self._assembly
        known = Usage(assembly.facts[term].documents, None)
        documents, example = self._usage.get(assembly.labels[term], known)
        uses = _count(assembly.frequencies[term], "use")
        uses += f" in {_count(documents, 'document')}." if documents else "."
        return Proposal(kind, term, related, score, f"{uses} {reason}".strip(), passage=example)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
