"""Looks terms up in the loaded dictionaries, many at a time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.dictionaries.meanings import meaning_id
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.normaliser import Normaliser


class Senses(NamedTuple):
    """In order of term, then of source and meaning."""

    terms: Ints
    meanings: Ints
    ranks: Ints
    frequencies: Ints


def terms_by_headword(normaliser: Normaliser, labels: Sequence[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for term, label in enumerate(labels):
        for headword in normaliser.headwords(label):
            found.setdefault(headword, []).append(term)
    return found


def read_senses(
    connection: Connection, source_ids: Sequence[int], normaliser: Normaliser, labels: Sequence[str]
) -> Senses:
    sense, by_headword = tables.sense, terms_by_headword(normaliser, labels)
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
    is_strict = np.array([normaliser.key(label).isupper() for label in labels], bool)
    is_strict[found[found[:, 4] == 1, 0]] = True
    found = found[(found[:, 4] == 1) | ~is_strict[found[:, 0]]]
    is_first = np.diff(found[:, :2], axis=0, prepend=-1).any(axis=1)
    return Senses(*found[is_first, :4].T)


def _is_acronym(word: str) -> bool:
    return word.removesuffix("s").isupper()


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
    normaliser: Normaliser,
    labels: Sequence[str],
    types: Sequence[str],
) -> list[tuple[int, str, str]]:
    """The term, type and other word of these terms' links."""
    by_headword = terms_by_headword(normaliser, labels)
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
    connection: Connection, source_ids: Sequence[int], normaliser: Normaliser, labels: Sequence[str]
) -> list[str]:
    """Each term's article, or "": the one of exactly that title, or where that title redirects.

    As in Wikipedia, the first letter's case is free. "Black holes" also finds "Black hole".
    """
    by_headword = terms_by_headword(normaliser, labels)
    links = read_word_links(connection, source_ids, by_headword, ["redirect"])
    redirects = {title: target for _, title, _, target in links}
    headwords = {*by_headword, *map(normaliser.headword, redirects.values())}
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
        for spelling in (label, *sorted(normaliser.headwords(label), key=len, reverse=True)):
            title = spelling[:1].upper() + spelling[1:]
            found = articles.get(title) or articles.get(redirects.get(title, ""))
            if found and is_spelt_alike(spelling, label):
                return str(found)
        return ""

    return [abstract(label) for label in labels]
