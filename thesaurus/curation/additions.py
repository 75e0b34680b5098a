"""What has been added to a kept vocabulary, as statements in its own manner."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from thesaurus.curation.assembly import Status, both_ways
from thesaurus.curation.grown import Grown
from thesaurus.curation.uris import derived_name
from thesaurus_etl.records import PLAIN, Statement
from thesaurus_etl.sources.skos.extensions import SKOS, XL
from thesaurus_etl.sources.skos.vocabulary import RDF, Vocabulary


def additions(
    grown: Grown, issued: Mapping[str, str], notes: Mapping[str, str], base_uri: str
) -> Iterator[Statement]:
    """`issued` has the URI of each label that is not kept, and `notes` a note for some."""
    structure, labels, owners = grown.structure, grown.draft.labels, grown.names.owners
    concepts, manner = grown.concepts.tolist(), _Manner(grown.vocabulary, base_uri)

    schemes = {term: manner.schemes[uri] for term, uri in owners.items()}
    inherited = structure.hierarchy.inherited(schemes)

    def uri(term: int) -> str:
        return owners.get(concepts[term]) or issued[labels[concepts[term]]]

    for term in (t for t, status in enumerate(grown.statuses) if status == Status.ACCEPTED):
        if concepts[term] != term:
            yield from manner.label(uri(term), "altLabel", labels[term])
            continue
        yield Statement(uri(term), RDF + "type", SKOS + "Concept")
        yield from manner.label(uri(term), "prefLabel", labels[term])
        if note := notes.get(labels[term]):
            yield manner.text(uri(term), SKOS + "editorialNote", note)
        yield from manner.membership(uri(term), inherited.get(term))
    for child, parent in set(grown.broader) - set(structure.broader):
        yield Statement(uri(child), SKOS + "broader", uri(parent))
        yield Statement(uri(parent), SKOS + "narrower", uri(child))
    for one, other in set(grown.related) - set(both_ways(structure.related)):
        yield Statement(uri(one), SKOS + "related", uri(other))


class _Manner:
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
    """The one that most of its preferred labels in the project's language have, if any."""
    tags = Counter(
        label.language
        for concept in vocabulary.concepts
        for label in vocabulary.literals(concept.uri, "prefLabel")
        if vocabulary.is_in_language(label)
    )
    return tags.most_common(1)[0][0] if tags else vocabulary.language
