"""The `skos` source: an existing vocabulary, as terms to relate and as a dictionary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad

from etl.errors import UserError
from etl.rdf import read_statements
from etl.records import LinkType, ListedTerm, Meaning, MeaningLink, Record, Sense
from etl.source import Reading, Source

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
# Each relation's link, and that of its inverse, which many vocabularies leave unsaid.
LINKS: dict[str, tuple[LinkType, LinkType]] = {
    "broader": ("hypernym", "hyponym"),
    "narrower": ("hyponym", "hypernym"),
    "related": ("related", "related"),
}
PROPERTIES = {
    **{SKOS + name: name for name in ("prefLabel", "altLabel", "definition", "scopeNote", *LINKS)},
    XL + "prefLabel": "prefLabel",
    XL + "altLabel": "altLabel",
    XL + "literalForm": "text",
    RDF + "value": "text",
    RDF + "type": "type",
    "http://www.w3.org/2002/07/owl#deprecated": "deprecated",
}
CONCEPT = NamedNode(SKOS + "Concept")


class _Vocabulary:
    """The statements that matter, by property and subject. RDF gives them in any order."""

    def __init__(self, statements: Iterable[Quad], language: str) -> None:
        self.language = language.lower()
        self.other_languages: set[str] = set()
        self.values: dict[str, dict[object, list[object]]] = defaultdict(dict)
        for statement in statements:
            if name := PROPERTIES.get(statement.predicate.value):
                value = statement.object
                tag = value.language if isinstance(value, Literal) else None
                if tag and tag.split("-")[0] != self.language.split("-")[0]:
                    self.other_languages.add(tag)
                else:
                    self.values[name].setdefault(statement.subject, []).append(value)

    def of(self, subject: object, name: str) -> list[object]:
        return self.values[name].get(subject, [])

    def texts(self, subject: object, name: str) -> list[str]:
        """Given directly or through a node of their own; those in the exact language first."""
        literals = [
            literal
            for value in self.of(subject, name)
            for literal in (value, *self.of(value, "text"))
            if isinstance(literal, Literal) and literal.value.strip()
        ]
        literals.sort(key=lambda x: (x.language != self.language, not x.language, x.value))
        return [literal.value.strip() for literal in literals]

    def concepts(self) -> list[tuple[object, list[str]]]:
        """Each concept in use with its labels, the preferred one first."""
        concepts = [
            (subject, list(dict.fromkeys(labels)))
            for subject in self.values["prefLabel"] | self.values["altLabel"]
            if self._is_concept(subject)
            and not {"true", "1"} & set(self.texts(subject, "deprecated"))
            and (labels := self.texts(subject, "prefLabel") + self.texts(subject, "altLabel"))
        ]
        return sorted(concepts, key=lambda concept: (_uri(concept[0]) or "", concept[1]))

    def _is_concept(self, subject: object) -> bool:
        # Schemes and collections have labels too, but only concepts have relations.
        types = self.of(subject, "type")
        return not types or CONCEPT in types or any(self.of(subject, name) for name in LINKS)

    def links(self, ids: dict[object, int]) -> list[MeaningLink]:
        links = set()
        for name, (link, inverse) in LINKS.items():
            for subject, meaning in ids.items():
                for other in map(ids.get, self.of(subject, name)):
                    if other is not None and other != meaning:
                        links.add(MeaningLink(meaning, link, other))
                        links.add(MeaningLink(other, inverse, meaning))
        return sorted(links)


class Skos(Source, frozen=True):
    def records(self, reading: Reading) -> Iterator[Record]:
        files = self.files(reading)
        statements = (quad for path in files for quad in read_statements(path, self.text_encoding))
        vocabulary = _Vocabulary(statements, reading.language)
        if not (concepts := vocabulary.concepts()):
            others = ", ".join(sorted(vocabulary.other_languages))
            raise UserError(
                f"{self.origin()} has no SKOS concepts with labels in '{reading.language}'. "
                + (f"Set `language` to one it has: {others}." if others else "Check the file.")
            )
        ids = {subject: number for number, (subject, _) in enumerate(concepts, 1)}
        ranks: dict[str, int] = defaultdict(int)
        for subject, labels in concepts:
            uri = _uri(subject)
            notes = vocabulary.texts(subject, "definition") or vocabulary.texts(
                subject, "scopeNote"
            )
            yield Meaning(ids[subject], "noun", " ".join(dict.fromkeys(notes)), [], [], [], uri)
            for label in labels:
                ranks[label] += 1
                yield ListedTerm(label, uri, preferred=label == labels[0])
                yield Sense(label, ids[subject], ranks[label])
        yield from vocabulary.links(ids)


def _uri(node: object) -> str | None:
    return node.value if isinstance(node, NamedNode) else None
