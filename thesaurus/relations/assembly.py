"""Makes a draft's links consistent, so that SKOS's integrity conditions hold by construction."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from etl.arrays import Flags, Ints, ranges
from thesaurus.relations.concepts import group
from thesaurus.relations.draft import Draft, Links, Type
from thesaurus.relations.hierarchy import Hierarchy


class Assembly(NamedTuple):
    concepts: Ints  # for each term, the preferred term of its concept
    links: Links  # in order of term, then rank
    ranks: Ints


def assemble(draft: Draft) -> Assembly:
    links = _upward(draft.links)
    concepts = group(links, len(draft.labels))
    is_inner = concepts[links.left] == concepts[links.right]
    inner, outer = links.where(is_inner), links.where(~is_inner)

    upward = outer.where(outer.types == Type.BROADER)
    upward = upward.where(np.lexsort((upward.right, upward.left, -upward.confidences)))
    ends = concepts[upward.left].tolist(), concepts[upward.right].tolist()
    hierarchy = Hierarchy(zip(*ends, strict=True))
    broader = upward.where(_among(upward, concepts, hierarchy.direct_links()))

    # SKOS forbids `related` between a concept and any of its ancestors.
    in_line = hierarchy.all_links()
    others = outer.where(~_among(outer, concepts, in_line + [(b, a) for a, b in in_line]))
    others = others._replace(
        types=np.where(others.types == Type.EXPANSION, others.types, Type.RELATED)
    )

    rows = Links.join(
        _synonyms(inner, concepts),
        _for_whole_concepts(broader, concepts),
        _for_whole_concepts(_reversed(broader, Type.NARROWER), concepts),
        others.where(np.argsort(others.types == Type.RELATED, kind="stable")),
    )
    return Assembly(concepts, *_ranked(_first_of_each_pair(rows), draft.labels))


def _reversed(links: Links, kind: Type) -> Links:
    return links._replace(left=links.right, right=links.left, types=np.full_like(links.types, kind))


def _upward(links: Links) -> Links:
    is_downward = links.types == Type.NARROWER
    return Links.join(links.where(~is_downward), _reversed(links.where(is_downward), Type.BROADER))


def _among(links: Links, concepts: Ints, pairs: list[tuple[int, int]]) -> Flags:
    """Which links join one of these pairs of concepts."""
    size = len(concepts)
    codes = np.array([first * size + second for first, second in pairs], np.int64)
    return np.isin(concepts[links.left] * size + concepts[links.right], codes)


def _members(concepts: Ints, terms: Ints) -> tuple[Ints, Ints]:
    """Every member of each of these terms' concepts, with the place of that term in `terms`."""
    order = np.argsort(concepts, kind="stable")
    starts = np.searchsorted(concepts[order], concepts[terms])
    ends = np.searchsorted(concepts[order], concepts[terms], "right")
    return order[ranges(starts, ends)], np.repeat(np.arange(len(terms)), ends - starts)


def _for_whole_concepts(links: Links, concepts: Ints) -> Links:
    """What holds for a term holds for its synonyms. The other end goes by its preferred term."""
    members, places = _members(concepts, links.left)
    spread = links.where(places)._replace(left=members, right=concepts[links.right[places]])
    return spread.where(np.argsort(-spread.scores, kind="stable"))


def _synonyms(inner: Links, concepts: Ints) -> Links:
    """Every pair within a concept. One that was never scored takes the score of its term's best."""
    stated = Links.join(inner, _reversed(inner, Type.SYNONYM))
    stated = stated.where(np.argsort(-stated.scores, kind="stable"))
    members, places = _members(concepts, stated.left)
    rows = Links.join(stated, stated.where(places)._replace(right=members))
    return rows._replace(types=np.full_like(rows.types, Type.SYNONYM)).where(
        rows.left != rows.right
    )


def _first_of_each_pair(links: Links) -> Links:
    codes = links.left.astype(np.int64) << 32 | links.right
    return links.where(np.unique(codes, return_index=True)[1])


def _ranked(links: Links, labels: Sequence[str]) -> tuple[Links, Ints]:
    alphabetical = np.argsort(sorted(range(len(labels)), key=labels.__getitem__))
    links = links.where(np.lexsort((alphabetical[links.right], -links.scores, links.left)))
    return links, np.arange(len(links.left)) - np.searchsorted(links.left, links.left) + 1
