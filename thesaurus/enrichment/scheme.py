"""The concepts and links of the `skos` sources, as matrices over the vocabulary's terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array
from sqlalchemy import select

from thesaurus.dictionaries.meanings import meaning_id, read_meaning_links
from thesaurus.dictionaries.taxonomy import ways_up
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.matrices import marks
from thesaurus.store import tables
from thesaurus.store.sources import Sources
from thesaurus_etl.arrays import Flags, Ints, Sparse

FEWEST_LINKS = 50  # of a type, for a vocabulary to overrule the shipped models
FARTHEST_ANCESTOR = 50  # steps; all the ancestors would grow as the depth squared


@dataclass(frozen=True, eq=False)
class Scheme:
    """The matrices have a row for each concept, and their cells are 1."""

    preferred: Ints  # each concept's term
    labels: Sparse  # by terms
    parents: Sparse  # by concepts
    related: Sparse

    def __len__(self) -> int:
        return len(self.preferred)

    @cached_property
    def is_label(self) -> Flags:
        """Which terms are labels."""
        return np.asarray(self.labels.sum(axis=0) > 0)

    @cached_property
    def ancestors(self) -> Sparse:
        """The near ones. Unlike the others, its cells say how many steps up each one is."""
        nodes = ways_up(self.parents.astype(bool), FARTHEST_ANCESTOR)
        return csr_array(nodes - nodes.sign())

    def nearest_above(self, is_gone: Flags) -> Sparse:
        """Find each concept's parents, those that are gone giving way to their own."""
        gone, staying = (diags_array(each.astype("f4")) for each in (is_gone, ~is_gone))
        reached = self.parents
        while (more := (reached + reached @ gone @ self.parents).sign()).nnz > reached.nnz:
            reached = more
        return csr_array(reached @ staying)

    def without(self, is_gone: Flags) -> "Scheme":
        """Take these concepts out, as if they had never been added. Their rows stay, but empty."""
        staying = diags_array((~is_gone).astype("f4")).tocsr()
        parents, related = self.nearest_above(is_gone), self.related @ staying
        return Scheme(self.preferred, *(staying @ m for m in (self.labels, parents, related)))


def read_scheme(sources: Sources, lexicon: Lexicon) -> Scheme | None:
    if not (source_ids := sources.ids):
        return None
    sense, meaning, listed = tables.sense, tables.meaning, tables.listed_term
    is_preferred = select(listed).where(
        listed.c.source_id == sense.c.source_id,
        listed.c.label == sense.c.word,
        listed.c.concept.is_not_distinct_from(meaning.c.uri),
        listed.c.preferred,
    )
    query = select(meaning_id(sense, source_ids), ~is_preferred.exists(), sense.c.word).where(
        sense.c.source_id.in_(source_ids),
        meaning.c.source_id == sense.c.source_id,
        meaning.c.id == sense.c.meaning,
    )
    found = sorted(sources.read(query))
    links = [read_meaning_links(sources, each) for each in ("hypernym", "related")]
    meanings, firsts, concepts = np.unique(
        [row[0] for row in found], return_index=True, return_inverse=True
    )
    terms, size = np.array([lexicon.find(label) for *_, label in found]), len(meanings)
    ends = (np.searchsorted(meanings, each) for each in links)
    parents, related = (marks(first, second, size, size) for first, second in ends)
    return Scheme(terms[firsts], marks(concepts, terms, size, lexicon.size), parents, related)
