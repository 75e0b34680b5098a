"""Operations on links. `heads` has, for each term, the preferred term of its concept."""

from typing import TypeVar

import numpy as np

from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus_etl.arrays import Flags, Ints, is_among, pair_codes, ranges

TermPairs = list[tuple[int, int]]
L = TypeVar("L", bound=Links)


def certain(kind: Type, pairs: TermPairs) -> Links:
    """Make links of one type that score 1."""
    left, right = np.array(pairs, np.int32).reshape(-1, 2).T
    ones = np.ones(len(pairs), np.float32)
    return Links(left, right, ones, np.full(len(pairs), kind, np.int32), ones)


def pairs_of(links: Links) -> TermPairs:
    return list(zip(links.left.tolist(), links.right.tolist(), strict=True))


def both_ways(links: Links) -> Links:
    return Links.join(links, links.reversed())


def surest_first(links: Links) -> Links:
    return links.where(np.lexsort((links.right, links.left, -links.confidences)))


def retyped(links: Links, kind: Type) -> Links:
    return links.replace(types=np.full_like(links.types, kind))


def upward(links: Links) -> Links:
    """List the broader and narrower links, all as broader ones."""
    downward = links.where(links.types == Type.NARROWER)
    rising = Links.join(links.where(links.types == Type.BROADER), downward.reversed())
    return retyped(rising, Type.BROADER)


def among(links: Pairs, others: Pairs, heads: Ints | None = None) -> Flags:
    """Tell which links join the same terms as any of `others`, or with `heads` its concepts."""
    own, wanted = (
        pair_codes(*(each.ends if heads is None else (heads[each.left], heads[each.right])))
        for each in (links, others)
    )
    return is_among(own, wanted)


def members(terms: Ints, heads: Ints) -> tuple[Ints, Ints]:
    """List each member of each term's concept, with the position of that term in `terms`."""
    order = np.argsort(heads, kind="stable")
    starts = np.searchsorted(heads[order], heads[terms])
    ends = np.searchsorted(heads[order], heads[terms], "right")
    return order[ranges(starts, ends)], np.repeat(np.arange(len(terms)), ends - starts)


def for_whole_concepts(links: Links, heads: Ints) -> Links:
    """Repeat each link for its term's synonyms, and lead it to a preferred term. Best first."""
    terms, positions = members(links.left, heads)
    spread = links.where(positions).replace(left=terms, right=heads[links.right[positions]])
    return spread.where(np.argsort(-spread.scores, kind="stable"))


def repeated_for(links: L, pairs: Links) -> L:
    """Repeat the links of each pair's second term for its first."""
    links = links.where(np.argsort(links.left, kind="stable"))
    starts, ends = (np.searchsorted(links.left, pairs.right + step) for step in (0, 1))
    return links.where(ranges(starts, ends)).replace(left=np.repeat(pairs.left, ends - starts))


def first_of_each_pair(links: L) -> L:
    return links.where(np.unique(pair_codes(links.left, links.right), return_index=True)[1])
