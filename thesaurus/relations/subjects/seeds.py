"""Finds the terms that each seed starts its subject with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.subjects import Seed
from thesaurus.relations.subjects.space import vectors_of
from thesaurus.terms.head_words import rows_by_key
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.languages import language_of

NEAREST, LEAST_COSINE = 10, 0.4  # of the terms that stand for a name which is no term


class Sown(NamedTuple):
    rows: list[Ints]  # for each seed, perhaps none; no two seeds share one
    unknown: list[str]  # the terms that are not in the vocabulary


def sow(seeds: Sequence[Seed], lexicon: Lexicon, usable: Flags, embedding: Planned | None) -> Sown:
    """A seed has the terms that it lists and those in its name, or else the nearest to its name.

    What one seed lists, no other gets by its name.
    """
    rows: list[list[int]] = [[] for _ in seeds]
    is_free, unknown = usable.copy(), []
    by_key = rows_by_key(lexicon)

    def give(number: int, found: Sequence[int]) -> None:
        new = [row for row in dict.fromkeys(found) if 0 <= row < lexicon.size and is_free[row]]
        rows[number] += new
        is_free[new] = False

    named = [(number, seed) for number, seed in enumerate(seeds) if seed.name]
    for number, seed in named:
        found = lexicon.typed_terms(seed.terms).rows.tolist()
        unknown += [
            t for t, row in zip(seed.terms, found, strict=True) if not 0 <= row < len(usable)
        ]
        give(number, found)
    for number, seed in named:
        give(number, lexicon.typed_terms(_parts(seed.name, lexicon.language)).rows.tolist())
    for number, seed in named:
        if not rows[number]:
            give(number, _nearest(seed.name, lexicon, embedding))
    for number, seed in enumerate(seeds):
        if not seed.name:
            give(number, [by_key.get(key, -1) for key in seed.terms])
    return Sown([np.array(each, np.int64) for each in rows], unknown)


def _parts(name: str, language: str) -> list[str]:
    """
    >>> _parts("Forms, fields and widgets", "en")
    ['Forms, fields and widgets', 'Forms', 'fields', 'widgets']
    """
    joints = "|".join(["&", *language_of(language).conjunctions.split()[:1]])
    return [name, *re.split(f"[,;] | (?:{joints}) ", name)]


def _nearest(name: str, lexicon: Lexicon, embedding: Planned | None) -> list[int]:
    """Find the terms that are most like a name or, without a model, those among its words."""
    if not embedding:
        return [*lexicon.typed_terms(name.split()).rows.tolist()]
    own = vectors_of(embedding, lexicon.terms([name]))[0]
    cosines = vectors_of(embedding, lexicon.vocabulary) @ own
    best = np.argsort(-cosines, kind="stable")[:NEAREST]
    return [*best[cosines[best] >= LEAST_COSINE].tolist()]
