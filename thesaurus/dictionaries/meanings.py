"""Numbers the meanings of the loaded dictionaries, and reads them by those numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import BigInteger, ColumnElement, Connection, Table, case, select

from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Ints

_SOURCE_STEP = 1 << 32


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
