"""The cosine of a user's own word vectors."""

from functools import partial

import numpy as np
from sqlalchemy import Connection, func, select

from thesaurus.measures.engines.dense import cosines, unit
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.store import copy, tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Floats


class OwnVectors(Recipe, kw_only=True, frozen=True):
    group = "imported"
    needs = ("vectors",)

    def describe(self) -> str:
        return "cosine of your own word vectors"

    def plan(self, resources: Resources) -> Plan:
        vectors = partial(_centred, resources.sources.of("vectors"), resources.lexicon)
        return partial(cosines, vectors, resources.workers)


def _centred(sources: Sources, lexicon: Lexicon, terms: Terms) -> Floats:
    parts = []
    with sources.reading() as connection:
        for source_id in sources.ids:
            own, usual = (_read(connection, source_id, lexicon, t) for t in (terms, lexicon.sample))
            own[own.any(axis=1)] -= usual.sum(axis=0) / (1 + usual.any(axis=1).sum())
            parts.append(unit(own))
    return np.hstack(parts)


def _read(connection: Connection, source_id: int, lexicon: Lexicon, terms: Terms) -> Floats:
    """Take a term's exact spelling, else its commonest other. A phrase with none sums its words."""
    normaliser, table = lexicon.normaliser, tables.word_vector
    spellings = [
        (normaliser.headword(label), key.lower())
        for label, key in zip(terms.labels, terms.keys, strict=True)
    ]
    wanted = {each for both in spellings for text in both for each in (text, *text.split())}
    query = select(table.c.headword, table.c.word, table.c.vector).order_by(table.c.rank.desc())
    is_own = table.c.source_id == source_id
    rows = list(copy.read(connection, query.where(is_own, copy.among(table.c.headword, wanted))))
    width = connection.execute(select(func.cardinality(table.c.vector)).where(is_own).limit(1))
    vectors = np.zeros((len(terms), width.scalar_one()), np.float32)
    found = {headword: vector for headword, _, vector in rows}
    exact = {word: vector for _, word, vector in rows}
    for term, (label, (written, key)) in enumerate(zip(terms.labels, spellings, strict=True)):
        if label in exact:
            vectors[term] = exact[label]
        elif words := next(
            (w for w in ([written], [key], key.split()) if found.keys() >= set(w)), None
        ):
            vectors[term] = unit(np.array([found[word] for word in words])).sum(axis=0)
    return unit(vectors)


PRESETS = {"Own-Vectors": OwnVectors()}
