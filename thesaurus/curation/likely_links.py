"""Picks the likely synonyms and parents of a draft that are still for an editor to decide."""

import numpy as np

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.links import pairs_of, surest_first
from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Flags, Ints, pair_codes


def likely_synonyms(assembly: Assembly) -> Links:
    """Link each other name to the published term that it may name, once for each two concepts."""
    links = assembly.draft.links
    links = links.where(links.types == Type.LIKELY_SYNONYM)
    is_name = _may_be_name(assembly)
    if assembly.index.has_base:  # whose concepts take new labels, but never merge
        is_name &= ~assembly.is_established
        is_backwards = assembly.is_established[links.left]
        links = Links.join(links.where(~is_backwards), links.where(is_backwards).reversed())
    links = links.where(is_name[links.left] & assembly.is_shown[links.right])
    return _surest(assembly.unsettled(links), assembly.heads)


def likely_broader(assembly: Assembly) -> Links:
    """List the likely parents that the published hierarchy neither has, implies nor forbids."""
    links = assembly.draft.links
    links = assembly.unsettled(assembly.shown(links.where(links.types == Type.LIKELY_BROADER)))
    is_allowed = [assembly.graph.allows(*pair) for pair in pairs_of(links)]
    return _surest(links.where(np.array(is_allowed, bool)), assembly.heads)


def _surest(links: Links, heads: Ints) -> Links:
    """Keep one link between each two concepts, whichever way it leads."""
    links = surest_first(links)
    concepts = np.sort([heads[links.left], heads[links.right]], axis=0)
    return links.where(np.sort(np.unique(pair_codes(*concepts), return_index=True)[1]))


def _may_be_name(assembly: Assembly) -> Flags:
    """Tell which terms may be offered: published ones, and waiting ones that are not blocked."""
    draft, blocklist = assembly.draft, assembly.decided.blocklist
    is_name: Flags = assembly.is_shown.copy()
    for term in assembly.index.proposable(range(draft.size, len(draft.labels))):
        is_name[term] |= not blocklist.occurs_in(draft.labels[term])
        # Once it has joined a concept, to accept another of its readings would merge the two.
        is_name[term] &= assembly.heads[term] == term
    is_name[assembly.decided.terms("block")] = False
    return is_name
