"""Looks terms up in the loaded dictionaries, many at a time."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import BigInteger, ColumnElement, Connection, Table, case, select

from etl.arrays import Ints
from etl.text.folding import Folder
from thesaurus.store import copy, tables

_SOURCE_STEP = 1 << 32


class Senses(NamedTuple):
    """In order of term, then of source and meaning."""

    terms: Ints
    meanings: Ints
    ranks: Ints
    frequencies: Ints


def meaning_id(
    table: Table, source_ids: Sequence[int], column: str = "meaning"
) -> ColumnElement[int]:
    """Numbers meanings across sources by their place in `source_ids`, not by database history."""
    places = {source_id: place for place, source_id in enumerate(source_ids)}
    place = case(places, value=table.c.source_id).cast(BigInteger)
    return (place * _SOURCE_STEP + table.c[column]).cast(BigInteger)


def source_places(meanings: Ints) -> Ints:
    return meanings // _SOURCE_STEP


def renumbered(meanings: Ints, source_ids: Sequence[int], fewer_ids: Sequence[int]) -> Ints:
    """The numbers that these meanings have among fewer sources; negative for the other sources'."""
    places = np.array([fewer_ids.index(each) if each in fewer_ids else -1 for each in source_ids])
    numbers: Ints = places[source_places(meanings)] * _SOURCE_STEP + meanings % _SOURCE_STEP
    return numbers


def read_integers(connection: Connection, query: copy.Query) -> Ints:
    """A query's result, one row of the array for each of its columns."""
    rows = list(copy.read(connection, query))
    return np.array(rows, np.int64).reshape(-1, len(query.selected_columns)).T


def terms_by_headword(folder: Folder, labels: Sequence[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for term, label in enumerate(labels):
        for headword in folder.headwords(label):
            found.setdefault(headword, []).append(term)
    return found


def read_senses(
    connection: Connection, source_ids: Sequence[int], folder: Folder, labels: Sequence[str]
) -> Senses:
    sense, by_headword = tables.sense, terms_by_headword(folder, labels)
    columns = (meaning_id(sense, source_ids), sense.c.rank, sense.c.frequency)
    query = select(sense.c.headword, sense.c.word, *columns).where(
        sense.c.source_id.in_(source_ids), copy.among(sense.c.headword, by_headword)
    )
    rows = [
        (term, meaning, rank, frequency, _is_acronym(word) == _is_acronym(labels[term]))
        for headword, word, meaning, rank, frequency in copy.read(connection, query)
        for term in by_headword[headword]
    ]
    found = np.array(sorted(rows), np.int64).reshape(-1, 5)
    # "CAT" is not a sense of "cat", nor the reverse; but "fbi" can only mean "FBI".
    is_strict = np.array([folder.key(label).isupper() for label in labels], bool)
    is_strict[found[found[:, 4] == 1, 0]] = True
    found = found[(found[:, 4] == 1) | ~is_strict[found[:, 0]]]
    is_first = np.diff(found[:, :2], axis=0, prepend=-1).any(axis=1)
    return Senses(*found[is_first, :4].T)


def _is_acronym(word: str) -> bool:
    return word.removesuffix("s").isupper()


def read_meanings(
    connection: Connection, source_ids: Sequence[int], meanings: Ints, *columns: str
) -> dict[int, Any]:
    """Some columns of these meanings, by meaning."""
    meaning, found = tables.meaning, dict[int, Any]()
    for place, source_id in enumerate(source_ids):
        own = np.unique(meanings[meanings // _SOURCE_STEP == place]) % _SOURCE_STEP
        query = select(meaning.c.id, *meaning.c[columns]).where(
            meaning.c.source_id == source_id, copy.among(meaning.c.id, own.tolist())
        )
        found |= {place * _SOURCE_STEP + row[0]: row[1:] for row in copy.read(connection, query)}
    return found


def read_meaning_words(
    connection: Connection, source_ids: Sequence[int], meanings: Ints
) -> dict[int, dict[str, int]]:
    """The words of these meanings and their ranks, the word that most often has it first."""
    sense, own_id = tables.sense, meaning_id(tables.sense, source_ids)
    query = select(own_id, sense.c.frequency, sense.c.rank, sense.c.word).where(
        sense.c.source_id.in_(source_ids), copy.among(own_id, np.unique(meanings).tolist())
    )
    found: dict[int, dict[str, int]] = {}
    for meaning, _, rank, word in sorted(
        copy.read(connection, query), key=lambda r: (-r[1], *r[2:])
    ):
        found.setdefault(meaning, {})[word] = rank
    return found


def read_links_around(
    connection: Connection, source_ids: Sequence[int], meanings: Ints
) -> list[tuple[int, str, int]]:
    """The meaning, type and other meaning of the links that start or end at these meanings."""
    link, wanted = tables.meaning_link, np.unique(meanings).tolist()
    ends = meaning_id(link, source_ids), meaning_id(link, source_ids, "other")
    query = select(ends[0], link.c.type, ends[1]).where(
        link.c.source_id.in_(source_ids), copy.among(ends[0], wanted) | copy.among(ends[1], wanted)
    )
    return list(copy.read(connection, query))


def read_word_links(
    connection: Connection,
    source_ids: Sequence[int],
    headwords: Collection[str],
    types: Sequence[str],
) -> list[tuple[str, str, str, str]]:
    """The headword, word, type and other word of these headwords' links."""
    link = tables.word_link
    query = select(link.c.headword, link.c.word, link.c.type, link.c.other).where(
        link.c.source_id.in_(source_ids),
        link.c.type.in_(types),
        copy.among(link.c.headword, headwords),
    )
    return sorted(set(copy.read(connection, query)))


def read_linked_terms(
    connection: Connection,
    source_ids: Sequence[int],
    folder: Folder,
    labels: Sequence[str],
    types: Sequence[str],
) -> list[tuple[int, str, str]]:
    """The term, type and other word of these terms' links."""
    by_headword = terms_by_headword(folder, labels)
    return [
        (term, link, other)
        for headword, word, link, other in read_word_links(
            connection, source_ids, by_headword, types
        )
        for term in by_headword[headword]
        if is_spelt_alike(word, labels[term])
    ]


def is_spelt_alike(word: str, label: str) -> bool:
    """Whether two spellings of one headword are the same term, as "US" and "us" are not."""
    return _is_acronym(word) == _is_acronym(label)


def read_abstracts(
    connection: Connection, source_ids: Sequence[int], folder: Folder, labels: Sequence[str]
) -> list[str]:
    """Each term's article, or "": the one of exactly that title, or where that title redirects.

    As in Wikipedia, the first letter's case is free. "Black holes" also finds "Black hole".
    """
    by_headword = terms_by_headword(folder, labels)
    links = read_word_links(connection, source_ids, by_headword, ["redirect"])
    redirects = {title: target for _, title, _, target in links}
    headwords = {*by_headword, *map(folder.headword, redirects.values())}
    sense, meaning = tables.sense, tables.meaning
    query = select(sense.c.word, meaning.c.gloss).where(
        (meaning.c.source_id == sense.c.source_id) & (meaning.c.id == sense.c.meaning),
        sense.c.source_id.in_(source_ids),
        sense.c.rank == 1,  # the others' titles have a qualifier, as "Mercury (planet)" has
        copy.among(sense.c.headword, headwords),
    )
    # Of a short and a long abstract, the long one stays.
    articles = dict(sorted(copy.read(connection, query), key=lambda row: (len(row[1]), row)))

    def abstract(label: str) -> str:
        for spelling in (label, *sorted(folder.headwords(label), key=len, reverse=True)):
            title = spelling[:1].upper() + spelling[1:]
            found = articles.get(title) or articles.get(redirects.get(title, ""))
            if found and is_spelt_alike(spelling, label):
                return str(found)
        return ""

    return [abstract(label) for label in labels]


def read_meaning_texts(
    connection: Connection, source_ids: Sequence[int]
) -> list[tuple[int, str, str, str]]:
    """Every meaning, in order, with its gloss, its examples and the words that have it."""
    meaning, sense, words = tables.meaning, tables.sense, dict[int, list[str]]()
    senses = select(meaning_id(sense, source_ids), sense.c.word)
    for own, word in copy.read(connection, senses.where(sense.c.source_id.in_(source_ids))):
        words.setdefault(own, []).append(word)
    query = select(meaning_id(meaning, source_ids, "id"), meaning.c.gloss, meaning.c.examples)
    found = copy.read(connection, query.where(meaning.c.source_id.in_(source_ids)))
    return sorted(
        (own, gloss, " ".join(examples), " ".join(sorted(words.get(own, ()))))
        for own, gloss, examples in found
    )


def read_meaning_links(
    connection: Connection, source_ids: Sequence[int], types: Sequence[str]
) -> Ints:
    """The meanings that links of these types start from, and those that they lead to."""
    link = tables.meaning_link
    query = select(meaning_id(link, source_ids), meaning_id(link, source_ids, "other"))
    chosen = query.where(link.c.source_id.in_(source_ids), link.c.type.in_(types))
    return read_integers(connection, chosen)
