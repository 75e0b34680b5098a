"""Assembles a base vocabulary, decisions, and the guesses of a draft that the policy publishes.

Each of the three gives way to those before it, so SKOS's integrity conditions hold by construction.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

import numpy as np

from thesaurus.curation.decisions import AppliedDecisions
from thesaurus.curation.definitions import Definitions
from thesaurus.curation.graph import LINKING, VOUCHING, Constraint
from thesaurus.curation.ids import refolded, term_ids
from thesaurus.curation.links import (
    among,
    both_ways,
    certain,
    for_whole_concepts,
    pairs_of,
    surest_first,
    upward,
)
from thesaurus.curation.relation_rows import entry_links, ranked, unranked
from thesaurus.curation.sense_uris import claims, signed
from thesaurus.curation.shared_labels import SharedLabels
from thesaurus.curation.synonym_sets import group
from thesaurus.curation.term_index import TermIndex
from thesaurus.curation.uris import Claim, Member, identify
from thesaurus.model.decision import Decision
from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft
from thesaurus.model.edition import STATUS_NAMES, Edition, Outline, Relations, Status
from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.sources.skos.vocabulary import Vocabulary


def assemble(draft: Draft) -> Edition:
    """Make the edition of a draft by itself, with no base vocabulary and no decisions."""
    return Assembly(draft).edition(Edition(), "")


class Assembly:
    """The concepts and links of a thesaurus. A term goes by its row in `index`."""

    def __init__(
        self,
        draft: Draft,
        decisions: Sequence[Decision] = (),
        base: Vocabulary | None = None,
        spellings: Mapping[str, str] = MappingProxyType({}),
        build_id: int = 0,
        lost_documents: Collection[bytes] = (),
    ) -> None:
        """`decisions` come oldest first. Nothing is quoted from the `lost_documents`."""
        self.draft = draft
        self.index = index = TermIndex(draft, spellings, base, decisions)
        self.decided = decided = AppliedDecisions(index, decisions, build_id)
        self.policy, self.graph, self.base = index.policy, decided.graph, decided.base
        self._definitions = Definitions(index, draft.definitions, decided, lost_documents)

        self.labels = [decided.labels.get(row, label) for row, label in enumerate(index.labels)]
        self.frequencies, self.facts = index.frequencies(), index.facts()
        self.statuses = np.full(len(self.labels), Status.PROPOSED)
        self.statuses[decided.terms(*VOUCHING)] = Status.ACCEPTED
        if not self.policy.needs_place:  # where it is needed, a definition waits for the place
            self.statuses[list(self._definitions.accepted)] = Status.ACCEPTED
        self.statuses[list(index.owners)] = Status.IMPORTED
        self.is_established: Flags = self.statuses != Status.PROPOSED
        self.is_shown = self.is_established.copy()
        self.is_shown[index.proposable(range(draft.size))] = True
        self.is_shown[decided.terms("block")] = False

        guesses = self.policy.publishable(self.shown(draft.guesses), self.is_established)
        self._stated_heads = self._heads(np.arange(len(self.labels)))
        self._stated_hierarchy = self.graph.hierarchy
        self.heads = self._heads(self._join_synonyms(guesses))
        for reading in index.senses.expansions:  # alone, it has no meaning
            is_joined = len(self.graph.group(reading)) > 1
            self.is_shown[reading] &= is_joined or self.is_established[reading]
        guesses = self.shown(guesses) if index.senses.expansions else guesses
        self.rejected = both_ways(certain(Type.RELATED, decided.pairs("reject")))
        self.stated = self._stated_links()
        if self.policy.relates_concepts:
            guesses = guesses.replace(right=self.heads[guesses.right])
        is_overruled = among(guesses, both_ways(self.stated))
        self._guesses = guesses.where(~is_overruled & ~among(guesses, self.rejected, self.heads))
        self._guessed_parents = self._extend_hierarchy(self._guesses)

    def edition(self, previous: Edition, base_uri: str) -> Edition:
        """Make the edition that follows `previous`, whose ids and URIs it carries on."""
        senses, positions = self.index.senses, self._shared.positions
        previous = refolded(previous, self.index.resolver)
        claimed = claims(senses, np.flatnonzero(self.is_shown).tolist(), previous)
        members = [*self._members(previous, claimed)]
        terms, concepts = identify(members, self.index.base_concepts(), previous, base_uri)
        for head, definition in self.definitions().items():
            id = terms[positions[head]].concept_id
            concepts[id] = concepts[id].defined(*definition)
        bearers = {row: concepts[terms[positions[row]].concept_id] for row in claimed}
        concepts |= {each.id: each for each in signed(senses, bearers, claimed, previous)}
        return Edition(terms, concepts, self._relations())

    def outline(self) -> Outline:
        """Tell what the edition would say, which takes half the time of making it."""
        labels, positions = self._shared.labels, self._shared.positions
        return Outline(
            [each.text for each in labels],
            [each.key for each in labels],
            positions[self.heads[[each.rows[0] for each in labels]]].tolist(),
            {int(positions[head]): each.text for head, (each, _) in self.definitions().items()},
            self._relations(),
        )

    def uris(self, edition: Edition) -> dict[int, str]:
        """Find the URI that each published row has in this assembly's edition."""
        positions = self._shared.positions.tolist()
        return {row: edition.uri(edition.terms[at]) for row, at in enumerate(positions) if at >= 0}

    @cached_property
    def _shared(self) -> SharedLabels:
        return SharedLabels(self.index, self.labels, self.heads, self.is_shown)

    def shown(self, links: Links) -> Links:
        """Leave out the links of terms that are not published."""
        return links.where(self.is_shown[links.left] & self.is_shown[links.right])

    def unsettled(self, links: Links) -> Links:
        """Leave out the links within a concept, and those that the base or an editor settles."""
        heads = self.heads
        is_settled = among(links, Links.join(both_ways(self.stated), self.rejected), heads)
        is_settled |= self._stated_hierarchy.are_in_line(*links.ends)
        return links.where(~is_settled & (heads[links.left] != heads[links.right]))

    def definitions(self) -> dict[int, tuple[Definition, str]]:
        """Find each published concept's definition and its status, by its preferred term."""
        trusted = np.flatnonzero(self._is_trusted()).tolist()
        chosen = self._definitions.chosen(self.heads.tolist(), trusted)
        return {head: found for head, found in chosen.items() if self.is_shown[head]}

    def _is_trusted(self) -> Flags:
        """Tell which terms bring the draft's definition and close match to their concept."""
        # With a base, to accept a term is not to accept what a dictionary says of it.
        is_trusted: Flags = self.is_shown & (self.policy.trusts_draft | ~self.is_established)
        is_trusted[len(self.draft.labels) :] = False
        return is_trusted

    def _join_synonyms(self, guesses: Links) -> Ints:
        """Join the guessed synonyms that nothing keeps apart. Returns the guessed heads."""
        senses, words = self.index.senses, self.index.resolver.labels
        for pair in senses.splits():  # only an editor undoes one
            self.graph.keep_apart(*pair)
        # A reading goes wherever its expansion does, and has no say in that.
        synonyms = guesses.where(guesses.types == Type.SYNONYM)
        is_reading = among(synonyms, both_ways(certain(Type.SYNONYM, [*senses.expansions.items()])))
        heads = group(synonyms.where(~is_reading), words)
        is_joined = ~is_reading & (heads[synonyms.left] == heads[synonyms.right])
        pairs = pairs_of(surest_first(synonyms.where(is_joined)))
        pairs += pairs_of(synonyms.where(is_reading))
        self.graph.try_steps([Constraint("synonym", *pair) for pair in pairs])
        return heads

    def _extend_hierarchy(self, guesses: Links) -> Links:
        """Add the guessed parents that nothing forbids. Returns those that no others imply."""
        rising = surest_first(upward(guesses))
        rising = rising.where(self.heads[rising.left] != self.heads[rising.right])
        steps = [Constraint("broader", *pair) for pair in pairs_of(rising)]
        rising = rising.where(np.array(self.graph.try_steps(steps), bool))
        is_implied = [self.graph.hierarchy.is_implied(*pair) for pair in pairs_of(rising)]
        return rising.where(~np.array(is_implied, bool))

    def _heads(self, guessed: Ints) -> Ints:
        """Find each term's preferred term: the one chosen, or placed, or guessed, or commonest."""
        chosen = {*self.decided.terms("prefer"), *self.index.heads.values()}
        placed = {*self.decided.terms("broader", "keep")} if self.policy.needs_place else set()
        is_guessed = (guessed == np.arange(len(guessed))).tolist()

        def precedence(term: int) -> tuple[int, ...]:
            is_reading = term in self.index.senses.expansions
            return term not in chosen, term not in placed, is_reading, not is_guessed[term], term

        heads = list(range(len(guessed)))
        for members in set(self.graph.groups.values()):
            head = min(members, key=precedence)
            for term in members:
                heads[term] = head
        return np.array(heads, np.int64)

    def _stated_links(self) -> Links:
        """List the imported and accepted links, with `related` ones in both directions."""
        accepted = (certain(Type[kind.upper()], self.decided.pairs(kind)) for kind in LINKING)
        links = Links.join(self.base.links, *accepted)
        is_related = links.types == Type.RELATED
        related = both_ways(links.where(is_related))
        if self.policy.relates_concepts:
            related = for_whole_concepts(related, self.heads)
        links = Links.join(links.where(~is_related), related)
        return links if self.policy.ranks_stated_first else _scored_as(links, self.draft.links)

    def _relations(self) -> Relations:
        heads, stated, hierarchy = self.heads, self.stated, self.graph.hierarchy
        links = entry_links(stated, self._guesses, self._guessed_parents, heads, hierarchy)
        is_stated = self._stated_heads[links.left] == self._stated_heads[links.right]
        is_stated |= among(links, stated) | among(links, both_ways(upward(stated)), heads)
        # What the base says of a concept is imported only for the labels that it has itself.
        is_imported = self.statuses == Status.IMPORTED
        is_theirs = is_imported[links.left] & is_imported[links.right]
        is_theirs &= among(links, both_ways(self.base.links), heads)
        statuses = np.where(is_stated, Status.ACCEPTED, Status.PROPOSED)
        statuses[is_theirs] = Status.IMPORTED
        rows, shared = unranked(links, statuses), self._shared
        labels = [each.text for each in shared.labels]
        return ranked(shared.relations(rows), labels, self.policy.ranks_stated_first)

    def _members(self, previous: Edition, claimed: Mapping[int, list[Claim]]) -> Iterator[Member]:
        draft, index, labels = self.draft, self.index, self._shared.labels
        ids = term_ids(
            [each.text for each in labels], [each.key for each in labels], previous.terms
        )
        positions, statuses = self._shared.positions.tolist(), self.statuses.tolist()
        heads, is_trusted = self.heads.tolist(), self._is_trusted().tolist()
        for at, (id, (rows, label, key, sense)) in enumerate(zip(ids, labels, strict=True)):
            row, facts = rows[0], self.facts[rows[0]]
            frequency, status = self.frequencies[row], statuses[row]
            if len(rows) > 1:
                facts = facts._replace(documents=None)  # some have more than one of the senses
                frequency = sum(self.frequencies[each] for each in rows)
                status = max(statuses[each] for each in rows)
            match = draft.close_matches[row] if is_trusted[row] else None
            member = Member(
                *(id, label, key, frequency, STATUS_NAMES[status], positions[heads[row]]),
                *(index.owners.get(row), match, facts),
            )
            if row in claimed:
                contexts = sense and " ".join(w for r in rows for w in index.senses.contexts(r))
                own = [claim for each in rows for claim in claimed[each] if positions[row] == at]
                member = member._replace(sense=sense, contexts=contexts, claims=own)
            yield member


def _scored_as(links: Links, guesses: Links) -> Links:
    """Give each link the score that its pair was guessed with, either way round, if it was."""
    near = guesses.where(among(guesses, both_ways(links)))
    known = dict(zip(pairs_of(near), near.scores.tolist(), strict=True))
    scores = [known.get((a, b), known.get((b, a), 1)) for a, b in pairs_of(links)]
    return links.replace(scores=np.array(scores, np.float32))
