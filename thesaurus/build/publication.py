"""Publishes a build's draft. Readers see the old thesaurus or the new one, and never wait."""

from sqlalchemy import Connection, delete, select, update

from thesaurus.relations.assembly import assemble
from thesaurus.relations.draft import Draft, Type
from thesaurus.relations.uris import Concept, issue
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus.terms.spellings import lookup

TYPE_NAMES = ["synonym" if kind is Type.EXPANSION else kind.name.lower() for kind in Type]


def publish(connection: Connection, build_id: int, draft: Draft, base_uri: str) -> None:
    """All within the caller's transaction."""
    wait_for(connection, Lock.PUBLICATION)
    concepts, links, ranks = assemble(draft)
    preferred, labels = concepts.tolist(), draft.labels
    issued = [Concept(*row) for row in copy.read(connection, select(tables.concept))]
    uris, all_concepts = issue(draft, preferred, issued, base_uri)

    terms = (
        (
            labels[term],
            key,
            lookup(key),
            uris[term],
            preferred[term] == term,
            draft.frequencies[term],
        )
        for term, key in enumerate(draft.keys)
    )
    columns = (links.left, links.right, links.types, ranks, links.scores)
    relations = (
        (labels[a], labels[b], TYPE_NAMES[kind], rank, score, uris[a], uris[b], "proposed")
        for a, b, kind, rank, score in zip(*(column.tolist() for column in columns), strict=True)
    )
    # DELETE, because TRUNCATE would lock readers out and show an open snapshot an empty table.
    for table, rows in (
        (tables.concept, all_concepts),
        (tables.term, terms),
        (tables.relation, relations),
    ):
        connection.execute(delete(table))
        copy.write(connection, table, rows)
    build = tables.build
    connection.execute(update(build).where(build.c.published).values(published=False))
    connection.execute(update(build).where(build.c.id == build_id).values(published=True))
