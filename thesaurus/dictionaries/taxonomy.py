"""A wordnet's hierarchy as arrays: every meaning's ancestors, depth and information content."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from sqlalchemy import Connection, select

from thesaurus.dictionaries.meanings import as_columns, meaning_id
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Floats, Ints, Sparse
from thesaurus_etl.errors import UserError

UPWARD = ("hypernym", "instance_hypernym")
# Adjectives and adverbs have no hierarchy, so they are given no root to meet at.
ROOTED = ("noun", "verb")
UNSEEN_FREQUENCY = 0.1  # keeps a meaning that was never tagged from being infinitely informative
MOST_LEVELS = 200  # the measures need every meaning's ancestors, which grow as the depth squared


@dataclass(frozen=True)
class Taxonomy:
    """Nodes are the meanings, in order, then one root above all nouns and one above all verbs."""

    meanings: Ints
    roots: Ints  # each node's root, or itself if it has none
    parents: Sparse

    @classmethod
    def read(cls, connection: Connection, source_ids: Sequence[int]) -> "Taxonomy":
        meaning, link = tables.meaning, tables.meaning_link
        own_id = meaning_id(meaning, source_ids, "id")
        is_rooted = [(meaning.c.part_of_speech == part).cast(meaning.c.id.type) for part in ROOTED]
        found = select(own_id, *is_rooted).where(meaning.c.source_id.in_(source_ids))
        meanings, *parts = as_columns(copy.read(connection, found.order_by(own_id)), 3)
        size = len(meanings) + len(ROOTED)
        roots = np.arange(size)
        for root, is_part in enumerate(parts, len(meanings)):
            roots[np.flatnonzero(is_part)] = root

        ends = (meaning_id(link, source_ids), meaning_id(link, source_ids, "other"))
        links = select(*ends, link.c.type.in_(UPWARD).cast(link.c.other.type)).where(
            link.c.source_id.in_(source_ids), link.c.type.in_([*UPWARD, "hyponym"])
        )
        first, second, is_upward = as_columns(copy.read(connection, links), 3)
        edges = np.where(is_upward, (first, second), (second, first))
        below, above = np.searchsorted(meanings, edges[:, np.isin(edges, meanings).all(axis=0)])
        # A cycle that leads nowhere else is a top too, as restrain and inhibit are in WordNet 3.0.
        graph = csr_array((np.ones(len(below)), (below, above)), (size, size))
        cycles = connected_components(graph, connection="strong")[1]
        leads_up = np.isin(cycles, cycles[below[cycles[below] != cycles[above]]])
        tops = np.flatnonzero((roots >= len(meanings)) & ~leads_up)[: -len(ROOTED)]
        cells = (
            np.ones(len(below) + len(tops), bool),
            (np.r_[below, tops], np.r_[above, roots[tops]]),
        )
        return cls(meanings, roots, csr_array(cells, (size, size)))

    @cached_property
    def ancestors(self) -> Sparse:
        found = ways_up(self.parents, MOST_LEVELS + 1)
        if found.max() > MOST_LEVELS + 1:  # the root is no level
            raise UserError(
                f"The wordnet's hierarchy is deeper than the limit of {MOST_LEVELS} levels. Check"
                " its hypernyms, or load it as a `skos` source."
            )
        return found

    @cached_property
    def depths(self) -> Floats:
        """How many nodes lie on the way up to the farthest ancestor."""
        depths: Floats = self.ancestors.max(axis=1).toarray()
        return depths

    def information_content(self, meanings: Ints, frequencies: Ints) -> Floats:
        """−log P(node), where a use of a meaning is also a use of each of its ancestors."""
        own = np.full(len(self.roots), UNSEEN_FREQUENCY)
        is_known = np.isin(meanings, self.meanings)
        own[np.searchsorted(self.meanings, meanings[is_known])] += frequencies[is_known]
        uses = self.ancestors.astype(bool).T @ own
        totals = np.bincount(self.roots, own)[self.roots]
        totals[(self.roots < len(self.meanings))] = own.sum()
        content: Floats = np.log(np.maximum(totals / uses, 1))
        return content


def ways_up(parents: Sparse, most_steps: int) -> Sparse:
    """Count the nodes on the shortest way up from each node to itself and its near ancestors."""
    frontier = eye_array(parents.shape[0], dtype=bool, format="csr")
    found: Sparse = frontier.astype(np.float32)
    for length in range(2, most_steps + 2):
        # Leaving out what was found before also ends the walk round a cycle.
        frontier = (frontier @ parents) > found.astype(bool)
        if not frontier.nnz:
            break
        found = found + frontier.astype(np.float32) * length
    found.sort_indices()
    return found
