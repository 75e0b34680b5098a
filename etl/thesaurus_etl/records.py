"""What sources are read into. Every dictionary, whatever its format, gives the same four kinds."""

from datetime import datetime
from typing import Literal, NamedTuple

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb", "name", "other"]

# A link reads "the second is a <type> of the first": dog, hypernym, animal.
LinkType = Literal[
    "synonym",
    "antonym",
    "hypernym",
    "hyponym",
    "instance_hypernym",
    "instance_hyponym",
    "holonym",
    "meronym",
    "coordinate",
    "similar",
    "derivation",
    "attribute",
    "entailment",
    "domain",
    "related",
    "variant",  # the standard spelling of the first: colour, variant, color
    "expansion",  # what an abbreviation stands for
    "lemma",  # the base of an inflected form
    "redirect",
]


class Meaning(NamedTuple):
    """A WordNet synset, a Wiktionary sense or an encyclopedia article."""

    id: int  # unique within its source
    part_of_speech: PartOfSpeech
    gloss: str
    examples: list[str]  # usage examples and quotations
    topics: list[str]  # topical categories and field labels: "astronomy"
    usage: list[str]  # register and currency, in lower case: "obsolete", "slang"
    uri: str | None = None


class Sense(NamedTuple):
    """A word that has a meaning."""

    word: str  # as the source spells it, with spaces between a phrase's words
    meaning: int
    rank: int  # among the word's senses of that part of speech, from 1
    frequency: int = 0  # in a sense-tagged corpus


class MeaningLink(NamedTuple):
    meaning: int
    type: LinkType
    other: int


class WordLink(NamedTuple):
    word: str
    type: LinkType
    other: str


class ParsedWord(NamedTuple):
    form: str
    lemma: str
    tag: str  # as the source gives it: a Universal Dependencies or Penn tag
    head: int  # position in the sentence from 1; 0 for the root, or when not parsed
    dependency: str  # as the source gives it; empty when not parsed


class Document(NamedTuple):
    name: str
    text: str  # a blank line ends a paragraph
    sentences: list[list[ParsedWord]] | None = None  # when the source comes annotated


class ContextCount(NamedTuple):
    """A row of a co-occurrence table that was counted elsewhere."""

    term: str
    context: str
    frequency: float


class ListedTerm(NamedTuple):
    """A label in a vocabulary that the user brings."""

    label: str
    concept: str | None = None  # its concept's URI, in a SKOS vocabulary
    preferred: bool = True
    deprecated: bool = False  # its concept is no longer in use
    hidden: bool = False  # a skos:hiddenLabel, such as a misspelling

    @property
    def is_in_use(self) -> bool:
        return not (self.deprecated or self.hidden)


PLAIN = "plain"  # the datatype of a literal that was written without one, and without a language


class Statement(NamedTuple):
    """A triple of RDF. A resource goes by its URI or, if it is a blank node, by "_:" and a name."""

    subject: str
    predicate: str
    object: str
    datatype: str | None = None  # None if the object is a resource
    language: str | None = None


class ScoredPair(NamedTuple):
    term: str
    related: str
    score: float


class HitCount(NamedTuple):
    """How many of a search engine's documents have all of these terms."""

    terms: tuple[str, ...]  # one or two; with none, this is the size of the index
    hits: int
    date: datetime | None = None
    query: str = ""  # as it was sent


class WordVector(NamedTuple):
    word: str
    rank: int  # in its file, where commoner words come first
    vector: list[float]


Record = (
    Meaning
    | Sense
    | MeaningLink
    | WordLink
    | Document
    | ContextCount
    | ListedTerm
    | Statement
    | ScoredPair
    | WordVector
    | HitCount
)
