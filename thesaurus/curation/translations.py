"""The labels that a base vocabulary has in languages other than the project's."""

from thesaurus.model.spelling import lookup
from thesaurus_etl.sources.skos.vocabulary import LABELS, Vocabulary
from thesaurus_etl.text.normaliser import LONGEST_TERM


def translations(base: Vocabulary) -> set[tuple[str, str, str, bool]]:
    """List each one's lookup, text and concept, and whether it is a preferred label."""
    return {
        (lookup(label), label, concept.uri, role == "prefLabel")
        for concept in base.concepts
        if not concept.deprecated
        for role in LABELS
        for literal in base.literals(concept.uri, role)
        if not base.is_in_language(literal)
        if 0 < len(label := literal.object.strip()) <= LONGEST_TERM
    }
