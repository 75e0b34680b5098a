"""The `skos` source: a vocabulary that someone keeps, whole, as terms and as a dictionary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from etl.errors import UserError
from etl.rdf import is_blank, read_statements
from etl.records import LinkType, ListedTerm, Meaning, MeaningLink, Record, Sense, Statement
from etl.source import Reading, Source

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
LABELS = ("prefLabel", "altLabel", "hiddenLabel")
# Each relation's link, and that of its inverse, which many vocabularies leave unsaid.
LINKS: dict[str, tuple[LinkType, LinkType]] = {
    "broader": ("hypernym", "hyponym"),
    "narrower": ("hyponym", "hypernym"),
    "related": ("related", "related"),
}
MAPPINGS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")
_OTHERS = ("definition", "scopeNote", "inScheme", "topConceptOf", "hasTopConcept", "member")
PROPERTIES = {
    **{SKOS + name: name for name in (*LABELS, *LINKS, *MAPPINGS, *_OTHERS)},
    **{XL + name: name for name in LABELS},
    XL + "literalForm": "text",
    RDF + "value": "text",
    RDF + "type": "type",
    "http://www.w3.org/2000/01/rdf-schema#label": "label",
    "http://www.w3.org/2002/07/owl#deprecated": "deprecated",
    "http://purl.org/dc/terms/isReplacedBy": "isReplacedBy",
}


class Concept(NamedTuple):
    """Its texts are those in the project's language."""

    uri: str
    labels: list[str]  # the preferred one first
    hidden: list[str]
    definition: str
    deprecated: bool


class Vocabulary:
    """The statements that matter, by property and subject. RDF gives them in any order."""

    def __init__(self, statements: Iterable[Statement], language: str) -> None:
        self.language = language.lower()
        self._stated: dict[str, dict[str, list[Statement]]] = defaultdict(dict)
        for statement in statements:
            if name := PROPERTIES.get(statement.predicate):
                self._stated[name].setdefault(statement.subject, []).append(statement)

    def resources(self, subject: str, name: str) -> list[str]:
        return [each.object for each in self._stated[name].get(subject, ()) if not each.datatype]

    def pairs(self, name: str) -> set[tuple[str, str]]:
        """The subjects and objects of a property that links resources."""
        return {(one, other) for one in self._stated[name] for other in self.resources(one, name)}

    def broader(self) -> set[tuple[str, str]]:
        """Each child with a parent, whichever way the link is stated."""
        return self.pairs("broader") | {(child, parent) for parent, child in self.pairs("narrower")}

    def tops(self) -> set[tuple[str, str]]:
        """Each top concept with its scheme, whichever way that is stated."""
        return self.pairs("topConceptOf") | {(b, a) for a, b in self.pairs("hasTopConcept")}

    def count(self, predicate: str) -> int:
        stated = self._stated[PROPERTIES[predicate]].values()
        return sum(each.predicate == predicate for own in stated for each in own)

    def literals(self, subject: str, name: str) -> list[Statement]:
        """In every language, given directly or through a node of their own."""
        return [
            literal
            for each in self._stated[name].get(subject, ())
            for literal in ([each] if each.datatype else self._stated["text"].get(each.object, ()))
            if literal.datatype
        ]

    def is_in_language(self, literal: Statement) -> bool:
        tag = literal.language or self.language
        return tag.lower().split("-")[0] == self.language.split("-")[0]

    def texts(self, subject: str, *names: str) -> list[str]:
        """In the order of these properties; within one, those in the exact language first."""
        found = sorted(
            (place, (each.language or "").lower() != self.language, not each.language, each.object)
            for place, name in enumerate(names)
            for each in self.literals(subject, name)
            if self.is_in_language(each)
        )
        return list(dict.fromkeys(filter(None, (text.strip() for *_, text in found))))

    @cached_property
    def concepts(self) -> list[Concept]:
        """In order of URI. Some may have no label in the language."""
        names = (*LABELS, "type", "deprecated")
        subjects = {subject for name in names for subject in self._stated[name]}
        return [self._concept(subject) for subject in sorted(filter(self._is_concept, subjects))]

    def _is_concept(self, subject: str) -> bool:
        types = self.resources(subject, "type")
        if SKOS + "Concept" in types or any(self.resources(subject, name) for name in LINKS):
            return True
        # Schemes and collections have labels too, but only concepts have relations.
        is_labelled = any(subject in self._stated[name] for name in LABELS)
        if types:
            return is_labelled and subject in self._linked_to
        is_holder = any(self.resources(subject, name) for name in ("hasTopConcept", "member"))
        return not is_holder and (is_labelled or self._is_deprecated(subject))

    @cached_property
    def _linked_to(self) -> set[str]:
        ends = {other for name in LINKS for _, other in self.pairs(name)}
        return ends | {top for top, _ in self.tops()}

    def _is_deprecated(self, subject: str) -> bool:
        return not {"true", "1"}.isdisjoint(self.texts(subject, "deprecated"))

    def _concept(self, uri: str) -> Concept:
        # Vocabularies often move a deprecated concept's label to rdfs:label.
        labels = self.texts(uri, "prefLabel", "altLabel") or self.texts(uri, "label")
        hidden = [label for label in self.texts(uri, "hiddenLabel") if label not in labels]
        notes = self.texts(uri, "definition") or self.texts(uri, "scopeNote")
        return Concept(uri, labels, hidden, " ".join(notes), self._is_deprecated(uri))


class Skos(Source, frozen=True):
    def records(self, reading: Reading) -> Iterator[Record]:
        statements = read_statements(self.files(reading), self.text_encoding)
        vocabulary = Vocabulary(statements, reading.language)
        in_use = [each for each in vocabulary.concepts if each.labels and not each.deprecated]
        if not in_use:
            raise self._unlabelled(vocabulary)
        ids = {concept.uri: number for number, concept in enumerate(in_use, 1)}
        ranks: dict[str, int] = defaultdict(int)
        for node, labels, hidden, definition, deprecated in vocabulary.concepts:
            uri = None if is_blank(node) else node
            if node in ids:
                yield Meaning(ids[node], "noun", definition, [], [], [], uri)
            for label in labels:
                yield ListedTerm(label, uri, node in ids and label == labels[0], deprecated)
                if node in ids:
                    ranks[label] += 1
                    yield Sense(label, ids[node], ranks[label])
            yield from (ListedTerm(label, uri, False, deprecated, hidden=True) for label in hidden)
        yield from _links(vocabulary, ids)
        yield from statements

    def _unlabelled(self, vocabulary: Vocabulary) -> UserError:
        tags = {
            label.language or ""
            for concept in vocabulary.concepts
            for label in vocabulary.literals(concept.uri, "prefLabel")
            if not vocabulary.is_in_language(label)
        }
        others = ", ".join(sorted(tags))
        return UserError(
            f"{self.origin()} has no SKOS concepts with labels in '{vocabulary.language}'. "
            + (f"Set `language` to one it has: {others}." if others else "Check the file.")
        )


def _links(vocabulary: Vocabulary, ids: dict[str, int]) -> list[MeaningLink]:
    links = set()
    for name, (link, inverse) in LINKS.items():
        for one, other in vocabulary.pairs(name):
            if one != other and one in ids and other in ids:
                links.add(MeaningLink(ids[one], link, ids[other]))
                links.add(MeaningLink(ids[other], inverse, ids[one]))
    return sorted(links)
