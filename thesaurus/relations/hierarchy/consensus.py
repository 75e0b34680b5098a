"""Describes each possible link by the links around it, once all of them have a probability.

A link is likelier if a chain of others leads the same way, or if its class is a good parent to
other terms. It is less likely if the member's own parents do not belong in that class.
"""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.model.matrices import cells, shared
from thesaurus.model.pairs import Pairs
from thesaurus.relations.hierarchy.features import Describer
from thesaurus_etl.arrays import Floats, Sparse

SHARPNESS = 3  # the power of a probability that is a link's weight, so that doubts count little


def consensus_features(describer: Describer, pairs: Pairs) -> dict[str, Floats]:
    """`pairs` are in order of their members, and scored by their probabilities."""
    left, right, probabilities = pairs
    likely = pairs.matrix(describer.evidence.lexicon.size)
    sure, offered, own = likely.power(SHARPNESS), likely.sign(), probabilities**SHARPNESS

    def through(first: Sparse, second: Sparse) -> Floats:
        return cells(csr_array(first @ second), left, right)

    def mean_through(first: Sparse) -> Floats:
        weights = through(first, offered)
        return through(first, likely) / np.where(weights > 0, weights, np.nan)

    heads, parents, children = describer.links["same head"], sure.sum(axis=1), sure.sum(axis=0)
    return {
        "probability": probabilities,
        "same head": cells(heads, left, right),
        "back": cells(sure, right, left),
        "chains": through(sure, sure),
        "common parents": shared(sure, sure, left, right),
        "neighbours' votes": through(describer.voters, sure),
        "siblings' votes": through(describer.siblings, sure),
        "mean of neighbours": mean_through(describer.voters),
        "mean of heads": mean_through(heads),
        "doubt of parents": through(sure, offered) - through(sure, likely),
        "mean of class": (likely.sum(axis=0)[right] - probabilities) / offered.sum(axis=0)[right],
        "other children": children[right] - own,
        "other parents": parents[left] - own,
        "member's children": children[left],
        "class's parents": parents[right],
    }
