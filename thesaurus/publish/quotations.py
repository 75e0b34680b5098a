"""A definition that is quoted from a document goes when the document goes."""

from sqlalchemy import ColumnElement, Connection, exists, func, select, union, update

from thesaurus.store import tables
from thesaurus.store.advisory import Lock, wait_for

_DRAFT, _CONCEPT, _BUILD = tables.draft_term.c, tables.concept.c, tables.build.c


def lost_documents(connection: Connection, build_id: int) -> set[bytes]:
    """Find the documents that a build's draft or a decision quotes, and that are not loaded."""
    quoted = union(
        select(_DRAFT.definition_document).where(_DRAFT.build_id == build_id),
        select(func.decode(tables.decision.c.document, "hex")),
    ).subquery()
    return set(connection.scalars(select(quoted).where(_is_lost(quoted.c[0]))))


def forget_lost_quotations(connection: Connection) -> None:
    """Take the quotations of documents that are no longer loaded out of the published concepts."""
    wait_for(connection, Lock.PUBLICATION)
    published = update(tables.build).where(_BUILD.published)
    blank = {column: None for column in _CONCEPT if column.name.startswith("definition")}
    lost = update(tables.concept).where(_is_lost(_CONCEPT.definition_document))
    if connection.execute(lost.values(blank)).rowcount:
        connection.execute(published.values(edited_at=func.clock_timestamp()))
    # Should the documents return, the next build must not take its work for done.
    is_lacking = exists().where(_DRAFT.build_id == _BUILD.id, _is_lost(_DRAFT.definition_document))
    connection.execute(published.where(is_lacking).values(fingerprint=None))


def _is_lost(document: ColumnElement[bytes]) -> ColumnElement[bool]:
    return document.is_not(None) & ~exists().where(tables.source_document.c.hash == document)
