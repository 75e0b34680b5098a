"""A sense that was found, as a stage stores it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.relations.senses.topics import Topics
from thesaurus.relations.senses.uses import Uses
from thesaurus.store.stages import Stage
from thesaurus_etl.arrays import Flags, Floats

TELLING = 50


class Found(NamedTuple):
    """A term goes by its row in the lexicon."""

    row: int
    label: str  # "Mercury" may be a sense of "mercury"
    share: float  # of the term's uses
    documents: float  # the share of the term's documents
    telling: Sequence[int]  # the terms of its contexts, the most telling first
    probability: float = 1
    # A reading of an acronym has these. The first names it, and the others are near misses.
    expansions: Sequence[int] = ()
    # A sense of a word has these.
    qualifier: str | None = None
    gloss: str | None = None
    classes: Sequence[int] = ()  # what the wordnet says that it is a kind of, or the same as
    parent: int | None = None  # its qualifier, if that is a class of the vocabulary


Senses = Mapping[int, Sequence[Found]]  # by the term's row, the commonest first


def sense_of(topics: Topics, uses: Uses, own: Flags, centre: Floats, label: str) -> Found:
    """Describe the sense that some of a term's uses have."""
    documents = len(np.unique(uses.documents[own])) / len(np.unique(uses.documents))
    telling = topics.telling(uses.contexts[own], centre)[:TELLING].tolist()
    return Found(int(uses.terms[0]), label, float(uses.shares @ own), documents, telling)


def senses_by_term(stage: Stage) -> Senses:
    """Read a stage that lists senses."""
    senses: dict[int, list[Found]] = {}
    for each in sorted(map(Found._make, stage.run().details), key=lambda x: (x.row, -x.share)):
        senses.setdefault(each.row, []).append(each)
    return senses
