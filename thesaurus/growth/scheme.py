"""The concepts and links of the `skos` sources, as matrices over the vocabulary's terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from sqlalchemy import select

from etl.arrays import Flags, Ints, Sparse
from thesaurus.evidence import Evidence
from thesaurus.store import copy, tables
from thesaurus.store.dictionaries import meaning_id, read_meaning_links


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
    def is_kept(self) -> Flags:
        """Which terms are labels."""
        return np.asarray(self.labels.sum(axis=0) > 0)


def kept_scheme(evidence: Evidence) -> Scheme:
    return evidence.remember("scheme", lambda: _read(evidence))


def marks(rows: Ints, columns: Ints, height: int, width: int) -> Sparse:
    cells = np.ones(len(rows), bool), (rows.astype(np.int32), columns.astype(np.int32))
    return csr_array(cells, (height, width)).astype(np.float32)


def _read(evidence: Evidence) -> Scheme:
    source_ids, lexicon = evidence.source_ids("skos"), evidence.lexicon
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
    with evidence.engine.connect() as connection:
        found = sorted(copy.read(connection, query))
        links = [read_meaning_links(connection, source_ids, [t]) for t in ("hypernym", "related")]
    meanings, firsts, concepts = np.unique(
        [row[0] for row in found], return_index=True, return_inverse=True
    )
    terms, size = np.array([lexicon.find(label) for *_, label in found]), len(meanings)
    ends = (np.searchsorted(meanings, each) for each in links)
    parents, related = (marks(first, second, size, size) for first, second in ends)
    return Scheme(terms[firsts], marks(concepts, terms, size, lexicon.size), parents, related)
