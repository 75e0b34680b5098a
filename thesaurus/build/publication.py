"""Publishes a build's draft. Readers see the old thesaurus or the new one, and never wait.

Only the rows that differ are written, and by DELETE: TRUNCATE would lock readers out, and show
an open snapshot an empty table.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from sqlalchemy import Connection, Table, delete, func, select, update

from etl.arrays import pointers
from thesaurus.build.edition import Edition
from thesaurus.build.records import BuildRow, State, note
from thesaurus.fingerprints import digest
from thesaurus.relations.draft import Draft
from thesaurus.relations.uris import Concept, issue
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus.terms.spellings import lookup

Rows = Iterable[tuple[Any, ...]]


def publish(connection: Connection, build_id: int, draft: Draft, base_uri: str) -> None:
    """All within the caller's transaction."""
    # Decisions are read under the lock that they are made under, so none is missed.
    wait_for(connection, Lock.PUBLICATION)
    edition = Edition.of(connection, build_id, draft)
    draft, preferred = edition.draft, edition.assembly.concepts.tolist()
    issued = [Concept(*row) for row in copy.read(connection, select(tables.concept))]
    former = select(tables.term.c.key, tables.term.c.concept).order_by(tables.term.c.concept)
    uris, concepts = issue(draft, preferred, issued, dict(copy.read(connection, former)), base_uri)
    terms = (
        (label, key, lookup(key), uris[term], preferred[term] == term, draft.frequencies[term])
        for term, (label, key) in enumerate(zip(draft.labels, draft.keys, strict=True))
    )
    changed = _replace(connection, tables.concept, concepts)
    changed |= _replace(connection, tables.term, terms)
    changed |= _replace_relations(connection, edition, uris)

    build = tables.build
    row = connection.execute(select(build).where(build.c.id == build_id)).one()
    if changed or not row.published:
        connection.execute(update(build).where(build.c.published).values(published=False))
        later = update(build).where(build.c.id > build_id, build.c.state == State.FINISHED)
        connection.execute(later.values(state=State.ROLLED_BACK))
        counts = {"published": [len(preferred), len(edition.assembly.ranks)]}
        facts = {"state": State.FINISHED, "figures": (row.figures or {}) | counts}
        note(connection, build_id, published=True, edited_at=func.clock_timestamp(), **facts)


def republish(connection: Connection, build: BuildRow, presentation: Mapping[str, str]) -> None:
    """Publish a kept build, under this title and base URI."""
    publish(connection, build.id, Draft.read(connection, build.id), presentation["base_uri"])
    config = build.config | presentation
    note(connection, build.id, config=config, edited_at=func.clock_timestamp())


def _replace(connection: Connection, table: Table, rows: Rows) -> set[Any]:
    """Make a table hold these rows. Returns the keys, its first column, of those that differ."""
    old = {row[0]: row for row in copy.read(connection, select(table))}
    new = {row[0]: row for row in rows}
    changed = {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
    connection.execute(delete(table).where(copy.among(table.c[0], changed & old.keys())))
    copy.write(connection, table, (row for key, row in new.items() if key in changed))
    return changed


def _replace_relations(connection: Connection, edition: Edition, uris: Sequence[str]) -> set[str]:
    table, labels = tables.relation, edition.draft.labels
    changed = _replace(connection, tables.entry_digest, _entry_digests(edition, uris))
    connection.execute(delete(table).where(copy.among(table.c.term, changed)))
    is_changed = np.array([label in changed for label in labels], bool)
    uri = dict(zip(labels, uris, strict=True))
    rows = edition.rows(is_changed[edition.assembly.links.left])
    copy.write(connection, table, ((*r[:-1], uri[r[0]], uri[r[1]], r[-1]) for r in rows))
    return changed


def _entry_digests(edition: Edition, uris: Sequence[str]) -> Rows:
    """Comparing these is far quicker than reading the published relations back."""
    labels, (_, links, _, accepted) = edition.draft.labels, edition.assembly
    names = [digest(f"{uri} {label}") for label, uri in zip(labels, uris, strict=True)]
    related = np.frombuffer(b"".join(names), np.int32).reshape(-1, 4)[links.right]
    scores = links.scores.astype(np.float32).view(np.int32)
    cells = np.column_stack([related, links.types, scores, accepted]).astype("<i4")
    runs = pairwise(pointers(links.left, len(labels)).tolist())
    for label, name, (start, end) in zip(labels, names, runs, strict=True):
        yield label, hashlib.sha256(name + cells[start:end].tobytes()).digest()[:16]
