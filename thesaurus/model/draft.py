"""A draft: the terms and links that one build proposes. It is stored, to be published again."""

from collections.abc import Sequence
from dataclasses import dataclass

from thesaurus.model.pairs import Links
from thesaurus_etl.arrays import Floats


@dataclass(frozen=True)
class Draft:
    """The sequences have an item for each term."""

    labels: Sequence[str]
    keys: Sequence[str]
    frequencies: Sequence[int]
    definitions: Sequence[str | None]
    close_matches: Sequence[str | None]
    links: Links
    # These two are for a project that has a base vocabulary; otherwise they are 0 and empty.
    concept_scores: Floats  # the probability that the vocabulary would have a concept like this
    parents: Links  # to the preferred labels of its concepts that each term may belong under
