"""Finds the few terms that a moved term may be linked to, so that only those need be scored."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from thesaurus.build.update.recount import Recount
from thesaurus.ingest.embedder import Embedder
from thesaurus.measures.dictionary.links import LINKS, dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.dense import unit
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Type
from thesaurus.runtime.workers import slices
from thesaurus_etl.arrays import Floats, Ints

PLAUSIBLE = 0.2  # the weight of a sense whose links are followed


def nearest(vectors: Floats, others: Floats, count: int) -> Ints:
    """Find the rows of `others` that are among the nearest to any of the vectors."""
    others, count, found = unit(others), min(count, len(others)), [np.empty(0, int)]
    for rows in slices(len(vectors), 256):
        found.append(np.argpartition(vectors[rows] @ others.T, -count)[:, -count:].ravel())
    return np.unique(np.concatenate(found))


def by_meaning(
    embedder: Embedder | None, counted: Recount, among: Sequence[str], count: int
) -> list[str]:
    if not embedder or not among or not counted.moved:
        return []
    labels = ([counted.terms[key].label for key in keys] for keys in (sorted(counted.moved), among))
    vectors, others = map(embedder.embed, labels)
    centre = others.mean(axis=0)
    return [among[row] for row in nearest(vectors - centre, others - centre, count).tolist()]


def by_wording(counted: Recount, among: Iterable[str]) -> set[str]:
    """Find the moved terms' parts, wholes, acronyms and expansions."""
    moved, among = counted.moved, {*among}
    found = {part for key in moved for part in parts(key)}
    found |= {key for key in among if " " in key and not moved.isdisjoint(parts(key))}
    found |= {key for pair in counted.acronyms if not moved.isdisjoint(pair) for key in pair}
    return found & among


def parts(key: str) -> Iterator[str]:
    """
    >>> [*parts("white dwarf")]
    ['white', 'white dwarf', 'dwarf']
    """
    words = key.split()
    return (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))


def by_dictionary(model: SenseModel, moved: Terms, among: Terms) -> list[str]:
    links = dictionary_links(model, moved).strongest(among, *LINKS)
    return [among.keys[row] for row in np.unique(links.right[links.scores >= PLAUSIBLE]).tolist()]


def as_published(old: Draft, moved: set[str]) -> list[str]:
    """List the terms in the moved ones' entries, and those at the far end of their typed links."""
    is_moved, links = np.array([key in moved for key in old.keys]), old.links
    rows = np.r_[
        links.right[is_moved[links.left]],
        links.left[is_moved[links.right] & (links.types != Type.RELATED)],
    ]
    return [old.keys[row] for row in np.unique(rows).tolist()]
