"""The `skos` source: reads a base vocabulary as statements, as terms and as a dictionary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.rdf import is_blank, read_statements
from thesaurus_etl.records import ListedTerm, Meaning, MeaningLink, Record, Sense, Statement
from thesaurus_etl.sources.skos.extensions import EXTENSIONS, GVP, ISO, SKOS, XL
from thesaurus_etl.sources.skos.rdfs import AXIOMS, OWL, RDFS, Implied, implied
from thesaurus_etl.sources.source import Reading, Source

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
LABELS = ("prefLabel", "altLabel", "hiddenLabel")
LINKS = ("broader", "narrower", "related")
MAPPINGS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")
_TRANSITIVE = ("broaderTransitive", "narrowerTransitive")
_GETTY = ("gettyBroader", "gettyNarrower")
_OTHERS = ("definition", "scopeNote", "inScheme", "topConceptOf", "hasTopConcept", "member")
_OF_COLLECTIONS = ("superOrdinate", "subGroup", "superGroup", "microThesaurusOf")
PROPERTIES = {
    **{SKOS + name: name for name in (*LABELS, *LINKS, *MAPPINGS, *_TRANSITIVE, *_OTHERS)},
    **{XL + name: name for name in LABELS},
    **{ISO + name: "ofCollection" for name in _OF_COLLECTIONS},
    GVP + "broader": "gettyBroader",  # it links guide terms and facets too, which are no concepts
    GVP + "narrower": "gettyNarrower",
    XL + "literalForm": "text",
    RDF + "value": "text",
    RDF + "type": "type",
    RDFS + "label": "label",
    OWL + "deprecated": "deprecated",
    "http://purl.org/dc/terms/isReplacedBy": "isReplacedBy",
}
CLASSES = [SKOS + name for name in ("Concept", "ConceptScheme", "Collection", "OrderedCollection")]


def meanings(statements: Iterable[Statement]) -> tuple[Implied, Implied]:
    """Find which of `PROPERTIES` each property implies, and which of `CLASSES` each class does."""
    axioms = EXTENSIONS + [
        each
        for each in statements
        if each.predicate in AXIOMS and not each.datatype
        # A file means the same whether or not it includes a copy of SKOS's own schema.
        if not (each.subject.startswith((SKOS, XL)) and each.object.startswith((SKOS, XL, RDFS)))
    ]
    return implied(axioms, PROPERTIES), implied(axioms, CLASSES)


class Concept(NamedTuple):
    """A concept, with its texts in the project's language."""

    uri: str
    labels: list[str]  # the preferred one first
    hidden: list[str]
    definition: str
    deprecated: bool


class Vocabulary:
    """The statements that matter, stated or implied, by property and subject."""

    def __init__(
        self, statements: Iterable[Statement], language: str, base_uri: str = Reading.base_uri
    ) -> None:
        self.language, self.base_uri = language.lower(), base_uri
        self._stated: dict[str, dict[str, list[Statement]]] = defaultdict(dict)
        statements = list(statements)  # RDF gives them in any order
        properties, classes = meanings(statements)
        self._schema = properties.keys() | classes.keys()
        for each in statements:
            for predicate, is_inverted in properties.get(each.predicate, ()):
                if not is_inverted:
                    self._add(Statement(each.subject, predicate, *each[2:]))
                elif not each.datatype:
                    self._add(Statement(each.object, predicate, each.subject))
        for subject, kind in sorted(pair for pair in self.pairs("type") if pair[1] not in CLASSES):
            for general, _ in classes.get(kind, ()):
                self._add(Statement(subject, RDF + "type", general))

    def _add(self, statement: Statement) -> None:
        by_subject = self._stated[PROPERTIES[statement.predicate]]
        by_subject.setdefault(statement.subject, []).append(statement)

    def resources(self, subject: str, name: str) -> list[str]:
        return [each.object for each in self._stated[name].get(subject, ()) if not each.datatype]

    def pairs(self, name: str) -> set[tuple[str, str]]:
        """The subjects and objects of a property that links resources."""
        return {(one, other) for one in self._stated[name] for other in self.resources(one, name)}

    def _either_way(self, name: str, inverse: str) -> set[tuple[str, str]]:
        return self.pairs(name) | {(other, one) for one, other in self.pairs(inverse)}

    def _between_concepts(self, name: str, inverse: str) -> set[tuple[str, str]]:
        pairs = self._either_way(name, inverse)
        return {pair for pair in pairs if all(map(self._is_concept, pair))}

    def broader(self) -> set[tuple[str, str]]:
        """Each child with a parent, whichever way the link is stated."""
        return self._either_way("broader", "narrower") | self._between_concepts(*_GETTY)

    def broader_transitive(self) -> set[tuple[str, str]]:
        """The other links that put one thing somewhere under another."""
        matches = self._between_concepts("broadMatch", "narrowMatch")
        return self._either_way(*_TRANSITIVE) | self._either_way(*_GETTY) | matches

    def tops(self) -> set[tuple[str, str]]:
        """Each top concept with its scheme, whichever way that is stated."""
        return self._either_way("topConceptOf", "hasTopConcept")

    def count(self, predicate: str) -> int:
        stated = self._stated[PROPERTIES[predicate]].values()
        return len({each for own in stated for each in own if each.predicate == predicate})

    def literals(self, subject: str, name: str) -> list[Statement]:
        """List a property's literals in every language, also those behind a node, as in SKOS-XL."""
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
        """List the texts in the language, by property, and within one the exact tag first."""
        found = sorted(
            (place, (each.language or "").lower() != self.language, not each.language, each.object)
            for place, name in enumerate(names)
            for each in self.literals(subject, name)
            if self.is_in_language(each)
        )
        return list(dict.fromkeys(filter(None, (text.strip() for *_, text in found))))

    @cached_property
    def concepts(self) -> list[Concept]:
        """All concepts, in order of URI. Some may have no label in the language."""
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
        holding = ("hasTopConcept", "member", "ofCollection")
        is_holder = subject in self._schema or any(self.resources(subject, n) for n in holding)
        return not is_holder and (is_labelled or self._is_deprecated(subject))

    @cached_property
    def _linked_to(self) -> set[str]:
        ends = {other for name in LINKS for _, other in self.pairs(name)}
        ends |= {end for pair in self._either_way(*_TRANSITIVE) for end in pair}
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
        statements = read_statements(self.files(reading), self.text_encoding, reading)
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
        remedy = "Check the file. A schema goes in the same `path` as the vocabulary that uses it."
        return UserError(
            f"{self.origin()} has no SKOS concepts with labels in '{vocabulary.language}'. "
            + (f"Set `language` to one it has: {others}." if others else remedy)
        )


def _links(vocabulary: Vocabulary, ids: dict[str, int]) -> list[MeaningLink]:
    def numbered(pairs: set[tuple[str, str]]) -> list[tuple[int, int]]:
        return [(ids[a], ids[b]) for a, b in pairs if a != b and a in ids and b in ids]

    links = set()
    for child, parent in numbered(vocabulary.broader()):
        links |= {MeaningLink(child, "hypernym", parent), MeaningLink(parent, "hyponym", child)}
    for one, other in numbered(vocabulary.pairs("related")):
        links |= {MeaningLink(one, "related", other), MeaningLink(other, "related", one)}
    return sorted(links)
