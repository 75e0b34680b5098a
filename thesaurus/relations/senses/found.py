"""A sense that was found, as a stage stores it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.relations.senses.topics import Topics
from thesaurus.relations.senses.uses import Uses
from thesaurus.store.stages import Stage
from thesaurus_etl.arrays import Flags, Floats
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import token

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


Senses = Mapping[int, Sequence[Found]]  # by the term's row, the commonest first


def sense_of(index: TokenIndex, topics: Topics, uses: Uses, own: Flags, centre: Floats) -> Found:
    """Describe the sense that some of a term's uses have."""
    row, forms = int(uses.terms[0]), uses.forms[own & uses.is_free]
    label, forms = topics.lexicon.labels[row], forms[(forms > 0) & ~index.is_inflected[forms]]
    written = Counter(token(index.forms[form]) for form in forms.tolist())
    usual = max(written, key=written.__getitem__, default=label)
    if usual.lower() == label.lower() and written[usual] > 3 * written[label]:
        label = usual
    documents = len(np.unique(uses.documents[own])) / len(np.unique(uses.documents))
    telling = topics.telling(uses.contexts[own], centre)[:TELLING].tolist()
    return Found(row, label, float(uses.shares @ own), documents, telling)


def senses_by_term(stage: Stage) -> Senses:
    """Read a stage that lists senses."""
    senses: dict[int, list[Found]] = {}
    for each in sorted(map(Found._make, stage.run().details), key=lambda x: (x.row, -x.share)):
        senses.setdefault(each.row, []).append(each)
    return senses
