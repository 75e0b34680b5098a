"""Writes what has been added to a base vocabulary as statements, in its own label style."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.links import among, both_ways, pairs_of
from thesaurus.curation.uris import derived_name
from thesaurus.model.definition import BY_MODEL
from thesaurus.model.edition import Edition, Status
from thesaurus.model.pairs import Type
from thesaurus_etl.records import PLAIN, Statement
from thesaurus_etl.sources.skos.extensions import SKOS, XL
from thesaurus_etl.sources.skos.vocabulary import RDF, Vocabulary


def additions(
    assembly: Assembly, published: Edition, notes: Mapping[str, str], base_uri: str
) -> Iterator[Statement]:
    """Yield the accepted concepts, labels, definitions and links. Some labels have `notes`."""
    labels, owners, heads = assembly.labels, assembly.index.owners, assembly.heads.tolist()
    style = _LabelStyle(assembly.index.base, base_uri)
    schemes = {term: style.schemes[uri] for term, uri in owners.items()}
    inherited = assembly.graph.hierarchy.inherited(schemes)
    ours = {term.label: term for term in published.terms if term.status != "imported"}

    def uri(term: int) -> str:
        return owners.get(heads[term]) or published.uri(ours[labels[heads[term]]])

    for term in (t for t, status in enumerate(assembly.statuses) if status == Status.ACCEPTED):
        if heads[term] != term:
            yield from style.label(uri(term), "altLabel", labels[term])
            continue
        yield Statement(uri(term), RDF + "type", SKOS + "Concept")
        yield from style.label(uri(term), "prefLabel", labels[term])
        if note := notes.get(labels[term]):
            yield style.text(uri(term), SKOS + "editorialNote", note)
        yield from style.membership(uri(term), inherited.get(term))
    for head, (definition, status) in assembly.definitions().items():
        if definition.text and status == "accepted" and assembly.is_established[head]:
            yield style.text(uri(head), SKOS + "definition", definition.text)
            if definition.origin == "model":
                yield style.text(uri(head), SKOS + "editorialNote", BY_MODEL)
    stated = assembly.stated
    added = stated.where(~among(stated, both_ways(assembly.base.links), assembly.heads))
    for child, parent in pairs_of(added.where(added.types == Type.BROADER)):
        yield Statement(uri(child), SKOS + "broader", uri(parent))
        yield Statement(uri(parent), SKOS + "narrower", uri(child))
    for one, other in pairs_of(added.where(added.types == Type.RELATED)):
        yield Statement(uri(one), SKOS + "related", uri(other))


class _LabelStyle:
    """How a vocabulary writes its labels, and says which scheme a concept is in."""

    def __init__(self, vocabulary: Vocabulary, base_uri: str) -> None:
        self._base_uri, self._tag = base_uri, _language_tag(vocabulary)
        plain, extended = (vocabulary.count(each + "prefLabel") for each in (SKOS, XL))
        # Many state every label both ways.
        self._is_plain, self._is_extended = 2 * plain >= extended, 2 * extended > plain
        self._has_tops = bool(vocabulary.tops())
        members = sorted(vocabulary.pairs("inScheme") | vocabulary.tops())
        self.schemes = defaultdict[str, set[str]](set)
        for concept, scheme in members:
            self.schemes[concept].add(scheme)
        typed = [each for each, kind in vocabulary.pairs("type") if kind == SKOS + "ConceptScheme"]
        sizes = Counter(sorted(typed + [scheme for _, scheme in members]))
        self._largest = {scheme for scheme, _ in sizes.most_common(1)}

    def text(self, subject: str, predicate: str, value: str) -> Statement:
        datatype = RDF + "langString" if self._tag else PLAIN
        return Statement(subject, predicate, value, datatype, self._tag)

    def label(self, concept: str, role: str, value: str) -> Iterator[Statement]:
        if self._is_plain:
            yield self.text(concept, SKOS + role, value)
        if self._is_extended:
            node = f"{self._base_uri}label-{derived_name(f'{concept} {value}')}"
            yield Statement(concept, XL + role, node)
            yield Statement(node, RDF + "type", XL + "Label")
            yield self.text(node, XL + "literalForm", value)

    def membership(self, concept: str, inherited: frozenset[str] | None) -> Iterator[Statement]:
        """`inherited` has the schemes of the concept's ancestors, or is None if it is a top."""
        for scheme in inherited or self._largest:
            yield Statement(concept, SKOS + "inScheme", scheme)
            # Were it the only one declared, tools would show nothing else at the top.
            if self._has_tops and inherited is None:
                yield Statement(concept, SKOS + "topConceptOf", scheme)
                yield Statement(scheme, SKOS + "hasTopConcept", concept)


def _language_tag(vocabulary: Vocabulary) -> str | None:
    """Find the tag that most of its preferred labels in the project's language have, if any."""
    tags = Counter(
        label.language
        for concept in vocabulary.concepts
        for label in vocabulary.literals(concept.uri, "prefLabel")
        if vocabulary.is_in_language(label)
    )
    return tags.most_common(1)[0][0] if tags else vocabulary.language
