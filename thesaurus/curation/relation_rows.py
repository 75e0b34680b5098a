"""Lays out the links between assembled concepts as the ranked rows of entries."""

from collections.abc import Sequence

import numpy as np

from thesaurus.curation.links import first_of_each_pair, for_whole_concepts, members, retyped
from thesaurus.model.edition import Relations, Status
from thesaurus.model.hierarchy import Hierarchy
from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Ints, pair_codes

# For each type, its place among the stated rows that lead an entry
_TYPE_ORDER = np.argsort([Type.SYNONYM, Type.BROADER, Type.NARROWER, Type.RELATED, Type.EXPANSION])


def entry_links(
    stated: Links, guesses: Links, guessed_parents: Links, heads: Ints, hierarchy: Hierarchy
) -> Links:
    """List the links of every entry. A guessed synonym or parent that gave way is related."""
    links = Links.join(stated, guesses)
    is_inner = heads[links.left] == heads[links.right]
    broader = Links.join(stated.where(stated.types == Type.BROADER), guessed_parents)

    # SKOS forbids `related` between a concept and its ancestors. A base's own faults stay.
    is_across = np.r_[stated.types != Type.BROADER, ~hierarchy.are_in_line(*guesses.ends)]
    across = links.where(is_across & ~is_inner)
    is_expansion = across.types == Type.EXPANSION
    related = retyped(across.where(~is_expansion), Type.RELATED)
    parts = (
        _synonyms(links.where(is_inner), heads),
        for_whole_concepts(broader, heads),
        for_whole_concepts(retyped(broader.reversed(), Type.NARROWER), heads),
        Links.join(across.where(is_expansion), related, _lent(related, heads)),
    )
    return Links.join(*map(first_of_each_pair, parts))


def _lent(related: Links, heads: Ints) -> Links:
    """Give a preferred term that has no related terms those of its concept's first that has."""
    is_lender = np.bincount(related.left, minlength=len(heads)) > 0
    lenders = np.flatnonzero(is_lender & ~is_lender[heads])
    lenders = lenders[np.unique(heads[lenders], return_index=True)[1]]
    lent = related.where(np.isin(related.left, lenders))
    return lent.replace(left=heads[lent.left])


def _synonyms(inner: Links, heads: Ints) -> Links:
    """List every pair within a concept. One that was never scored takes its term's best score."""
    scored = Links.join(inner, inner.reversed())
    scored = scored.where(np.argsort(-scored.scores, kind="stable"))
    others, positions = members(scored.left, heads)
    rows = Links.join(scored, scored.where(positions).replace(right=others))
    return retyped(rows.where(rows.left != rows.right), Type.SYNONYM)


def unranked(links: Links, statuses: Ints) -> Relations:
    return Relations(**vars(links), entry_ranks=np.zeros_like(statuses), statuses=statuses)


def ranked(links: Relations, labels: Sequence[str], stated_first: bool) -> Relations:
    """Rank each term's links by score, and then by label."""
    alphabetical = np.argsort(sorted(range(len(labels)), key=labels.__getitem__))
    leads = stated_first & (links.statuses != Status.PROPOSED)
    links = links.replace(scores=np.where(leads, np.float32(1), links.scores))
    tiers = np.where(leads, _TYPE_ORDER[links.types], len(Type))
    order = np.lexsort((alphabetical[links.right], -links.scores, pair_codes(links.left, tiers)))
    links = links.where(order)
    ranks = np.arange(len(order)) - np.searchsorted(links.left, links.left) + 1
    return links.replace(entry_ranks=ranks)
