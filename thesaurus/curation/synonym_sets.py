"""Groups synonyms into concepts, without letting them chain into large clusters."""

import re
from collections.abc import Sequence

import numpy as np

from thesaurus.model.pairs import SURE, Links, Type
from thesaurus_etl.arrays import Ints

_ACRONYM = re.compile("[A-Z][a-z]?[A-Z]")
LARGEST_CONCEPT = 8


def group(links: Links, labels: Sequence[str]) -> Ints:
    """For each term, its concept's preferred term: the commonest that has no acronym in it.

    The surest links go first. Unless a link is SURE, two groups join only if over half the pairs
    across them are synonyms.
    """
    synonyms = links.where(links.types == Type.SYNONYM)
    synonyms = synonyms.where(np.lexsort((synonyms.right, synonyms.left, -synonyms.confidences)))
    pairs = list(zip(synonyms.left.tolist(), synonyms.right.tolist(), strict=True))
    linked = {*pairs, *((right, left) for left, right in pairs)}
    groups: dict[int, list[int]] = {}
    for (left, right), confidence in zip(pairs, synonyms.confidences, strict=True):
        first, second = groups.get(left, [left]), groups.get(right, [right])
        if first is second or len(first) + len(second) > LARGEST_CONCEPT:
            continue
        across = sum((a, b) in linked for a in first for b in second)
        if confidence >= SURE or 2 * across > len(first) * len(second):
            joined = sorted(first + second)
            groups |= dict.fromkeys(joined, joined)
    concepts = np.arange(len(labels))
    for term, members in groups.items():
        concepts[term] = min(members, key=lambda member: bool(_ACRONYM.search(labels[member])))
    return concepts
