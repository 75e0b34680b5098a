"""Puts every concept of an edition in one of the draft's groups.

A concept goes with a parent if it fits there nearly as well as anywhere. Otherwise it is a top
member of the group that it fits best, so that a general parent such as "model" does not draw its
children out of every subject.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.model.edition import Edition
from thesaurus.model.pairs import Pairs, Type
from thesaurus.model.subjects import Group

# Added to a concept's place among the typical ones, so that the very first need descendants too.
_HEAD_START = 5
Parents = Mapping[int, Sequence[int]]


class Place(NamedTuple):
    """Concepts go by their ids."""

    group: int
    parent: int | None  # in the same group; these lead up to a top member, even out of a cycle
    rank: int


def places(edition: Edition, groups: Sequence[Group]) -> dict[int, Place]:
    """Place each concept that is in use, best first. The last group takes any left over."""
    ids = np.array([term.concept_id for term in edition.terms], np.int64)
    relations, concepts = edition.relations, [*dict.fromkeys(ids.tolist())]
    links = Pairs(ids[relations.left], ids[relations.right], relations.scores)
    parents: dict[int, list[int]] = {concept: [] for concept in concepts}
    rising = links.where(relations.types == Type.BROADER)
    for child, parent in dict.fromkeys(zip(*(end.tolist() for end in rising.ends), strict=True)):
        parents[child].append(parent)

    found = {key: (at, n) for at, each in enumerate(groups) for n, key in enumerate(each.terms)}
    own, shared = _keys(edition, found)
    chosen = {concept: found[key][0] for concept, key in own.items()}
    senses = {term.concept_id for term in edition.terms if term.sense}  # they go by all their links
    fringes, top_down = [set(each.fringe) for each in groups], _spanning_tree(parents)
    for concept in top_down:
        above = [chosen[parent] for parent in parents[concept] if parent in chosen]
        if chosen.get(concept) not in above and (concept in own or concept not in senses):
            fitting = [at for at in above if concept not in own or own[concept] in fringes[at]]
            if fitting:
                chosen[concept] = fitting[0]
    _follow_links(chosen, links)
    chosen = {each: found[key][0] for each, key in shared.items()} | chosen

    group_of = {concept: chosen.get(concept, len(groups) - 1) for concept in concepts}
    tree = _spanning_tree(
        {c: [each for each in parents[c] if group_of[each] == group_of[c]] for c in concepts}
    )
    sizes, typicality = _sizes(tree), {c: found[key][1] for c, key in (shared | own).items()}

    def precedence(concept: int) -> tuple[float, str]:
        place = _HEAD_START + typicality.get(concept, len(concepts))
        return place / sizes[concept], edition.concepts[concept].label

    placed, counts = {}, Counter[int]()
    for concept in sorted(concepts, key=precedence):
        counts[group_of[concept]] += 1
        placed[concept] = Place(group_of[concept], tree[concept], counts[group_of[concept]])
    return placed


def _keys(edition: Edition, grouped: Mapping[str, object]) -> tuple[dict[int, str], dict[int, str]]:
    """Find the key of each concept's commonest grouped term: of its own, and of those it shares.

    A term with several senses was grouped by all its uses together, which says little of each.
    """
    terms = sorted(edition.terms, key=lambda term: (term.frequency, term.preferred, term.key))
    pairs = [(term.concept_id, term.key) for term in terms if term.key in grouped]
    bearers = Counter(key for _, key in set(pairs))
    own = {concept: key for concept, key in pairs if bearers[key] == 1}
    return own, {concept: key for concept, key in pairs if bearers[key] > 1}


def _follow_links(chosen: dict[int, int], links: Pairs) -> None:
    """Give each concept that lacks a group the one that its links favour, the nearest first."""
    links = Pairs.join(links, links.reversed()).where(
        ~np.isin(np.concatenate(links.ends), [*chosen])
    )
    waiting = defaultdict[int, list[tuple[int, float]]](list)
    for concept, other, score in zip(*(column.tolist() for column in links), strict=True):
        waiting[other].append((concept, score))
    reached: Iterable[int] = sorted(waiting.keys() & chosen.keys())
    while reached:
        votes = defaultdict[int, dict[int, float]](lambda: defaultdict(float))
        for other in reached:
            for concept, score in waiting[other]:
                if concept not in chosen:
                    votes[concept][chosen[other]] += score
        chosen |= {concept: max(own, key=own.__getitem__) for concept, own in votes.items()}
        reached = votes


def _spanning_tree(parents: Parents) -> dict[int, int | None]:
    """Choose each concept's parent on its shortest way up. Parents come before their children.

    In a cycle that nothing leads down to, one concept goes without.
    """
    children = defaultdict[int, list[int]](list)
    for child, own in parents.items():
        for parent in own:
            children[parent].append(child)
    tree: dict[int, int | None] = {}

    def descend(queue: list[int]) -> None:
        tree.update(dict.fromkeys(queue))
        for parent in queue:
            new = [child for child in children.get(parent, ()) if child not in tree]
            tree.update(dict.fromkeys(new, parent))
            queue += new

    descend([concept for concept, own in parents.items() if not own])
    for concept in parents:
        if concept not in tree:
            passed = set()
            while concept not in passed:
                passed.add(concept)
                concept = parents[concept][0]
            descend([concept])
    return tree


def _sizes(tree: Mapping[int, int | None]) -> dict[int, int]:
    """Count each concept with its descendants."""
    sizes = dict.fromkeys(tree, 1)
    for concept, parent in reversed([*tree.items()]):
        if parent is not None:
            sizes[parent] += sizes[concept]
    return sizes
