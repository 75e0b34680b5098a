"""Groups synonyms into concepts, without letting them chain into large clusters."""

import numpy as np

from etl.arrays import Ints
from thesaurus.relations.draft import Links, Type

LARGEST_CONCEPT = 8


def group(links: Links, size: int) -> Ints:
    """For each term, the first term of its concept.

    The surest links go first. Two groups join only if over half the pairs across them are
    synonyms.
    """
    synonyms = links.where(links.types == Type.SYNONYM)
    synonyms = synonyms.where(np.lexsort((synonyms.right, synonyms.left, -synonyms.confidences)))
    pairs = list(zip(synonyms.left.tolist(), synonyms.right.tolist(), strict=True))
    linked = {*pairs, *((right, left) for left, right in pairs)}
    groups: dict[int, list[int]] = {}
    for left, right in pairs:
        first, second = groups.get(left, [left]), groups.get(right, [right])
        if first is second or len(first) + len(second) > LARGEST_CONCEPT:
            continue
        if 2 * sum((a, b) in linked for a in first for b in second) > len(first) * len(second):
            joined = sorted(first + second)
            groups |= dict.fromkeys(joined, joined)
    concepts = np.arange(size)
    for term, members in groups.items():
        concepts[term] = members[0]
    return concepts
