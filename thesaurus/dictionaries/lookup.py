"""Looks terms up in the loaded dictionaries, many at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sqlalchemy import select

from thesaurus.dictionaries.meanings import meaning_id
from thesaurus.dictionaries.taxonomy import Taxonomy
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.memo import memoised
from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Ints


class Senses(NamedTuple):
    """In order of term, then of source and meaning."""

    terms: Ints
    meanings: Ints
    ranks: Ints
    frequencies: Ints


@dataclass(frozen=True, eq=False)
class Dictionaries:
    """A term goes by its place among the labels given, and a meaning by its `meaning_id`."""

    sources: Sources
    lexicon: Lexicon

    def __bool__(self) -> bool:
        return bool(self.sources)

    def of(self, *kinds: str) -> "Dictionaries":
        return Dictionaries(self.sources.of(*kinds), self.lexicon)

    @cached_property
    def wordnet(self) -> "Dictionaries":
        """Several measures share it, and so what has been read from it."""
        return self.of("wordnet")

    @cached_property
    def taxonomy(self) -> Taxonomy:
        with self.sources.reading() as connection:
            return Taxonomy.read(connection, self.sources.ids)

    def by_headword(self, labels: Sequence[str]) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for term, label in enumerate(labels):
            for headword in self.lexicon.normaliser.headwords(label):
                found.setdefault(headword, []).append(term)
        return found

    @memoised
    def senses(self, terms: Terms) -> Senses:
        return self.senses_of(terms.labels)

    def senses_of(self, labels: Sequence[str]) -> Senses:
        sense, ids, by_headword = tables.sense.c, self.sources.ids, self.by_headword(labels)
        columns = (meaning_id(tables.sense, ids), sense.rank, sense.frequency)
        query = select(sense.headword, sense.word, *columns).where(
            sense.source_id.in_(ids), copy.among(sense.headword, by_headword)
        )
        rows = [
            (term, meaning, rank, frequency, is_spelt_alike(word, labels[term]))
            for headword, word, meaning, rank, frequency in self.sources.read(query)
            for term in by_headword[headword]
        ]
        found = np.array(sorted(rows), np.int64).reshape(-1, 5)
        # "CAT" is not a sense of "cat", nor the reverse; but "fbi" can only mean "FBI".
        is_strict = np.array([self.lexicon.normaliser.key(each).isupper() for each in labels], bool)
        is_strict[found[found[:, 4] == 1, 0]] = True
        found = found[(found[:, 4] == 1) | ~is_strict[found[:, 0]]]
        is_first = np.diff(found[:, :2], axis=0, prepend=-1).any(axis=1)
        return Senses(*found[is_first, :4].T)

    def word_links(self, types: Sequence[str], labels: Sequence[str]) -> list[tuple[int, str, str]]:
        """Read the term, type and other word of the links that hold whatever the sense."""
        by_headword = self.by_headword(labels)
        return [
            (term, link, other)
            for headword, word, link, other in self._links(types, by_headword)
            for term in by_headword[headword]
            if is_spelt_alike(word, labels[term])
        ]

    def abstracts(self, labels: Sequence[str]) -> list[str]:
        """Read each term's article, or "": that of exactly its title, or where that redirects.

        As in Wikipedia, the first letter's case is free. "Black holes" also finds "Black hole".
        """
        normaliser, by_headword = self.lexicon.normaliser, self.by_headword(labels)
        redirects = {title: to for _, title, _, to in self._links(["redirect"], by_headword)}
        sense, meaning = tables.sense.c, tables.meaning.c
        query = select(sense.word, meaning.gloss).where(
            (meaning.source_id == sense.source_id) & (meaning.id == sense.meaning),
            sense.source_id.in_(self.sources.ids),
            sense.rank == 1,  # the others' titles have a qualifier, as "Mercury (planet)" has
            copy.among(
                sense.headword, {*by_headword, *map(normaliser.headword, redirects.values())}
            ),
        )
        # Of a short and a long abstract, the long one stays.
        articles = dict(sorted(self.sources.read(query), key=lambda row: (len(row[1]), row)))

        def abstract(label: str) -> str:
            for spelling in (label, *sorted(normaliser.headwords(label), key=len, reverse=True)):
                title = spelling[:1].upper() + spelling[1:]
                found = articles.get(title) or articles.get(redirects.get(title, ""))
                if found and is_spelt_alike(spelling, label):
                    return str(found)
            return ""

        return [abstract(label) for label in labels]

    def _links(self, types: Sequence[str], headwords: Collection[str]) -> list[tuple[str, ...]]:
        link = tables.word_link.c
        query = select(link.headword, link.word, link.type, link.other).where(
            link.source_id.in_(self.sources.ids), link.type.in_(types)
        )
        return sorted(set(self.sources.read(query.where(copy.among(link.headword, headwords)))))


def is_spelt_alike(word: str, label: str) -> bool:
    """Tell whether two spellings of one headword are the same term, as "US" and "us" are not."""
    return word.removesuffix("s").isupper() == label.removesuffix("s").isupper()
