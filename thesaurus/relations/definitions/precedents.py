"""How a sense was graded in the training fields that are like this corpus.

One software manual means by "string" what the others do, though no word of the gloss shows it.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from thesaurus.measures.engines.dense import unit
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.hashing import digest

COSINE_STEP = 0.05  # a field that is this much further away counts e times less
NEUTRAL_WEIGHT = 0.1  # added to each sense, so that distant fields alone say little


class Precedents(NamedTuple):
    """The arrays after `centres` have an item for each grade."""

    centres: Floats  # the mean embedding of each field's commonest nouns
    fields: Ints
    senses: Ints  # as `sense_code` gives them
    grades: Floats  # from 0 for wrong to 1 for right

    def scores(self, centre: Floats | None, senses: Sequence[int]) -> Floats:
        """Score senses for the corpus with this centre: above 0 if right in fields like it."""
        if centre is None:
            return np.full(len(senses), np.nan)
        weights = np.exp((unit(self.centres) @ unit(centre[None])[0] - 1) / COSINE_STEP)[
            self.fields
        ]
        distinct, places = np.unique(np.append(self.senses, senses), return_inverse=True)
        graded, asked = np.split(places, [len(self.senses)])
        votes, totals = (
            np.bincount(graded, each, len(distinct))[asked]
            for each in (weights * (self.grades - 0.5), weights)
        )
        return np.asarray(votes / (totals + NEUTRAL_WEIGHT))


@cache
def shipped_precedents() -> Precedents:
    with (files("thesaurus.learning") / "precedents.npz").open("rb") as file:
        return Precedents(**np.load(file))


def text_hash(text: str) -> str:
    """Name a definition as the files of labels do."""
    return digest(text).hex()[:8]


def sense_code(label: str, gloss_hash: str) -> int:
    return int.from_bytes(digest(f"{label.lower()} {gloss_hash}")[:7])
