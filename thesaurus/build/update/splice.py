"""Puts today's counts, and what a trial found for the moved terms, into the published draft."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from thesaurus.build.update.recount import Recount
from thesaurus.curation.links import among
from thesaurus.model.definition import BEST_FIRST, Definition
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Term
from thesaurus.model.pairs import Links, Type
from thesaurus.relations.hierarchy.prediction import FURTHER_PARENT
from thesaurus_etl.arrays import Flags

NAMING = (Type.SYNONYM, Type.EXPANSION, Type.LIKELY_SYNONYM)


def with_moved(old: Draft, found: Draft, moved: set[str], k: int) -> Draft:
    """Give the moved terms their new rows and links. Any other entry can only gain."""
    both, count = old.joined(found), len(old.labels)
    is_moved = _among(both.keys, moved)
    # Only a moved term's links have been led to the right one of its senses.
    is_split = _among(both.keys, {both.keys[row] for row in both.senses}) & ~is_moved
    stand_ins, rows = np.arange(len(both.labels)), {key: row for row, key in enumerate(old.keys)}
    for row, key in enumerate(found.keys, count):
        if key in moved and key in rows:
            stand_ins[rows.pop(key)] = row
        elif key in rows:
            stand_ins[row] = rows[key]
    links = both.links.replace(left=stand_ins[both.links.left], right=stand_ins[both.links.right])
    is_old, is_open = both.links.left < count, ~is_split[np.array(links.ends)].any(axis=0)
    is_remade = is_moved[links.left] | (is_moved[links.right] & np.isin(links.types, NAMING))
    kept, offered = links.where(is_old & ~(is_open & is_remade)), links.where(~is_old & is_open)
    remade = links.where(~is_old & is_open & is_remade)
    # A new synonym from beyond the vocabulary has the related terms of its concept.
    is_name = np.isin(offered.left, remade.left[remade.left >= count]) & ~is_moved[offered.left]
    named = offered.where(is_name & (offered.types == Type.RELATED))
    entering = is_moved[offered.right] & (offered.left < count) & ~np.isin(offered.types, NAMING)
    links = Links.join(kept, remade, named, _entering(kept, offered.where(entering), k))

    is_linked, is_placed = (
        np.isin(range(len(stand_ins)), each.ends) for each in (links, links.where(~links.is_likely))
    )
    is_wanted = (is_moved | is_linked) & ~np.isin(range(len(stand_ins)), stand_ins[:count])
    order = np.r_[stand_ins[:count], count + np.flatnonzero(is_wanted[count:])]
    waits = ~(is_moved | is_placed)
    waits[: old.size] = False
    reasons = {keys: why for keys, why in found.reasons.items() if not moved.isdisjoint(keys)}
    return replace(both, links=links, reasons={**old.reasons, **reasons}).at(order, waits[order])


def _entering(kept: Links, offered: Links, k: int) -> Links:
    """Choose the links to moved terms that other terms' entries gain."""
    is_related = offered.types == Type.RELATED
    related, rising = offered.where(is_related), offered.where(~is_related)
    entries = kept.where((kept.types == Type.RELATED) & np.isin(kept.left, related.left))
    related = related.where(~among(related, entries))
    ranks = Links.join(related, entries).ranks().scores[: len(related.left)]
    parents = kept.where(kept.types == Type.BROADER)
    is_first = ~np.isin(rising.left, parents.left)
    is_new = ~among(rising, kept.where(kept.types != Type.RELATED))
    rising = rising.where(is_new & (is_first | (rising.confidences >= FURTHER_PARENT)))
    return Links.join(related.where(ranks <= k), rising)


def with_definitions(
    draft: Draft, found: Draft, redefined: set[str], lost: Collection[bytes]
) -> Draft:
    """Replace the quotations of `lost` documents. Any other gives way only to a better origin."""
    offers = dict(zip(found.keys[::-1], found.definitions[::-1], strict=True))

    def chosen(key: str, own: Definition | None) -> Definition | None:
        offer = offers.get(key) if key in redefined else None
        if not own or own.document in lost:
            return offer
        is_better = offer and BEST_FIRST.index(offer.origin) < BEST_FIRST.index(own.origin)
        return offer if is_better else own

    return replace(draft, definitions=[*map(chosen, draft.keys, draft.definitions)])


def recounted(draft: Draft, old: Draft, counted: Recount) -> Draft:
    """Leave out the retired terms, and the readings and likely synonyms that named one."""
    is_kept, rows = ~_among(draft.keys, counted.retired), np.arange(len(draft.keys))
    links = draft.links.where(is_kept[draft.links.left] & is_kept[draft.links.right])
    is_kept &= (rows < draft.size) | np.isin(rows, links.ends)
    readings = [row for row, sense in draft.senses.items() if not sense.qualifier]
    is_kept[readings] &= np.isin(readings, links.left[links.types == Type.SYNONYM])
    draft = draft.at(rows[is_kept], rows[is_kept] >= draft.size)
    present = {*draft.keys}
    return replace(
        _with_counts(draft, counted.terms),
        reasons={keys: why for keys, why in draft.reasons.items() if present.issuperset(keys)},
        groups=[each.within(present) for each in old.groups],
    )


def _with_counts(draft: Draft, terms: Mapping[str, Term]) -> Draft:
    """A word's senses keep their shares of its uses."""
    totals, passed = Counter[str](), Counter[str]()
    for key, uses in zip(draft.keys, draft.frequencies, strict=True):
        totals[key] += uses
    frequencies, facts = [], []
    for key, uses, own in zip(draft.keys, draft.frequencies, draft.facts, strict=True):
        _, _, frequency, _, documents, _ = terms[key]
        if uses < totals[key]:
            factor, start = frequency / totals[key], passed[key]
            passed[key] += uses
            frequency = max(round(factor * passed[key]) - round(factor * start), 1)
            documents = own.documents and max(round(factor * own.documents), 1)
        frequencies.append(frequency)
        facts.append(own if own.documents is None else own._replace(documents=documents))
    return replace(draft, frequencies=frequencies, facts=facts)


def _among(keys: Sequence[str], chosen: set[str]) -> Flags:
    return np.fromiter(map(chosen.__contains__, keys), bool)
