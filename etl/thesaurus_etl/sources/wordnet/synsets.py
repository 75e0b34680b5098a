"""What the two formats of a wordnet have in common."""

from collections.abc import Iterable

from thesaurus_etl.records import PartOfSpeech

PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "s": "adjective",  # a satellite
    "r": "adverb",
}

# Usage domains are named by nouns; dictionaries' labels are mostly adjectives.
_USAGE_LABELS = {
    "archaism": "archaic",
    "colloquialism": "colloquial",
    "disparagement": "derogatory",
    "dialect": "dialectal",
    "formality": "formal",
    "regionalism": "regional",
    "euphemism": "euphemistic",
    "obscenity": "vulgar",
    "trope": "figurative",
    "metaphor": "figurative",
    "irony": "ironic",
}
_GRAMMATICAL_DOMAINS = {
    "abbreviation",
    "acronym",
    "blend",
    "combining form",
    "comparative",
    "intensifier",
    "plural",
    "superlative",
}


def usage_labels(domains: Iterable[str]) -> list[str]:
    """The labels of register and currency among the names of a synset's usage domains."""
    names = (domain.lower() for domain in domains)
    return [_USAGE_LABELS.get(name, name) for name in names if name not in _GRAMMATICAL_DOMAINS]
