"""The published rows that only a kept vocabulary has."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.curation.grown import Grown
from thesaurus.curation.uris import Concept
from thesaurus.enrichment.proposals import Proposer, Usage
from thesaurus.store import copy, tables


def owners(grown: Grown) -> dict[int, str]:
    """The kept URI of each published term that has one."""
    places = (np.cumsum(grown.is_shown) - 1).tolist()
    return {places[term]: uri for term, uri in grown.names.owners.items()}


def concepts(grown: Grown) -> Iterator[Concept]:
    """As the vocabulary has them: no definition or match of ours is added."""
    names, vocabulary = grown.names, grown.vocabulary
    for uri, labels, _, definition, deprecated in vocabulary.concepts:
        if members := names.members.get(uri):
            label, key = names.labels[members[0]], names.keys[members[0]]
        else:
            label = key = (*labels, uri)[0]
        match = min(vocabulary.resources(uri, "closeMatch"), default=None)
        successor = min(vocabulary.resources(uri, "isReplacedBy"), default=None)
        yield Concept(
            uri, label, key, definition or None, match, deprecated, successor, 0, "imported"
        )


def proposals(
    connection: Connection,
    build_id: int,
    grown: Grown,
    uris: list[str],
    is_blocked: Callable[[str], bool],
) -> list[tuple[Any, ...]]:
    """`uris` has one for each published term. A passage that `is_blocked` is left out."""
    table, labels = tables.draft_usage.c, grown.draft.labels
    query = select(table.label, table.documents, table.example).where(table.build_id == build_id)
    usage = {
        label: Usage(documents, None if is_blocked(example or "") else example)
        for label, documents, example in copy.read(connection, query)
    }
    uri = dict(zip(np.flatnonzero(grown.is_shown).tolist(), uris, strict=True))
    return [
        (
            *(uri[term], kind, labels[term]),
            *((None, None) if related is None else (labels[related], uri[related])),
            *(float(np.float32(score)), *rest),
        )
        for kind, term, related, score, *rest in Proposer(grown, usage).proposals()
    ]
