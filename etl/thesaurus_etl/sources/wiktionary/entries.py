"""The part of wiktextract's entry that a thesaurus needs. The XML dump is read into it too."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from thesaurus_etl.io.dumps import parse_lines
from thesaurus_etl.records import LinkType
from thesaurus_etl.sources.source import Reading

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


class _Heading(msgspec.Struct, gc=False):
    """Decoding only this checks a line's syntax but builds nothing for the rest of it."""

    lang_code: str = ""
    redirect: str = ""


def read_kaikki(path: Path, reading: Reading, encoding: str) -> Iterator[Entry]:
    """Read wiktextract's JSON Lines, raw or post-processed, as kaikki.org publishes them."""
    decode_heading = msgspec.json.Decoder(_Heading).decode
    decode_entry = msgspec.json.Decoder(Entry).decode

    def parse(line: bytes) -> Entry | None:
        try:
            heading = decode_heading(line)
            if heading.lang_code == reading.language:
                return decode_entry(line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(error) from None
        if not (heading.lang_code or heading.redirect):
            raise ValueError("an entry needs a `lang_code`")
        return None

    return parse_lines(path, parse, reading.rejects, "kaikki.org's JSON Lines", encoding)
