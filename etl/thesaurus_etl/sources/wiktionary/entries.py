"""The part of wiktextract's entry that a thesaurus needs. The XML dump is read into it too."""

import msgspec

from thesaurus_etl.records import LinkType

RELATIONS: dict[str, LinkType] = {
    "synonyms": "synonym",
    "antonyms": "antonym",
    "hypernyms": "hypernym",
    "hyponyms": "hyponym",
    "troponyms": "hyponym",
    "instances": "instance_hyponym",
    "holonyms": "holonym",
    "meronyms": "meronym",
    "coordinate_terms": "coordinate",
    "derived": "derivation",
    "related": "related",
}


class Word(msgspec.Struct, gc=False):
    word: str = ""


class Example(msgspec.Struct, gc=False):
    text: str = ""


class Category(msgspec.Struct, gc=False):
    """Post-processed files wrap the name that raw files give as a string: "en:Falconids"."""

    orig: str = ""


class Linked(msgspec.Struct, gc=False, kw_only=True):
    """What is listed both for a whole entry and for one sense."""

    categories: tuple[str | Category, ...] = ()
    synonyms: tuple[Word, ...] = ()
    antonyms: tuple[Word, ...] = ()
    hypernyms: tuple[Word, ...] = ()
    hyponyms: tuple[Word, ...] = ()
    troponyms: tuple[Word, ...] = ()
    instances: tuple[Word, ...] = ()
    holonyms: tuple[Word, ...] = ()
    meronyms: tuple[Word, ...] = ()
    coordinate_terms: tuple[Word, ...] = ()
    derived: tuple[Word, ...] = ()
    related: tuple[Word, ...] = ()


class Definition(Linked, kw_only=True):
    glosses: tuple[str, ...] = ()  # for a sub-sense, its parents' and then its own
    raw_glosses: tuple[str, ...] = ()  # the same, with "(labels)" in front
    examples: tuple[Example, ...] = ()
    tags: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    raw_tags: tuple[str, ...] = ()  # labels of any kind, as written
    form_of: tuple[Word, ...] = ()
    alt_of: tuple[Word, ...] = ()


class Entry(Linked, kw_only=True):
    """A word with one etymology and one part of speech."""

    word: str
    pos: str = ""
    senses: tuple[Definition, ...] = ()
