"""Reads Princeton's database files: data.*, index.sense and the exception lists."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.dumps import parse_lines
from thesaurus_etl.records import (
    LinkType,
    Meaning,
    MeaningLink,
    PartOfSpeech,
    Record,
    Sense,
    WordLink,
)
from thesaurus_etl.sources.source import Rejects
from thesaurus_etl.sources.wordnet.synsets import PARTS_OF_SPEECH, usage_labels

T = TypeVar("T")

DATA_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
EXCEPTION_FILES = ("noun.exc", "verb.exc", "adj.exc", "adv.exc")
SENSE_INDEX = "index.sense"
FILE_NAMES = {*DATA_FILES, *EXCEPTION_FILES, SENSE_INDEX}

# A synset's id is a digit for its data file, then its offset: dog is 102084071.
# Data files give the part of speech by a letter, and sense keys by a digit.
_FILE_DIGIT = dict(zip("nvars12345", "1234312343", strict=True))

_SYMBOLS: dict[LinkType, str] = {
    "antonym": "!",
    "hypernym": "@",
    "hyponym": "~",
    "instance_hypernym": "@i",
    "instance_hyponym": "~i",
    "holonym": "#m #p #s",
    "meronym": "%m %p %s",
    "attribute": "=",
    "derivation": "+ \\ <",  # derived form, pertainym, participle
    "entailment": "* >",  # entailment, cause
    "similar": "& $",  # similar to, verb group
    "domain": ";c",
    "related": "^ -c",  # see also, a term of this topic
}
_POINTERS = {symbol: link for link, symbols in _SYMBOLS.items() for symbol in symbols.split()}
_POINTER_LIST = re.compile(r"(?:\S+ \d+ [nvasr] [0-9a-f]{4} *)*")
_WHOLE_SYNSET = "0000"
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]|(?<!e\.g\.)[,)])\s*(?=")')
_EXAMPLE = re.compile(r'"([^"]+?)(?:"|$)')


class _Synset(NamedTuple):
    id: int
    part_of_speech: PartOfSpeech
    words: list[str]
    pointers: str  # split only when needed, to save memory
    gloss: str


def read_database(folder: Path, rejects: Rejects, encoding: str) -> Iterator[Record]:
    def read(name: str, parse: Callable[[bytes], T | None]) -> Iterator[T]:
        return parse_lines(folder / name, parse, rejects, f"WordNet's {name}", encoding)

    rejected_before = rejects.count
    synsets = {synset.id: synset for name in DATA_FILES for synset in read(name, _parse_synset)}
    index = dict(read(SENSE_INDEX, _parse_sense))
    unmatched = len(synsets.keys() ^ {synset for _, synset in index})
    if not synsets or unmatched > rejects.count - rejected_before:
        raise UserError(
            f"The data files and {SENSE_INDEX} in {folder} do not hold the same synsets: one is"
            " empty, cut short or from another version. Download or copy them again."
        )
    for synset in synsets.values():
        yield from _meaning_and_links(synset, synsets)
        for word in synset.words:
            key = word.lower(), synset.id
            rank, frequency = index.get(key, (1, 0))
            index[key] = rank, 0  # "Earth" and "earth" share one count
            yield Sense(word, synset.id, rank, frequency)
    for name in EXCEPTION_FILES:
        if (folder / name).exists():
            for links in read(name, _parse_exception):
                yield from links


def _parse_synset(line: bytes) -> _Synset | None:
    if line.startswith(b" "):  # the licence
        return None
    try:
        fields, gloss = line.decode().split("|", 1)
        offset, _, letter, word_count, rest = fields.split(" ", 4)
        *entries, pointer_count, pointers = rest.split(" ", 2 * int(word_count, 16) + 1)
        # An adjective may end in a marker of its position: "galore(ip)".
        words = [word.partition("(")[0].replace("_", " ") for word in entries[::2]]
        if letter == "v":  # sentence frames follow
            pointers = " ".join(pointers.split()[: 4 * int(pointer_count)])
        if not words or not _POINTER_LIST.fullmatch(pointers):
            raise ValueError
        synset = int(_FILE_DIGIT[letter] + offset)
        return _Synset(synset, PARTS_OF_SPEECH[letter], words, pointers, gloss.strip())
    except (ValueError, KeyError):
        raise ValueError("not a synset with its words, pointers and gloss") from None


def _parse_sense(line: bytes) -> tuple[tuple[str, int], tuple[int, int]]:
    try:
        key, offset, rank, frequency = line.decode().split()
        word, _, position = key.rpartition("%")
        synset = int(_FILE_DIGIT[position[:1]] + offset)
        return (word.replace("_", " "), synset), (int(rank), int(frequency))
    except (ValueError, KeyError):
        raise ValueError("not a sense key, an offset, a rank and a count") from None


def _parse_exception(line: bytes) -> list[WordLink]:
    form, *lemmas = (word.replace("_", " ") for word in line.decode().split())
    return [WordLink(form, "lemma", lemma) for lemma in lemmas if lemma != form]


def _meaning_and_links(synset: _Synset, synsets: dict[int, _Synset]) -> list[Record]:
    links: list[Record] = []
    topics, usage = [], []
    fields = iter(synset.pointers.split())
    for symbol, offset, letter, ends in zip(fields, fields, fields, fields, strict=True):
        target = synsets.get(int(_FILE_DIGIT[letter] + offset))
        if target is None:
            continue
        link = _POINTERS.get(symbol)
        if ends == _WHOLE_SYNSET:
            if link:
                links.append(MeaningLink(synset.id, link, target.id))
            if symbol == ";c":
                topics.append(target.words[0])
            elif symbol == ";u":
                usage += usage_labels(target.words[:1])
        elif link:
            first, second = divmod(int(ends, 16), 256)
            if 0 < first <= len(synset.words) and 0 < second <= len(target.words):
                word, other = synset.words[first - 1], target.words[second - 1]
                if word != other:
                    links.append(WordLink(word, link, other))
    gloss, examples = split_gloss(synset.gloss)
    return [Meaning(synset.id, synset.part_of_speech, gloss, examples, topics, usage), *links]


def split_gloss(text: str) -> tuple[str, list[str]]:
    """A definition and the quoted examples after it. A definition may hold quotes of its own."""
    start = _FIRST_EXAMPLE.search(text) if '"' in text else None
    if start is None:
        return text.rstrip("; "), []
    examples = (example.strip("; ") for example in _EXAMPLE.findall(text, start.end()))
    return text[: start.end()].rstrip(";:, "), [example for example in examples if example]
