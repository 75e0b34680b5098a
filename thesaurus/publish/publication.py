"""Publishes a build's draft. Readers see the old thesaurus or the new one, and never wait.

Only the rows that differ are written, and by DELETE: TRUNCATE would lock readers out, and show
an open snapshot an empty table.
"""

import hashlib
import logging
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from typing import Any

import numpy as np
from sqlalchemy import Connection, Table, delete, func, select, update

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.faults import faults
from thesaurus.curation.moves import forget_local_uris
from thesaurus.curation.sense_uris import split_words
from thesaurus.curation.translations import translations
from thesaurus.enrichment.proposals import Proposer, Usage
from thesaurus.model.draft import Draft
from thesaurus.model.edition import Edition
from thesaurus.model.senses import bare_key
from thesaurus.model.spelling import lookup
from thesaurus.publish.builds import BuildRow, State, note
from thesaurus.publish.drafts import read_draft
from thesaurus.publish.edition import assemble_build, published_edition, with_entries
from thesaurus.publish.quotations import forget_lost_quotations
from thesaurus.publish.subjects import stored_subjects, subject_rows
from thesaurus.publish.withholding import Withholding
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.store import copy, tables
from thesaurus.store.advisory import Lock, wait_for
from thesaurus_etl.arrays import pointers
from thesaurus_etl.hashing import digest

log = logging.getLogger(__name__)

CONFLICTS_LOGGED = 10
Rows = Iterable[tuple[Any, ...]]


@collecting_seldom()
def publish(connection: Connection, build_id: int, draft: Draft, base_uri: str) -> None:
    """Assemble a draft and publish it, within the caller's transaction."""
    # Decisions are read under the lock that they are made under, so none is missed.
    wait_for(connection, Lock.PUBLICATION)
    forget_local_uris(connection, build_id)
    assembly = assemble_build(connection, build_id, draft)
    publish_assembly(connection, build_id, assembly, base_uri)
    # No decision changes these, and a vocabulary in many languages has a great many.
    _replace(connection, tables.translation, translations(assembly.index.base))


def publish_assembly(
    connection: Connection, build_id: int, assembly: Assembly, base_uri: str
) -> None:
    """The caller must have held the publication lock since before it read the decisions."""
    previous = published_edition(connection)
    if split := split_words(assembly.index.senses, previous):
        previous = with_entries(connection, previous, split)
    edition = assembly.edition(previous, base_uri)
    withholding = Withholding(connection, build_id, assembly, edition)
    concepts = [*map(withholding.marked, edition.concepts.values())]
    proposals = _proposal_rows(connection, build_id, assembly, edition)
    changed = _replace(connection, tables.concept, concepts, previous.concepts.values())
    changed |= _replace(connection, tables.term, _term_rows(edition))
    changed |= _replace_relations(connection, edition)
    changed |= _replace(connection, tables.proposal, [*proposals])
    before = stored_subjects(connection)
    subjects, members = subject_rows(assembly, edition, before, base_uri)
    changed |= _replace(connection, tables.subject, subjects, before)
    changed |= _replace(connection, tables.subject_member, members)
    _replace(connection, tables.withheld, zip(withholding.evidence()))
    _replace(connection, tables.fault, faults(assembly))
    _note_outcomes(connection, build_id, assembly)

    build = tables.build
    row = connection.execute(select(build).where(build.c.id == build_id)).one()
    if changed or not row.published:
        connection.execute(update(build).where(build.c.published).values(published=False))
        later = update(build).where(build.c.id > build_id, build.c.state == State.FINISHED)
        connection.execute(later.values(state=State.ROLLED_BACK))
        counts = {"published": [len(edition.terms), len(edition.relations)]}
        facts = {"state": State.FINISHED, "figures": (row.figures or {}) | counts}
        note(connection, build_id, published=True, edited_at=func.clock_timestamp(), **facts)
    forget_lost_quotations(connection)


def republish(connection: Connection, build: BuildRow, presentation: Mapping[str, str]) -> None:
    """Publish a stored build again, under this title and base URI."""
    publish(connection, build.id, read_draft(connection, build.id), presentation["base_uri"])
    config = build.config | presentation
    note(connection, build.id, config=config, edited_at=func.clock_timestamp())


def _term_rows(edition: Edition) -> Iterator[tuple[Any, ...]]:
    for id, concept_id, label, key, *facts in edition.terms:
        yield (
            label,
            key,
            lookup(bare_key(key)),
            edition.concepts[concept_id].uri,
            *facts,
            id,
            concept_id,
        )


def _proposal_rows(
    connection: Connection, build_id: int, assembly: Assembly, edition: Edition
) -> Iterator[tuple[Any, ...]]:
    """Yield what is proposed to editors. A passage with a blocked term is left out."""
    table, blocked = tables.draft_usage.c, assembly.decided.blocklist
    query = select(table.label, table.documents, table.example)
    query = query.where(table.build_id == build_id, table.example.is_not(None))
    usage = {
        label: Usage(documents, None if blocked.occurs_in(example) else example)
        for label, documents, example in copy.read(connection, query)
    }
    labels, uris = assembly.labels, assembly.uris(edition)
    for kind, term, related, score, *rest in Proposer(assembly, usage).proposals():
        other = (None, None) if related is None else (labels[related], uris[related])
        yield labels[term], uris.get(term), kind, *other, float(np.float32(score)), *rest


def _note_outcomes(connection: Connection, build_id: int, assembly: Assembly) -> None:
    """Record which decisions are in conflict, and which the base vocabulary has adopted."""
    table, decided = tables.decision, assembly.decided
    numbered = list(enumerate(decided.decisions, 1))
    conflicts = [(n, decided.refused[each]) for n, each in numbered if each in decided.refused]
    _replace(connection, tables.conflict, conflicts)
    for decision, reason in islice(decided.refused.items(), CONFLICTS_LOGGED):
        log.warning("The decision to %s is kept, but not applied: %s.", decision, reason)
    if len(conflicts) > CONFLICTS_LOGGED:
        log.warning("`thesaurus decide conflicts` lists all %s such decisions.", len(conflicts))
    if assembly.policy.follows_base:
        # An edition that is rolled back has taken nothing in, so the next cannot have dropped it.
        undone = update(table).where(table.c.adopted_in > build_id)
        connection.execute(undone.values(adopted_in=None))
        adopted = [number for number, each in numbered if each in decided.adopted]
        first = update(table).where(copy.among(table.c.id, adopted), table.c.adopted_in.is_(None))
        connection.execute(first.values(adopted_in=build_id))


def _replace(
    connection: Connection, table: Table, rows: Rows, held: Rows | None = None
) -> set[Any]:
    """Make a table hold these rows. Returns the keys, its first column, of those that differ.

    `held` has the table's rows, if the caller has read them already.
    """
    old, new = set(copy.read(connection, select(table)) if held is None else held), list(rows)
    changed = {row[0] for row in old.symmetric_difference(new)}
    stale = changed.intersection(row[0] for row in old)
    connection.execute(delete(table).where(copy.among(table.c[0], stale)))
    copy.write(connection, table, (row for row in new if row[0] in changed))
    return changed


def _replace_relations(connection: Connection, edition: Edition) -> set[str]:
    table, links, uris = tables.relation, edition.relations, [*map(edition.uri, edition.terms)]
    changed = _replace(connection, tables.entry_digest, _entry_digests(edition, uris))
    connection.execute(delete(table).where(copy.among(table.c.term, changed)))
    chosen = np.array([term.label in changed for term in edition.terms], bool)[links.left]
    ends = (np.array(uris, object)[end[chosen]].tolist() for end in (links.left, links.right))
    rows = zip(edition.rows(chosen), *ends, strict=True)
    copy.write(connection, table, ((*row[:-1], one, other, row[-1]) for row, one, other in rows))
    return changed


def _entry_digests(edition: Edition, uris: list[str]) -> Rows:
    """Hash each entry. Comparing hashes is far quicker than reading the relations back."""
    labels, links = [term.label for term in edition.terms], edition.relations
    names = [digest(f"{uri} {label}") for label, uri in zip(labels, uris, strict=True)]
    related = np.frombuffer(b"".join(names), np.int32).reshape(-1, 4)[links.right]
    scores = links.scores.astype(np.float32).view(np.int32)
    cells = np.column_stack([related, links.types, scores, links.statuses]).astype("<i4")
    runs = pairwise(pointers(links.left, len(labels)).tolist())
    digests: dict[str, bytes] = {}  # one for all the concepts that share a label
    for label, name, (start, end) in zip(labels, names, runs, strict=True):
        entry = digests.get(label, b"") + name + cells[start:end].tobytes()
        digests[label] = hashlib.sha256(entry).digest()[:16]
    return digests.items()
