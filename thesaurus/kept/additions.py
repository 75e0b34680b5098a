"""What has been added to a kept vocabulary, as statements in its own manner."""

from collections import Counter
from collections.abc import Iterator, Mapping

from etl.records import PLAIN, Statement
from etl.skos import RDF, SKOS, Vocabulary
from thesaurus.kept.grown import Grown
from thesaurus.relations.assembly import Status, both_ways


def additions(
    grown: Grown, issued: Mapping[str, str], notes: Mapping[str, str]
) -> Iterator[Statement]:
    """`issued` has the URI of each label that is not kept, and `notes` a note for some."""
    vocabulary, structure, labels = grown.vocabulary, grown.structure, grown.draft.labels
    concepts, tag = grown.concepts.tolist(), _language_tag(vocabulary)

    def uri(term: int) -> str:
        return grown.names.owners.get(concepts[term]) or issued[labels[concepts[term]]]

    def text(term: int, name: str, value: str) -> Statement:
        return Statement(uri(term), SKOS + name, value, RDF + "langString" if tag else PLAIN, tag)

    main_scheme = _main_scheme(vocabulary)
    for term in (t for t, status in enumerate(grown.statuses) if status == Status.ACCEPTED):
        if concepts[term] != term:
            yield text(term, "altLabel", labels[term])
            continue
        yield Statement(uri(term), RDF + "type", SKOS + "Concept")
        yield text(term, "prefLabel", labels[term])
        if note := notes.get(labels[term]):
            yield text(term, "editorialNote", note)
        above = (grown.names.owners.get(each, "") for each in structure.ancestors(term))
        schemes = {scheme for each in above for scheme in vocabulary.resources(each, "inScheme")}
        for scheme in schemes or main_scheme:
            yield Statement(uri(term), SKOS + "inScheme", scheme)
            if not structure.parents(term):
                yield Statement(uri(term), SKOS + "topConceptOf", scheme)
                yield Statement(scheme, SKOS + "hasTopConcept", uri(term))
    for child, parent in set(grown.broader) - set(structure.broader):
        yield Statement(uri(child), SKOS + "broader", uri(parent))
        yield Statement(uri(parent), SKOS + "narrower", uri(child))
    for one, other in set(grown.related) - set(both_ways(structure.related)):
        yield Statement(uri(one), SKOS + "related", uri(other))


def _language_tag(vocabulary: Vocabulary) -> str | None:
    """The one that most of its preferred labels in the project's language have, if any."""
    tags = Counter(
        label.language
        for concept in vocabulary.concepts
        for label in vocabulary.literals(concept.uri, "prefLabel")
        if vocabulary.is_in_language(label)
    )
    return tags.most_common(1)[0][0] if tags else vocabulary.language


def _main_scheme(vocabulary: Vocabulary) -> list[str]:
    """The one with the most concepts, if there is any."""
    schemes = [each for each, kind in vocabulary.pairs("type") if kind == SKOS + "ConceptScheme"]
    schemes += [each for _, each in vocabulary.pairs("inScheme") | vocabulary.pairs("topConceptOf")]
    schemes += [each for each, _ in vocabulary.pairs("hasTopConcept")]
    return [scheme for scheme, _ in Counter(sorted(schemes)).most_common(1)]
