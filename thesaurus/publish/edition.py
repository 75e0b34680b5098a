"""Reads what an edition is assembled from, and the edition that is published."""

from collections.abc import Sequence
from dataclasses import fields

from sqlalchemy import Connection, select

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.base_vocabulary import read_base
from thesaurus.model.decision import Decision
from thesaurus.model.draft import Draft
from thesaurus.model.edition import Concept, Edition, Term
from thesaurus.publish.drafts import read_draft
from thesaurus.publish.quotations import lost_documents
from thesaurus.store import copy, tables


def assemble_build(
    connection: Connection,
    build_id: int,
    draft: Draft | None = None,
    decisions: Sequence[Decision] = (),
) -> Assembly:
    """Assemble a build's draft with its base and today's decisions. What is not given is read."""
    draft = draft or read_draft(connection, build_id)
    decisions = decisions or stored_decisions(connection)
    base, spellings = read_base(connection, build_id), stored_spellings(connection, build_id)
    lost = lost_documents(connection, build_id)
    return Assembly(draft, decisions, base, spellings, build_id, lost)


def published_edition(connection: Connection) -> Edition:
    """Read the published terms and concepts, without the relations."""
    terms = [*map(Term._make, copy.read(connection, select(*tables.term.c[Term._fields])))]
    concepts = map(Concept._make, copy.read(connection, select(*tables.concept.c[Concept._fields])))
    return Edition(terms, {concept.id: concept for concept in concepts})


def stored_decisions(connection: Connection) -> list[Decision]:
    table = tables.decision
    query = select(*(table.c[field.name] for field in fields(Decision))).order_by(table.c.id)
    return [Decision(*row) for row in connection.execute(query)]


def stored_spellings(connection: Connection, build_id: int) -> dict[str, str]:
    table = tables.spelling
    query = select(table.c.text, table.c.key).where(table.c.build_id == build_id)
    return dict(copy.read(connection, query))
