"""Publishes a build's draft. Readers see the old thesaurus or the new one, and never wait.

Only the rows that differ are written, and by DELETE: TRUNCATE would lock readers out, and show
an open snapshot an empty table.
"""

import hashlib
import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np
from sqlalchemy import Connection, Table, delete, func, select, update

from thesaurus.curation.faults import faults
from thesaurus.curation.ids import base_concept_ids, term_ids
from thesaurus.curation.moves import forget_local_uris
from thesaurus.curation.uris import Concept, issue
from thesaurus.model.draft import Draft
from thesaurus.model.edition import Term
from thesaurus.model.spelling import lookup
from thesaurus.publish import base_rows
from thesaurus.publish.builds import BuildRow, State, note
from thesaurus.publish.drafts import read_draft
from thesaurus.publish.edition import STATUS_NAMES, Edition, stored_decisions
from thesaurus.publish.withholding import Withholding
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus_etl.arrays import pointers
from thesaurus_etl.hashing import digest

log = logging.getLogger(__name__)

CONFLICTS_LOGGED = 10
Rows = Iterable[tuple[Any, ...]]


def publish(connection: Connection, build_id: int, draft: Draft, base_uri: str) -> None:
    """All within the caller's transaction."""
    # Decisions are read under the lock that they are made under, so none is missed.
    wait_for(connection, Lock.PUBLICATION)
    forget_local_uris(connection, build_id)
    publish_edition(connection, build_id, Edition.of(connection, build_id, draft), base_uri)


def publish_edition(connection: Connection, build_id: int, edition: Edition, base_uri: str) -> None:
    """The caller has held the publication lock since before it made the edition."""
    draft, preferred, grown = edition.draft, edition.assembly.concepts.tolist(), edition.grown
    withholding = Withholding(connection, build_id, edition)
    uris, concepts = _concepts(connection, edition, base_uri, withholding)
    about = zip(draft.labels, draft.keys, STATUS_NAMES[edition.assembly.term_statuses], strict=True)
    previous = map(Term._make, copy.read(connection, select(*tables.term.c[Term._fields])))
    ids = term_ids(draft.labels, draft.keys, previous)
    numbers = {each.uri: int(each.uri[-10:], 16) for each in concepts if each.status != "imported"}
    numbers |= base_concept_ids(
        (each.uri for each in concepts if each.status == "imported"),
        dict(copy.read(connection, select(*tables.concept.c["uri", "id"]))),
        numbers.values(),
        base_uri,
    )
    terms = (
        (
            label,
            key,
            lookup(key),
            uris[t],
            preferred[t] == t,
            draft.frequencies[t],
            status,
            ids[t],
            numbers[uris[t]],
        )
        for t, (label, key, status) in enumerate(about)
    )
    is_blocked = withholding.blocklist.occurs_in
    proposals = base_rows.proposals(connection, build_id, grown, uris, is_blocked) if grown else []
    changed = _replace(
        connection, tables.concept, ((c[0], numbers[c.uri], *c[1:]) for c in concepts)
    )
    changed |= _replace(connection, tables.term, terms)
    changed |= _replace_relations(connection, edition, uris)
    changed |= _replace(connection, tables.proposal, proposals)
    _replace(connection, tables.withheld, zip(withholding.evidence()))
    _replace(connection, tables.fault, faults(grown) if grown else [])
    _note_outcomes(connection, build_id, edition)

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
    publish(connection, build.id, read_draft(connection, build.id), presentation["base_uri"])
    config = build.config | presentation
    note(connection, build.id, config=config, edited_at=func.clock_timestamp())


def _concepts(
    connection: Connection, edition: Edition, base_uri: str, withholding: Withholding
) -> tuple[list[str], list[Concept]]:
    """Each term's concept URI, and every concept that there is or has been."""
    grown, (preferred, *_, statuses) = edition.grown, edition.assembly
    before = [
        Concept(*row) for row in copy.read(connection, select(*tables.concept.c[Concept._fields]))
    ]
    theirs = {concept.uri: concept for concept in (base_rows.concepts(grown) if grown else ())}
    dropped = [each._replace(deprecated=True) for each in before if each.status == "imported"]
    ours = {
        each.uri: each for each in before if each.status != "imported" and each.uri not in theirs
    }
    published = select(tables.term.c.key, tables.term.c.concept).order_by(tables.term.c.concept)
    former = {key: uri for key, uri in copy.read(connection, published) if uri in ours}
    owners = base_rows.owners(grown) if grown else {}
    uris, issued = issue(
        edition.draft, preferred.tolist(), [*ours.values()], former, base_uri, owners
    )
    status = dict(zip(uris, STATUS_NAMES[statuses[preferred]], strict=True))
    issued = [each._replace(status=status.get(each.uri, each.status)) for each in issued]
    others = {
        each.uri: each._replace(withheld=each.deprecated and withholding.is_withheld(each.label))
        for each in dropped + issued
        if each.uri not in theirs
    }
    return uris, [*(others | theirs).values()]


def _note_outcomes(connection: Connection, build_id: int, edition: Edition) -> None:
    """Decisions may come to conflict with a new edition, or when two of their terms become one."""
    table, numbered = tables.decision, list(enumerate(stored_decisions(connection), 1))
    conflicts = [(n, edition.refused[each]) for n, each in numbered if each in edition.refused]
    _replace(connection, tables.conflict, conflicts)
    for decision, reason in islice(edition.refused.items(), CONFLICTS_LOGGED):
        log.warning("The decision to %s is kept, but not applied: %s.", decision, reason)
    if len(conflicts) > CONFLICTS_LOGGED:
        log.warning("`thesaurus decide conflicts` lists all %s such decisions.", len(conflicts))
    if edition.grown:
        # An edition that is rolled back has taken nothing in, so the next cannot have dropped it.
        connection.execute(
            update(table).where(table.c.adopted_in > build_id).values(adopted_in=None)
        )
        adopted = [number for number, each in numbered if each in edition.grown.adopted]
        first = update(table).where(copy.among(table.c.id, adopted), table.c.adopted_in.is_(None))
        connection.execute(first.values(adopted_in=build_id))


def _replace(connection: Connection, table: Table, rows: Rows) -> set[Any]:
    """Make a table hold these rows. Returns the keys, its first column, of those that differ."""
    old, new = set(copy.read(connection, select(table))), list(rows)
    changed = {row[0] for row in old.symmetric_difference(new)}
    stale = changed.intersection(row[0] for row in old)
    connection.execute(delete(table).where(copy.among(table.c[0], stale)))
    copy.write(connection, table, (row for row in new if row[0] in changed))
    return changed


def _replace_relations(connection: Connection, edition: Edition, uris: Sequence[str]) -> set[str]:
    table, labels, links = tables.relation, edition.draft.labels, edition.assembly.links
    changed = _replace(connection, tables.entry_digest, _entry_digests(edition, uris))
    connection.execute(delete(table).where(copy.among(table.c.term, changed)))
    chosen = np.array([label in changed for label in labels], bool)[links.left]
    ends = (np.array(uris, object)[end[chosen]].tolist() for end in (links.left, links.right))
    rows = zip(edition.rows(chosen), *ends, strict=True)
    copy.write(connection, table, ((*row[:-1], one, other, row[-1]) for row, one, other in rows))
    return changed


def _entry_digests(edition: Edition, uris: Sequence[str]) -> Rows:
    """Comparing these is far quicker than reading the published relations back."""
    labels, (_, links, _, statuses, _) = edition.draft.labels, edition.assembly
    names = [digest(f"{uri} {label}") for label, uri in zip(labels, uris, strict=True)]
    related = np.frombuffer(b"".join(names), np.int32).reshape(-1, 4)[links.right]
    scores = links.scores.astype(np.float32).view(np.int32)
    cells = np.column_stack([related, links.types, scores, statuses]).astype("<i4")
    runs = pairwise(pointers(links.left, len(labels)).tolist())
    digests: dict[str, bytes] = {}  # one for all the concepts that share a label
    for label, name, (start, end) in zip(labels, names, runs, strict=True):
        entry = digests.get(label, b"") + name + cells[start:end].tobytes()
        digests[label] = hashlib.sha256(entry).digest()[:16]
    return digests.items()
