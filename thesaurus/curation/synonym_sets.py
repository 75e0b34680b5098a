"""Groups synonyms into concepts, without letting them chain into large clusters."""

import re
from collections.abc import Sequence

import numpy as np

from thesaurus.curation.links import pairs_of, surest_first
from thesaurus.model.designations import differ_in_number_or_sign
from thesaurus.model.pairs import SURE, Links, Type
from thesaurus_etl.arrays import Ints

_ACRONYM = re.compile("[A-Z][a-z]?[A-Z]")
LARGEST_CONCEPT = 12


def group(links: Links, labels: Sequence[str]) -> Ints:
    """Find each term's preferred term: the commonest of its group that has no acronym in it.

    The surest links go first. Unless a link is SURE, two groups join only if over half the pairs
    across them are synonyms. Terms that differ in a number or a sign never join.
    """
    synonyms = surest_first(links.where(links.types == Type.SYNONYM))
    pairs = pairs_of(synonyms)
    linked = {*pairs, *((right, left) for left, right in pairs)}
    groups: dict[int, list[int]] = {}
    for (left, right), is_sure in zip(pairs, synonyms.confidences >= SURE, strict=True):
        first, second = groups.get(left, [left]), groups.get(right, [right])
        if first is second or len(first) + len(second) > LARGEST_CONCEPT:
            continue
        across = sum((a, b) in linked for a in first for b in second)
        is_torn = any(differ_in_number_or_sign(labels[a], labels[b]) for a in first for b in second)
        if (is_sure or 2 * across > len(first) * len(second)) and not is_torn:
            joined = sorted(first + second)
            groups |= dict.fromkeys(joined, joined)
    concepts = np.arange(len(labels))
    for term, members in groups.items():
        concepts[term] = min(members, key=lambda member: bool(_ACRONYM.search(labels[member])))
    return concepts
