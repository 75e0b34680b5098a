"""Numbers the terms so that each label of each kept concept is one, however alike they are."""

from collections.abc import Mapping
from functools import cached_property

from thesaurus.curation.constraints import Ruling
from thesaurus.curation.decisions import Decision, Names
from thesaurus.curation.moves import Moves
from thesaurus.curation.uris import derived_name, name_of
from thesaurus.model.draft import Draft
from thesaurus.model.spelling import lookup, words
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.rdf import is_blank
from thesaurus_etl.sources.skos.vocabulary import Concept, Vocabulary
from thesaurus_etl.text.normaliser import LONGEST_TERM


class AmbiguousTermError(UserError):
    pass


class KeptNames(Names):
    def __init__(self, draft: Draft, spellings: Mapping[str, str], vocabulary: Vocabulary) -> None:
        super().__init__(draft, spellings)
        self.concepts = {concept.uri: concept for concept in vocabulary.concepts}
        self._vocabulary = vocabulary
        self.owners: dict[int, str] = {}  # the concept of each kept label
        self.members: dict[str, list[int]] = {}  # of each concept in use, the preferred one first
        self.retired: dict[int, str] = {}  # the terms that must not come back, and why
        self._by_name = {name_of(uri): concept for uri, concept in self.concepts.items()}
        self._by_spelling: dict[str, int] = {}
        self._by_own_label: dict[str, list[int]] = {}

        in_use = [concept for concept in vocabulary.concepts if not concept.deprecated]
        labels = {concept.uri: _labels(concept, vocabulary) for concept in in_use}
        # What a build has learnt of a label goes to the concept that prefers it.
        for part in (slice(1), slice(1, None)):
            for uri, own in labels.items():
                for label in own[part]:
                    self._own(label, uri)
        deprecated = [concept for concept in vocabulary.concepts if concept.deprecated]
        self._deprecations = {each.uri: _deprecation(each, vocabulary) for each in deprecated}
        for concept in deprecated:
            for label in concept.labels + concept.hidden:
                if (term := self.place(label, self._key(label))) not in self.owners:
                    self.retired[term] = self._deprecations[concept.uri]

    def _own(self, label: str, uri: str) -> None:
        term = self._by_label.get(label)
        if term is None or term in self.owners:
            term = self._add(label, self._key(label) if term is None else self.keys[term])
        self.owners[term] = uri
        self.members.setdefault(uri, []).append(term)
        if lookup(label) != lookup(self.keys[term]):  # a key leaves out a qualifier
            self._by_lookup.setdefault(lookup(label), []).append(term)
        self._by_own_label.setdefault(label, []).append(term)
        self._by_spelling.setdefault(self.keys[term].replace(" ", ""), term)

    def node(self, uri: str) -> int:
        """A concept's preferred term, or a stand-in for what is no concept in use."""
        if members := self.members.get(uri):
            return members[0]
        if uri not in self._by_label:
            self.retired[self._add(uri, uri)] = f"<{uri}> is no concept in use"
        return self._by_label[uri]

    @cached_property
    def _moves(self) -> Moves:
        return Moves(self._vocabulary)

    def _present(self, concept: str | None, label: str) -> str | None:
        is_current = concept is None or concept in self.concepts
        return concept if is_current else self._moves.present_uri(concept, label)

    def _key(self, label: str) -> str:
        return " ".join(self._spellings.get(word, word) for word in words(label)) or label

    def standing_for(self, term: int) -> int:
        """The kept label that a term is a spelling of or has been renamed to, or else itself."""
        if term in self.owners:
            return term
        if (concept := self._issued_for(term)) and not concept.deprecated:
            alike = (
                each for each in self.members[concept.uri] if self.keys[each] == self.keys[term]
            )
            return next(alike, self.members[concept.uri][0])
        return self._by_spelling.get(self.keys[term].replace(" ", ""), term)

    def _issued_for(self, term: int) -> Concept | None:
        """The kept concept whose URI we made for this term."""
        return self._by_name.get(derived_name(self.keys[term]))

    def retirement(self, term: int) -> str | None:
        if term in self.owners:
            return None
        concept = self._issued_for(term)
        return self.retired.get(term) or self._deprecations.get(concept.uri if concept else "")

    def loss(self, term: int, concept: str | None) -> str | None:
        """Why a decision can no longer be about this term, which was once of this concept."""
        concept = self._present(concept, self.labels[term])
        if concept in self._deprecations and not is_blank(concept):
            return self._deprecations[concept]
        if concept and term not in self.owners:
            return f"{self.labels[term]} <{concept}> is not in the vocabulary"
        return self.retirement(term)

    def place(self, label: str, key: str, concept: str | None = None) -> int:
        concept = self._present(concept, label)
        members = self.members.get(concept or "", [])
        if named := [term for term in members if self.labels[term] == label]:
            return named[0]
        # Each edition numbers its blank nodes afresh, so only a label tells which one was meant.
        if members and not is_blank(concept or ""):
            return members[0]
        return self.standing_for(super().place(label, key))

    def ruling(self, decision: Decision) -> Ruling:
        """SKOS has no expansions: an abbreviation is a label like any other."""
        verdict, left, right = ruling = super().ruling(decision)
        return Ruling("synonym", *sorted((left, right))) if verdict == "expansion" else ruling

    def find(self, text: str) -> int | None:
        """By a concept's URI too."""
        if members := self.members.get(text.strip().strip("<>")):
            return members[0]
        term = super().find(text)
        return None if term is None else self.standing_for(term)

    def identify(self, text: str, concept: str | None) -> tuple[int | None, str | None]:
        concept = self._present(concept, text)
        if concept is None and text.strip().strip("<>") in self.concepts:
            concept = text.strip().strip("<>")
        meant = self._meant(text)
        if concept in self.members:
            if meant and concept not in meant:
                raise UserError(
                    f"'{text}' is not a label of <{concept}>, but of <{min(meant)}>. Give only"
                    " the one that you mean."
                )
            return meant.get(concept, self.members[concept][0]), concept
        if len(meant) > 1:
            choices = "; ".join(self._described(uri) for uri in sorted(meant))
            raise AmbiguousTermError(
                f"'{text}' names {len(meant)} concepts. Give the URI of one instead: {choices}."
            )
        term = next(iter(meant.values())) if meant else self.find(text)
        return term, self.owners.get(-1 if term is None else term, concept)

    def _meant(self, text: str) -> dict[str, int]:
        """The kept labels that fit best, by concept: exactly, in any case, or in any spelling."""
        kept = [term for term in self.alike(text) if term in self.owners]
        exact = self._by_own_label.get(text)
        if not exact and self.find(text) not in self.owners:
            return {}
        cased = [term for term in kept if self.labels[term].lower() == text.lower()]
        return {self.owners[term]: term for term in reversed(exact or cased or kept)}

    def _described(self, uri: str) -> str:
        return f"{uri} ({', '.join(self.labels[term] for term in self.members[uri][:3])})"


def _labels(concept: Concept, vocabulary: Vocabulary) -> list[str]:
    """A concept that has no label in the language goes by another language's, or by its URI."""
    foreign = sorted(each.object.strip() for each in vocabulary.literals(concept.uri, "prefLabel"))
    own = concept.labels or [next(filter(None, foreign), concept.uri)[:LONGEST_TERM]]
    return list(dict.fromkeys(own + concept.hidden))


def _deprecation(concept: Concept, vocabulary: Vocabulary) -> str:
    successors = vocabulary.resources(concept.uri, "isReplacedBy")
    return " ".join(
        [*concept.labels[:1], f"<{concept.uri}> is deprecated"]
        + [f"in favour of <{uri}>" for uri in successors[:1]]
    )
