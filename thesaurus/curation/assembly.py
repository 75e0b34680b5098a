"""Makes a draft's links consistent, so that SKOS's integrity conditions hold by construction.

Editors' rulings come first, and a proposal that is in the way of one gives way.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from thesaurus.curation.constraints import LINKING, VOUCHING, Ruling, Structure
from thesaurus.curation.synonym_sets import group
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes, ranges

Pairs = list[tuple[int, int]]


class Status(IntEnum):
    PROPOSED = 0
    ACCEPTED = 1
    IMPORTED = 2


class Assembly(NamedTuple):
    concepts: Ints  # for each term, the preferred term of its concept
    links: Links  # in order of term, then rank
    ranks: Ints
    statuses: Ints  # of each link
    term_statuses: Ints


def assemble(draft: Draft, rulings: Sequence[Ruling] = ()) -> Assembly:
    """The rulings must agree with each other, as those from `decisions.edit` do."""
    structure = Structure(draft.labels)
    structure.foresee(rulings)
    for ruling in rulings:
        structure.rule(ruling)
    settled = _heads(structure, np.arange(len(draft.labels)))  # concepts by rulings alone
    concepts = _concepts(draft, structure, [r.left for r in rulings if r.verdict == "prefer"])

    ruled = _ruled_links(draft.links, [r for r in rulings if r.verdict in LINKING])
    rejected = both_ways([(r.left, r.right) for r in rulings if r.verdict == "reject"])
    proposed = draft.links.where(~among(draft.links, concepts, rejected))
    is_overruled = among(proposed, np.arange(len(concepts)), both_ways(_pairs(ruled)))
    links = Links.join(ruled, proposed.where(~is_overruled))
    is_inner = concepts[links.left] == concepts[links.right]
    inner, outer = links.where(is_inner), links.where(~is_inner)

    rising = surest_first(upward(outer))
    structure.foresee([Ruling("broader", *pair) for pair in _pairs(rising)])
    rising = rising.where(np.array([not structure.link(*pair) for pair in _pairs(rising)], bool))
    structure.foresee()
    hierarchy = structure.hierarchy
    broader = rising.where(np.array([not hierarchy.is_implied(*p) for p in _pairs(rising)], bool))

    # SKOS forbids `related` between a concept and any of its ancestors.
    others = outer.where(~hierarchy.are_in_line(outer.left, outer.right))
    others = others.replace(
        types=np.where(others.types == Type.EXPANSION, others.types, Type.RELATED)
    )

    rows = Links.join(
        _synonyms(inner, concepts),
        for_whole_concepts(broader, concepts),
        for_whole_concepts(reverse(broader, Type.NARROWER), concepts),
        others.where(np.argsort(others.types == Type.RELATED, kind="stable")),
    )
    rows = first_of_each_pair(rows)
    rows, ranks = ranked(rows, draft.labels, rows.scores)
    in_hierarchy = both_ways(_pairs(ruled.where(ruled.types == Type.BROADER)))
    accepted = settled[rows.left] == settled[rows.right]
    accepted |= among(rows, concepts, in_hierarchy)
    accepted |= among(rows, np.arange(len(concepts)), _pairs(ruled))
    term_statuses = np.full(len(concepts), Status.PROPOSED)
    vouched = [term for verdict, *ends in rulings if verdict in VOUCHING for term in ends]
    term_statuses[vouched] = Status.ACCEPTED
    statuses = np.where(accepted, Status.ACCEPTED, Status.PROPOSED)
    return Assembly(concepts, rows, ranks, statuses, term_statuses)


def _concepts(draft: Draft, structure: Structure, chosen: list[int]) -> Ints:
    """Join the proposed synonyms that no ruling keeps apart."""
    links, terms = draft.links, np.arange(len(draft.labels))
    proposed = group(links, draft.labels)
    is_joined = (links.types == Type.SYNONYM) & (proposed[links.left] == proposed[links.right])
    joined = _pairs(surest_first(links.where(is_joined)))
    structure.foresee([Ruling("synonym", *pair) for pair in joined])
    for left, right in joined:
        structure.merge(left, right)
    precedence = terms + len(terms) * (proposed != terms)
    precedence[chosen] = -1
    return _heads(structure, precedence)


def _heads(structure: Structure, precedence: Ints) -> Ints:
    """For each term, the member of its group that comes first."""
    heads = np.arange(len(precedence))
    for term, members in structure.groups.items():
        heads[term] = min(members, key=precedence.__getitem__)
    return heads


def _ruled_links(proposed: Links, rulings: list[Ruling]) -> Links:
    """Each keeps the score that its pair was proposed with. A pair that was not scores 1."""
    rulings = rulings + [Ruling(kind, b, a) for kind, a, b in rulings if kind == "related"]
    left, right = np.array([ruling[1:] for ruling in rulings], np.int32).reshape(-1, 2).T
    types = np.array([Type[ruling.verdict.upper()] for ruling in rulings], np.int32)
    named = np.concatenate([left, right])
    near = proposed.where(np.isin(proposed.left, named) & np.isin(proposed.right, named))
    known = dict(zip(_pairs(near), near.scores.tolist(), strict=True))
    scores = np.array([known.get((a, b), known.get((b, a), 1)) for _, a, b in rulings], np.float32)
    return Links(left, right, scores, types, np.full_like(scores, np.inf))


def _pairs(links: Links) -> Pairs:
    return list(zip(links.left.tolist(), links.right.tolist(), strict=True))


def both_ways(pairs: Pairs) -> Pairs:
    return pairs + [(second, first) for first, second in pairs]


def surest_first(links: Links) -> Links:
    return links.where(np.lexsort((links.right, links.left, -links.confidences)))


def reverse(links: Links, kind: Type) -> Links:
    return links.replace(left=links.right, right=links.left, types=np.full_like(links.types, kind))


def upward(links: Links) -> Links:
    downward = links.where(links.types == Type.NARROWER)
    return Links.join(links.where(links.types == Type.BROADER), reverse(downward, Type.BROADER))


def among(links: Links, concepts: Ints, pairs: Pairs) -> Flags:
    """Which links lead from the concept of a pair's first term to that of its second."""
    first, second = concepts[np.array(pairs, np.int64).reshape(-1, 2).T]
    codes = pair_codes(concepts[links.left], concepts[links.right])
    return np.isin(codes, pair_codes(first, second))


def _members(concepts: Ints, terms: Ints) -> tuple[Ints, Ints]:
    """Every member of each of these terms' concepts, with the place of that term in `terms`."""
    order = np.argsort(concepts, kind="stable")
    starts = np.searchsorted(concepts[order], concepts[terms])
    ends = np.searchsorted(concepts[order], concepts[terms], "right")
    return order[ranges(starts, ends)], np.repeat(np.arange(len(terms)), ends - starts)


def for_whole_concepts(links: Links, concepts: Ints) -> Links:
    """What holds for a term holds for its synonyms. The other end goes by its preferred term."""
    members, places = _members(concepts, links.left)
    spread = links.where(places).replace(left=members, right=concepts[links.right[places]])
    return spread.where(np.argsort(-spread.scores, kind="stable"))


def _synonyms(inner: Links, concepts: Ints) -> Links:
    """Every pair within a concept. One that was never scored takes the score of its term's best."""
    stated = Links.join(inner, reverse(inner, Type.SYNONYM))
    stated = stated.where(np.argsort(-stated.scores, kind="stable"))
    members, places = _members(concepts, stated.left)
    rows = Links.join(stated, stated.where(places).replace(right=members))
    return rows.replace(types=np.full_like(rows.types, Type.SYNONYM)).where(rows.left != rows.right)


def first_of_each_pair(links: Links) -> Links:
    return links.where(np.unique(pair_codes(links.left, links.right), return_index=True)[1])


def ranked(links: Links, labels: Sequence[str], merits: Floats) -> tuple[Links, Ints]:
    alphabetical = np.argsort(sorted(range(len(labels)), key=labels.__getitem__))
    links = links.where(np.lexsort((alphabetical[links.right], -merits, links.left)))
    return links, np.arange(len(links.left)) - np.searchsorted(links.left, links.left) + 1
