"""Parsed sentences as a few columns of text, which store small and unpack without a loop."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Ints
from thesaurus_etl.records import ParsedWord

END = ParsedWord("", "", "", 0, "")  # follows each sentence


class Packed(NamedTuple):
    """Each field has an item for each word; in the strings, tabs separate them."""

    forms: str
    lemmas: str  # empty where it is the form
    tags: str
    dependencies: str
    heads: Ints  # how many words on the head is; 0 for none


def pack(sentences: Iterable[Sequence[ParsedWord]]) -> Packed:
    rows = [
        (form, lemma if lemma != form else "", tag, dependency, head and head - place)
        for sentence in sentences
        for place, (form, lemma, tag, head, dependency) in enumerate([*sentence, END], 1)
    ]
    *columns, heads = zip(*rows, strict=True)
    forms, lemmas, tags, dependencies = ("\t".join(each).replace("\0", "") for each in columns)
    return Packed(forms, lemmas, tags, dependencies, np.array(heads, np.int32))


class Column(NamedTuple):
    """A text for each word, as a place among the distinct ones. The first of those is empty."""

    texts: list[str]
    places: Ints

    @classmethod
    def of(cls, packed: Iterable[str]) -> "Column":
        items = "\t".join(packed).split("\t")
        numbers = {text: place for place, text in enumerate(dict.fromkeys(["", *items]))}
        return cls(list(numbers), np.fromiter(map(numbers.__getitem__, items), np.int32))

    def spread(self, values: Iterable[int]) -> Ints:
        """Turn a value for each distinct text into one for each word."""
        return np.fromiter(values, np.int64)[self.places]


class Parses(NamedTuple):
    """A run of sentences. An empty form ends each."""

    forms: Column
    lemmas: Column
    tags: Column
    dependencies: Column
    heads: Ints  # places in the run; a word without a head has its own


def unpack(batch: Sequence[Packed]) -> Parses:
    forms, lemmas, tags, dependencies, steps = zip(*batch, strict=True)
    both = Column.of([*forms, *lemmas])
    written, base = both.places.reshape(2, -1)
    return Parses(
        Column(both.texts, written),
        Column(both.texts, np.where(base, base, written)),
        Column.of(tags),
        Column.of(dependencies),
        np.concatenate(steps) + np.arange(len(written)),
    )
