"""Recognises a sense in another build by the terms around it, whatever its qualifier.

A signature is a few hashes of their keys, so it can be stored and exported without naming them.
"""

from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np

from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Ints, pointers
from thesaurus_etl.hashing import digest

LENGTH = 12
LEAST_SHARE = 0.15  # of a signature, for a sense to be the same one


def sign(keys: Iterable[str]) -> str:
    """Make the signature of these keys, the most telling first."""
    return " ".join([*dict.fromkeys(map(_hashed, keys))][:LENGTH])


def share(signature: str | None, profile: Collection[str]) -> float:
    """Find how much of a signature a profile has."""
    hashes = (signature or "").split()
    return sum(each in profile for each in hashes) / max(len(hashes), 1)


class Surroundings:
    """What a draft has around each of its terms. A row beyond it has nothing."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def links(self, term: int) -> Links:
        """List a term's links: the typed ones first, and then the nearest."""
        order, starts = self._by_term
        own = order[starts[term] : starts[term + 1]] if term < len(starts) - 1 else order[:0]
        links = self._draft.links.where(own)
        return links.where(np.lexsort((links.right, -links.scores, links.types == Type.RELATED)))

    def keys(self, term: int) -> list[str]:
        """List the keys of the terms that it is linked to, and then its contexts."""
        linked = [self._draft.keys[other] for other in self.links(term).right.tolist()]
        sense = self._draft.senses.get(term)
        return [*linked, *(sense.contexts if sense else ())]

    def closeness(self, one: int, other: int) -> tuple[bool, float]:
        """Tell whether two terms have a typed link, either way, and find their best score."""
        forth, back = self.links(one), self.links(other)
        links = Links.join(forth.where(forth.right == other), back.where(back.right == one))
        return bool((links.types != Type.RELATED).any()), float(links.scores.max(initial=0))

    @cached_property
    def _by_term(self) -> tuple[Ints, Ints]:
        left = self._draft.links.left
        order = np.argsort(left, kind="stable")
        return order, pointers(left[order], len(self._draft.labels))


def profile_of(keys: Iterable[str]) -> set[str]:
    """Make what a signature is looked for in."""
    return {*map(_hashed, keys)}


def _hashed(key: str) -> str:
    return digest(key).hex()[:6]
