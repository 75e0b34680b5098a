"""Reads what an edition is assembled from, and the edition that is published."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.curation.assembly import Assembly
from thesaurus.curation.base_vocabulary import read_base
from thesaurus.curation.links import certain
from thesaurus.curation.relation_rows import unranked
from thesaurus.curation.signatures import LENGTH
from thesaurus.model.decision import Decision
from thesaurus.model.draft import Draft
from thesaurus.model.edition import Concept, Edition, Term
from thesaurus.model.pairs import Type
from thesaurus.model.senses import bare_key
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


def with_entries(connection: Connection, edition: Edition, keys: Collection[str]) -> Edition:
    """Add to the published edition the start of each entry of the words that have these keys."""
    places = {(term.label, edition.uri(term)): at for at, term in enumerate(edition.terms)}
    labels = {term.label for term in edition.terms if bare_key(term.key) in keys}
    row = tables.relation.c
    query = select(*row["term", "term_concept", "related", "related_concept"])
    query = query.where(copy.among(row.term, labels), row.rank <= 2 * LENGTH).order_by(row.rank)
    pairs = [(places[ends[:2]], places[ends[2:]]) for ends in copy.read(connection, query)]
    links = certain(Type.RELATED, sorted(pairs, key=lambda pair: pair[0]))
    return replace(edition, relations=unranked(links, np.zeros_like(links.left)))


def stored_decisions(connection: Connection) -> list[Decision]:
    table = tables.decision
    query = select(*(table.c[field.name] for field in fields(Decision))).order_by(table.c.id)
    return [Decision(*row) for row in connection.execute(query)]


def stored_spellings(connection: Connection, build_id: int) -> dict[str, str]:
    table = tables.spelling
    query = select(table.c.text, table.c.key).where(table.c.build_id == build_id)
    return dict(copy.read(connection, query))
