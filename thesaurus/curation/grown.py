"""The kept vocabulary with what editors have accepted. Where the two disagree, it wins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from thesaurus.curation.assembly import Pairs, Status, both_ways
from thesaurus.curation.base_constraints import KeptStructure
from thesaurus.curation.constraints import VOUCHING, Ruling
from thesaurus.curation.decisions import Decision, extended
from thesaurus.curation.names import KeptNames
from thesaurus.model.draft import Draft
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.sources.skos.vocabulary import Vocabulary


class Grown:
    """Terms go by their numbers in `names`, including those that are not to be published."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        draft: Draft,
        decisions: Iterable[Decision],
        spellings: Mapping[str, str],
        build_id: int,
    ) -> None:
        self.vocabulary = vocabulary
        self.names = names = KeptNames(draft, spellings, vocabulary)
        self.adopted: set[Decision] = set()  # those that the vocabulary itself now states
        self._drafted = len(draft.labels)
        self._standing = {each: names.ruling(each) for each in names.latest(decisions)}
        self._start({})
        for decision, ruling in self._standing.items():
            if self.structure.states(ruling):
                self.adopted.add(decision)
            # A build from before the adoption, as after a rollback, has dropped nothing.
            elif decision.adopted_in is not None and decision.adopted_in <= build_id:
                self._drop(decision, ruling)
        barred = dict(self.refused)
        self._apply_all()
        while stranded := self._stranded():
            barred |= self.refused | stranded
            self._start(barred)
            self._apply_all()

        draft = extended(draft, names)
        labels = [self._spelt.get(term, label) for term, label in enumerate(draft.labels)]
        counts = dict(zip(draft.keys[: self._drafted], draft.frequencies, strict=False))
        uses = zip(draft.frequencies, draft.keys, strict=True)
        frequencies = [own or counts.get(key, 0) for own, key in uses]
        self.draft = replace(draft, labels=labels, frequencies=frequencies)

    def _start(self, refused: Mapping[Decision, str]) -> None:
        self.structure = KeptStructure(self.names, self.vocabulary)
        self.rulings: dict[Decision, Ruling] = {}  # those that are applied
        self.refused = dict(refused)
        self._spelt: dict[int, str] = {}

    def _apply_all(self) -> None:
        settled = self.adopted | self.refused.keys()
        waiting = {each: ruling for each, ruling in self._standing.items() if each not in settled}
        if waiting:
            self.structure.foresee([*waiting.values()])
            for decision, ruling in waiting.items():
                self._apply(decision, ruling)
            self.structure.foresee()

    def _stranded(self) -> dict[Decision, str]:
        """The decisions that would make a top concept of a term that nobody accepted as one."""
        refused = map(self._standing.__getitem__, self.refused)
        lost = {child for verdict, child, _ in refused if verdict == "broader"}
        standing = dict(enumerate(self.rulings.items()))
        naming = defaultdict[int, set[int]](set)  # for each term, places in `standing`
        for place, (_, (verdict, *terms)) in standing.items():
            for term in terms if verdict in VOUCHING else ():
                naming[term].add(place)

        def members(terms: Iterable[int]) -> set[int]:
            return {each for term in terms for each in self.structure.groups.get(term, [term])}

        def has_place(term: int) -> bool:
            group = members([term])
            own = [standing[at][1] for each in group for at in naming[each] if at in standing]
            is_placed = any(v in ("broader", "keep") and left in group for v, left, _ in own)
            # A new parent is a top unless it had a parent. `prefer` takes the place of `keep`.
            is_top = any(v in ("broader", "prefer") for v, *_ in own) and group.isdisjoint(lost)
            return is_placed or is_top or self.structure.head(term) is not None

        stranded, doubtful = {}, set(naming)
        while homeless := {term for term in doubtful if not has_place(term)}:
            doubtful = set()
            for place in sorted({at for term in homeless for at in naming[term] if at in standing}):
                decision, (verdict, left, right) = standing.pop(place)
                stranded[decision] = (
                    f"{self.names.labels[right if right in homeless else left]} has no place yet:"
                    " accept it under a parent, or `keep` it as a top concept"
                )
                if verdict == "broader":  # its child may be the next
                    lost.add(left)
                    doubtful |= members([left])
        return stranded

    def _drop(self, decision: Decision, ruling: Ruling) -> None:
        self.refused[decision] = "the vocabulary took that in, and has dropped it since"
        for term in ruling[1:]:
            if term not in self.names.owners:
                reason = f"the vocabulary has dropped {self.names.labels[term]}"
                self.refused[decision] = self.names.retirement(term) or self.refused[decision]
                self.names.retired.setdefault(term, reason)

    def _apply(self, decision: Decision, ruling: Ruling) -> None:
        names = self.names
        ends = [(decision.term, decision.term_key, decision.concept)]
        if decision.related is not None:
            ends.append((decision.related, decision.related_key or "", decision.related_concept))
        terms = [names.place(*end) for end in ends]
        if ruling.verdict in VOUCHING:
            losses = (names.loss(term, end[2]) for term, end in zip(terms, ends, strict=True))
            child_uri = ends[terms.index(ruling.left)][2]
            if reason := next(filter(None, losses), None) or self._moved(ruling, child_uri):
                self.refused[decision] = reason
                return
        if self.structure.states(ruling):  # by way of a label that was accepted
            return
        if reason := names.try_ruling(self.structure, decision):
            self.refused[decision] = reason
            return
        self.rulings[decision] = ruling
        for term, (label, *_) in zip(terms, ends, strict=True):
            is_first = ruling.verdict in VOUCHING and term not in self._spelt
            if term not in names.owners and (is_first or ruling.verdict == "prefer"):
                self._spelt[term] = label

    def _moved(self, ruling: Ruling, child_uri: str | None) -> str | None:
        """A new concept that the vocabulary has since taken in belongs where that has put it."""
        verdict, child, _ = ruling
        if verdict != "broader" or child_uri or child not in self.names.owners:
            return None
        head, labels = self.names.node(self.names.owners[child]), self.names.labels
        parents = [labels[parent] for parent in self.structure.kept_parents(head)]
        if not parents:
            return None
        return f"the vocabulary has since put {labels[child]} under {' and '.join(parents)}"

    def ruled(self, *verdicts: str) -> Pairs:
        return [(a, b) for verdict, a, b in self.rulings.values() if verdict in verdicts]

    @cached_property
    def statuses(self) -> Ints:
        statuses = np.full(len(self.draft.labels), Status.PROPOSED)
        statuses[[term for pair in self.ruled(*VOUCHING) for term in pair]] = Status.ACCEPTED
        statuses[list(self.names.owners)] = Status.IMPORTED
        return statuses

    @cached_property
    def is_established(self) -> Flags:
        """Which terms are imported or accepted."""
        is_established: Flags = self.statuses != Status.PROPOSED
        return is_established

    @cached_property
    def is_shown(self) -> Flags:
        """Which terms are published: those established, and those that may be proposed."""
        names, is_shown = self.names, self.is_established.copy()
        for term in np.flatnonzero(~is_shown[: self._drafted]).tolist():
            is_shown[term] = names.standing_for(term) == term and not names.retirement(term)
        is_shown[[term for term, _ in self.ruled("block")]] = False
        return is_shown

    @cached_property
    def concepts(self) -> Ints:
        """For each term, its concept's preferred term. A guess never joins two terms."""
        heads = np.arange(len(self.draft.labels))
        chosen = {term for term, _ in self.ruled("prefer")}
        # Failing a choice, the term that was accepted as a concept, and then the commonest.
        placed = {term for pair in self.ruled("broader", "keep") for term in pair}
        for term, members in self.structure.groups.items():
            head = self.structure.head(term)
            best = min(members, key=lambda each: (each not in chosen, each not in placed, each))
            heads[term] = best if head is None else head
        return heads

    def _between_concepts(self, pairs: Pairs) -> Pairs:
        return sorted({(int(self.concepts[a]), int(self.concepts[b])) for a, b in pairs})

    @cached_property
    def broader(self) -> Pairs:
        """The imported and accepted links, between preferred terms."""
        return self._between_concepts(self.structure.broader + self.ruled("broader"))

    @cached_property
    def related(self) -> Pairs:
        return self._between_concepts(both_ways(self.structure.related + self.ruled("related")))

    @cached_property
    def settled(self) -> Pairs:
        """The pairs of concepts that are related or rejected, both ways."""
        return self.related + both_ways(self._between_concepts(self.ruled("reject")))

    @cached_property
    def _rejected(self) -> set[tuple[int, int]]:
        return set(both_ways(self._between_concepts(self.ruled("reject"))))

    def is_rejected(self, term: int, other: int) -> bool:
        return (int(self.concepts[term]), int(self.concepts[other])) in self._rejected
