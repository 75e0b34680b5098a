"""Numbers the terms of a draft, then the labels of the base, then those that only decisions name.

Each label of each base concept has a row of its own, however alike two labels are.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from thesaurus.curation.graph import Constraint
from thesaurus.curation.moves import Moves
from thesaurus.curation.policy import WITH_BASE, WITHOUT_BASE
from thesaurus.curation.sense_index import SenseIndex
from thesaurus.curation.senses_meant import covered, meant, named
from thesaurus.curation.uris import derived_name, name_of
from thesaurus.model.blocklist import Blocklist
from thesaurus.model.decision import Decision, End
from thesaurus.model.definition import Definition
from thesaurus.model.draft import Draft, TermFacts
from thesaurus.model.edition import Concept
from thesaurus.model.resolver import Resolver
from thesaurus.model.senses import is_qualified
from thesaurus.model.spelling import words
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.rdf import is_blank
from thesaurus_etl.sources.skos.vocabulary import Vocabulary
from thesaurus_etl.text.normaliser import LONGEST_TERM, unqualified


class Subject(NamedTuple):
    terms: frozenset[int]
    is_alone: bool  # it is about one term, and not about a pair that has become one
    is_definition: bool

    def covers(self, other: "Subject") -> bool:
        """Tell whether another is about the same pair, or the same term or a sense of it."""
        is_within = other.terms <= self.terms if self.is_alone else other.terms == self.terms
        return is_within and self.is_alone == other.is_alone


class TermIndex:
    """Unlike `thesaurus.find`, it sees the terms that are not published too."""

    def __init__(
        self,
        draft: Draft,
        spellings: Mapping[str, str],
        base: Vocabulary | None,
        decisions: Iterable[Decision] = (),
    ) -> None:
        """No qualifier has a term that the `decisions` block."""
        self.has_base = base is not None
        self.policy = WITH_BASE if self.has_base else WITHOUT_BASE
        self.base = base or Vocabulary([], "")
        self.resolver = Resolver(draft.labels, draft.keys, draft.frequencies, spellings)
        self.senses = SenseIndex(draft, self.resolver, Blocklist.of(decisions, spellings))
        self.labels, self.keys = self.senses.labels, self.senses.keys
        self.concepts = {concept.uri: concept for concept in self.base.concepts}
        self.owners: dict[int, str] = {}  # the concept of each base label
        self.members: dict[str, list[int]] = {}  # of each base concept in use, preferred first
        self.retired: dict[int, str] = {}  # the terms that must not come back, and why
        self._draft = draft
        self._by_name = {name_of(uri): uri for uri in self.concepts}
        self._base_by_key: dict[str, int] = {}  # without its spaces
        self._base_by_label: dict[str, list[int]] = {}

        deprecated = [uri for uri, concept in self.concepts.items() if concept.deprecated]
        self._deprecations = {uri: self._deprecation(uri) for uri in deprecated}
        in_use = {
            uri: self._labels_of(uri) for uri in self.concepts if uri not in self._deprecations
        }
        # What a build has learnt of a label goes to the concept that prefers it.
        for part in (slice(1), slice(1, None)):
            for uri, labels in in_use.items():
                for label in labels[part]:
                    self._add_base_label(label, uri)
        self.heads = {uri: members[0] for uri, members in self.members.items()}
        for uri in deprecated:
            for label in self.concepts[uri].labels + self.concepts[uri].hidden:
                if (term := self.place(End(label, self._key(label)))) not in self.owners:
                    self.retired[term] = self._deprecations[uri]

    # What an editor types

    def find(self, text: str) -> int | None:
        """Find a term by any spelling, or by the URI of its base concept."""
        if (head := self.heads.get(_bare(text))) is not None:
            return head
        term = self.resolver.find(text)
        if unqualified(text) != text:
            # An editor's "bank (account)" is a term of its own, and not "bank account".
            is_theirs = term is not None and "(" in self.resolver.labels[term]
            term = term if is_theirs else self.senses.find(text)
        return None if term is None else self._standing_for(term)

    def identify(self, text: str, uri: str | None) -> tuple[int | None, str | None]:
        """Find the term that a new decision names, and its base concept's URI if it has one."""
        uri = self._present(uri, text)
        if uri is None and _bare(text) in self.concepts:
            uri = _bare(text)
        fitting = self._base_labels_meant(text, uri)
        if uri in self.heads:
            if fitting and uri not in fitting:
                raise UserError(
                    f"'{text}' is not a label of <{uri}>, but of <{min(fitting)}>. Give only"
                    " the one that you mean."
                )
            return fitting.get(uri, self.heads[uri]), uri
        if len(fitting) > 1:
            raise self.ambiguity(text, fitting)
        term = next(iter(fitting.values())) if fitting else self.find(text)
        return term, self.owners.get(-1 if term is None else term, uri)

    def _base_labels_meant(self, text: str, uri: str | None) -> dict[str, int]:
        """Find the base labels that fit a text best, by concept. Those of `uri` have priority."""
        terms = self._base_by_label.get(text, [])
        if not terms and self.find(text) in self.owners:
            fitting = self.resolver.candidates(text).keys() & self.owners.keys()
            own = [term for term in fitting if self.owners[term] == uri]
            terms = self.resolver.nearest(text, among=own or fitting)
        return {self.owners[term]: term for term in reversed(terms)}

    def ambiguity(self, text: str, uris: Collection[str]) -> UserError:
        """Make the error for a text that names several base concepts."""
        choices = "; ".join(map(self._described, sorted(uris)))
        return UserError(
            f"'{text}' names {len(uris)} concepts. Give the URI of one instead: {choices}."
        )

    def _described(self, uri: str) -> str:
        return f"{uri} ({', '.join(self.labels[term] for term in self.members[uri][:3])})"

    # What a stored decision names

    def place(self, end: End, may_be_whole: bool = True) -> int:
        """Find the term that was once named so. Add it if it has gone.

        A sense `may_be_whole`: its word, that is, if that is no longer split.
        """
        label, key, uri, _ = end
        uri = self._present(uri, label) or ""
        if own := [term for term in self.members.get(uri, ()) if self.labels[term] == label]:
            return own[0]
        # Each edition numbers its blank nodes afresh, so only a label tells which one was meant.
        if uri in self.heads and not is_blank(uri):
            return self.heads[uri]
        if not is_qualified(key):
            term = self.resolver.successor(label, key)
        elif (term := self.resolver.exact(label)) is None or is_qualified(self.keys[term]):
            term = self.senses.place(end, may_be_whole and not self.has_base)
        return self._standing_for(self.senses.add(label, key) if term is None else term)

    def terms(self, decision: Decision) -> list[int]:
        """Find the terms that a decision is about: of a word's senses, the one that fits."""
        return meant(self.senses, decision, self._places(decision))

    def constraint(self, decision: Decision) -> Constraint:
        """Express a decision in rows. Decisions that say the same give the same constraint."""
        terms = self.terms(decision)
        kind, left, right = decision.type or decision.action, terms[0], terms[-1]
        if kind == "expansion" and (
            left in self.senses.expansions or not self.policy.has_expansions
        ):
            kind = "synonym"
        if kind == "narrower":
            return Constraint("broader", right, left)
        if kind in ("broader", "expansion"):
            return Constraint(kind, left, right)
        return Constraint(kind, min(left, right), max(left, right))

    def constraints(self, decision: Decision) -> list[Constraint]:
        """Express a decision for each sense that it holds for."""
        each = (
            covered(self.senses, decision, self._places(decision)) if self.senses.siblings else []
        )
        spread = [Constraint(decision.action, min(terms), max(terms)) for terms in each]
        return spread or [self.constraint(decision)]

    def subject(self, decision: Decision) -> Subject:
        """Tell what a decision is about. A later one on the same subject takes its place."""
        terms: Iterable[int] = self.constraint(decision)[1:]
        if decision.related is None and decision.action != "define":
            terms = named(self.senses, decision.ends[0], min(terms))
            terms = [term for term in terms if term < len(self._draft.labels)] or terms
        return Subject(frozenset(terms), decision.related is None, decision.action == "define")

    def _places(self, decision: Decision) -> list[int]:
        # To block one sense is never to block the whole word.
        return [self.place(end, decision.action != "block") for end in decision.ends]

    def latest(self, decisions: Iterable[Decision]) -> dict[object, Decision]:
        """Find the last decision on each subject, oldest first."""
        latest: dict[object, Decision] = {}
        for decision in decisions:
            latest.pop(subject := self.subject(decision), None)
            latest[subject] = decision
        return latest

    def loss(self, term: int, uri: str | None) -> str | None:
        """Say why a decision can no longer be about a term that was once of this concept."""
        uri = self._present(uri, self.labels[term])
        if uri in self._deprecations and not is_blank(uri):
            return self._deprecations[uri]
        if uri and term not in self.owners:
            return f"{self.labels[term]} <{uri}> is not in the vocabulary"
        return self.retirement(term)

    def retirement(self, term: int) -> str | None:
        """Say why a term must not come back, if the base has deprecated or dropped it."""
        if term in self.owners:
            return None
        return self.retired.get(term) or self._deprecations.get(self._issued_for(term) or "")

    def _present(self, uri: str | None, label: str) -> str | None:
        """Find the URI that a base concept has now."""
        if uri is None or not self.policy.follows_base:
            return None
        return uri if uri in self.concepts else self._moves.present_uri(uri, label)

    @cached_property
    def _moves(self) -> Moves:
        return Moves(self.base)

    # What is published

    def proposable(self, terms: Iterable[int]) -> list[int]:
        """Pick the terms that are neither retired nor other spellings of base labels."""
        return [t for t in terms if self._standing_for(t) == t and not self.retirement(t)]

    def frequencies(self) -> list[int]:
        """List each term's frequency. A base label that the draft did not count takes its key's."""
        frequencies = [*self.resolver.frequencies]
        by_key = dict(zip(self._draft.keys, self._draft.frequencies, strict=True))
        for term in self.owners:
            frequencies[term] = frequencies[term] or by_key.get(self.keys[term], 0)
        return frequencies

    def facts(self) -> list[TermFacts]:
        """List what is known of each term. A base label that the draft lacks takes its key's."""
        facts = [TermFacts(each[0] and round(each[0], 4), *each[1:]) for each in self._draft.facts]
        by_key = dict(zip(self._draft.keys, facts, strict=True))
        added = range(len(facts), len(self.labels))
        found = (by_key.get(self.keys[term]) if term in self.owners else None for term in added)
        return [*facts, *(each or TermFacts() for each in found)]

    def base_concepts(self) -> Iterator[Concept]:
        """Yield the base's concepts, as yet without ids, and with no definition of ours."""
        for uri, labels, _, definition, deprecated in self.base.concepts:
            if uri in self.heads:
                label, key = self.labels[self.heads[uri]], self.keys[self.heads[uri]]
            else:
                label = key = (*labels, uri)[0]
            match = min(self.base.resources(uri, "closeMatch"), default=None)
            successor = min(self.base.resources(uri, "isReplacedBy"), default=None)
            concept = Concept(uri, 0, label, key, None, match, deprecated, successor)
            yield concept.defined(Definition(definition, "imported"), "imported")

    # The base's labels

    def node(self, uri: str) -> int:
        """Find a concept's preferred term, or a stand-in for what is no concept in use."""
        term = self.heads.get(uri, self.resolver.exact(uri))
        if term is None:
            term = self.senses.add(uri, uri)
            self.retired[term] = f"<{uri}> is no concept in use"
        return term

    def _labels_of(self, uri: str) -> list[str]:
        """List a concept's labels. With none in the language, it goes by another or by its URI."""
        concept = self.concepts[uri]
        foreign = sorted(each.object.strip() for each in self.base.literals(uri, "prefLabel"))
        own = concept.labels or [next(filter(None, foreign), uri)[:LONGEST_TERM]]
        return list(dict.fromkeys(own + concept.hidden))

    def _add_base_label(self, label: str, uri: str) -> None:
        term = self.resolver.exact(label)
        if term is None or term in self.owners:
            term = self.senses.add(label, self._key(label) if term is None else self.keys[term])
        self.owners[term] = uri
        self.members.setdefault(uri, []).append(term)
        self.resolver.add_spelling(term, label)  # a key leaves out a qualifier
        self._base_by_label.setdefault(label, []).append(term)
        self._base_by_key.setdefault(self.keys[term].replace(" ", ""), term)

    def _key(self, label: str) -> str:
        return " ".join(self.resolver.spellings.get(word, word) for word in words(label)) or label

    def _standing_for(self, term: int) -> int:
        """Find the base label that a term is a spelling of or was renamed to, or else the term."""
        if term in self.owners:
            return term
        if members := self.members.get(self._issued_for(term) or ""):
            return next((t for t in members if self.keys[t] == self.keys[term]), members[0])
        return self._base_by_key.get(self.keys[term].replace(" ", ""), term)

    def _issued_for(self, term: int) -> str | None:
        """Find the base concept whose URI we made for this term."""
        return self._by_name.get(derived_name(self.keys[term])) if self._by_name else None

    def _deprecation(self, uri: str) -> str:
        parts = [*self.concepts[uri].labels[:1], f"<{uri}> is deprecated"]
        parts += [f"in favour of <{each}>" for each in self.base.resources(uri, "isReplacedBy")[:1]]
        return " ".join(parts)


def _bare(uri: str) -> str:
    return uri.strip().strip("<>")
