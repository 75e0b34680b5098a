"""How far two drafts agree."""

from collections.abc import Sequence

import numpy as np

from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links
from thesaurus_etl.arrays import Ints, is_among, pair_codes


def churn(old: Draft, new: Draft) -> float:
    """Find the share of the old draft's pairs that the new one lacks, whatever their labels."""
    before, after = _pairs(old, new)
    return float(np.mean(~is_among(before, after))) if len(before) else 0.0


def overlap(one: Draft, other: Draft) -> float:
    """Find the share of two drafts' pairs that both have."""
    first, second = _pairs(one, other)
    shared = int(is_among(first, second).sum())
    return shared / max(len(first) + len(second) - shared, 1)


def _pairs(*drafts: Draft) -> list[Ints]:
    numbers: dict[str, int] = {}
    return [link_codes(draft.keys, _published_links(draft), numbers) for draft in drafts]


def _published_links(draft: Draft) -> Links:
    links = draft.guesses
    return links.where(np.maximum(*links.ends) < draft.size)


def link_codes(names: Sequence[str], links: Links, numbers: dict[str, int]) -> Ints:
    """Give each link a number, the same in every draft that shares `numbers`."""
    terms = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)
    return pair_codes(terms[links.left], terms[links.right])
