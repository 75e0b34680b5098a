"""Finds sentences of the corpus that mention terms, without reading all of it."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from sqlalchemy import Connection, Engine, func, literal, select

from etl.arrays import Ints
from etl.text.folding import Folder
from etl.text.tokens import PARAGRAPH_END, token
from thesaurus.store import copy, tables

MOST_DOCUMENTS = 2000
SHORTEST, LONGEST = 6, 60  # tokens in a sentence that is worth showing


def sentences(engine: Engine, folder: Folder, keys: Sequence[str], count: int) -> list[str]:
    """Up to `count` sentences, from different documents, that have all of these terms."""
    form, document = tables.form, tables.document
    with engine.connect() as connection:
        forms = {word: _forms(connection, folder, word) for key in keys for word in key.split()}
        stops = select(form.c.id).where(form.c.text.in_([".", " .", "!", "?", PARAGRAPH_END]))
        ends = connection.scalars(stops).all()
        patterns = [[forms[word] for word in key.split()] for key in keys]
        wanted = [document.c.forms.overlap(literal(ids, tables.INTEGERS)) for ids in forms.values()]
        query = select(document.c.forms).where(*wanted).order_by(document.c.hash)
        documents = copy.read(connection, query.limit(MOST_DOCUMENTS))
        firsts = (next(_matching(text, patterns, ends), None) for (text,) in documents)
        found = [*islice(filter(None, firsts), count)]
        connection.rollback()  # which ends the stream
        used = copy.among(form.c.id, {each for sentence in found for each in sentence})
        texts = dict(copy.read(connection, select(form).where(used)))
    return list(dict.fromkeys("".join(map(texts.__getitem__, each)).strip() for each in found))


def _forms(connection: Connection, folder: Folder, word: str) -> list[int]:
    """Those that fold to this word. An inflection seldom changes the first letter."""
    form = tables.form
    initial = func.lower(func.left(func.ltrim(form.c.text, " -"), 1))
    alike = select(form).where(initial == func.lower(word[0]))
    return [
        each
        for each, text in copy.read(connection, alike)
        if folder.word_key(folder.spelling(token(text))) == word
    ]


def _matching(
    text: Ints, patterns: list[list[list[int]]], ends: Sequence[int]
) -> Iterator[list[int]]:
    bounds = np.r_[0, np.flatnonzero(np.isin(text, ends)) + 1, len(text)]
    shared = np.arange(len(bounds))
    for pattern in patterns:
        starts = np.arange(max(0, len(text) - len(pattern) + 1))
        for step, ids in enumerate(pattern):
            starts = starts[np.isin(text[starts + step], ids)]
        shared = np.intersect1d(shared, np.searchsorted(bounds, starts, "right") - 1)
    for number in shared:
        if SHORTEST <= bounds[number + 1] - bounds[number] <= LONGEST:
            yield text[bounds[number] : bounds[number + 1]].tolist()
