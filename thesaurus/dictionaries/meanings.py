"""Numbers the meanings of the loaded dictionaries, and reads them by those numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import BigInteger, ColumnElement, Table, Text, case, func, select

from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Ints

_SOURCE_STEP = 1 << 32


def meaning_id(
    table: Table, source_ids: Sequence[int], column: str = "meaning"
) -> ColumnElement[int]:
    """Number meanings across sources by their place in `source_ids`, not by database history."""
    places = {source_id: place for place, source_id in enumerate(source_ids)}
    place = case(places, value=table.c.source_id).cast(BigInteger)
    return (place * _SOURCE_STEP + table.c[column]).cast(BigInteger)


def source_places(meanings: Ints) -> Ints:
    return meanings // _SOURCE_STEP


def renumbered(meanings: Ints, source_ids: Sequence[int], fewer_ids: Sequence[int]) -> Ints:
    """Number these meanings among fewer sources. Those of the other sources are negative."""
    places = np.array([fewer_ids.index(each) if each in fewer_ids else -1 for each in source_ids])
    numbers: Ints = places[source_places(meanings)] * _SOURCE_STEP + meanings % _SOURCE_STEP
    return numbers


def as_columns(rows: Iterable[Sequence[int]], width: int) -> Ints:
    return np.array([*rows], np.int64).reshape(-1, width).T


def read_meanings(sources: Sources, meanings: Ints, *columns: str) -> dict[int, Any]:
    """Read some columns of these meanings."""
    meaning, found = tables.meaning.c, dict[int, Any]()
    for place, source_id in enumerate(sources.ids):
        own = np.unique(meanings[meanings // _SOURCE_STEP == place]) % _SOURCE_STEP
        query = select(meaning.id, *meaning[columns]).where(meaning.source_id == source_id)
        rows = sources.read(query.where(copy.among(meaning.id, own.tolist())))
        found |= {place * _SOURCE_STEP + row[0]: row[1:] for row in rows}
    return found


def read_meaning_words(sources: Sources, meanings: Ints) -> dict[int, dict[str, int]]:
    """Read the words of these meanings and their ranks, the word that most often has it first."""
    sense, own_id = tables.sense.c, meaning_id(tables.sense, sources.ids)
    query = select(own_id, sense.frequency, sense.rank, sense.word).where(
        sense.source_id.in_(sources.ids), copy.among(own_id, np.unique(meanings).tolist())
    )
    found: dict[int, dict[str, int]] = {}
    for meaning, _, rank, word in sorted(sources.read(query), key=lambda r: (-r[1], *r[2:])):
        found.setdefault(meaning, {})[word] = rank
    return found


def read_links_around(sources: Sources, meanings: Ints) -> Iterator[tuple[int, str, int]]:
    """Read the meaning, type and other meaning of the links that start or end at these."""
    link, wanted = tables.meaning_link, np.unique(meanings).tolist()
    start, end = meaning_id(link, sources.ids), meaning_id(link, sources.ids, "other")
    query = select(start, link.c.type, end).where(link.c.source_id.in_(sources.ids))
    return sources.read(query.where(copy.among(start, wanted) | copy.among(end, wanted)))


def read_meaning_texts(sources: Sources) -> list[tuple[int, str, str, str]]:
    """Read every meaning, in order, with its gloss, its examples and the words that have it."""
    meaning, sense, words = tables.meaning, tables.sense, dict[int, list[str]]()
    senses = select(meaning_id(sense, sources.ids), sense.c.word)
    for own, word in sources.read(senses.where(sense.c.source_id.in_(sources.ids))):
        words.setdefault(own, []).append(word)
    query = select(meaning_id(meaning, sources.ids, "id"), meaning.c.gloss, meaning.c.examples)
    return sorted(
        (own, gloss, " ".join(examples), " ".join(sorted(words.get(own, ()))))
        for own, gloss, examples in sources.read(query.where(meaning.c.source_id.in_(sources.ids)))
    )


def read_meaning_links(sources: Sources, *types: str) -> Ints:
    """Read the meanings that links of these types start from, and those that they lead to."""
    link = tables.meaning_link
    query = select(meaning_id(link, sources.ids), meaning_id(link, sources.ids, "other"))
    chosen = query.where(link.c.source_id.in_(sources.ids), link.c.type.in_(types))
    return as_columns(sources.read(chosen), 2)


def read_subjects(sources: Sources) -> Counter[str]:
    """Count the meanings that are filed under each subject, such as "music" and "law"."""
    meaning = tables.meaning.c
    query = select(func.unnest(meaning.topics, type_=Text)).where(
        meaning.source_id.in_(sources.ids)
    )
    return Counter(subject for (subject,) in sources.read(query))
