"""Each build's own copy of its base vocabulary, so that a load or a held build changes nothing."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, insert, literal, select

from thesaurus.store import copy, tables
from thesaurus_etl.records import Statement
from thesaurus_etl.sources.skos.rdfs import AXIOMS
from thesaurus_etl.sources.skos.vocabulary import Vocabulary, meanings

_TABLE = tables.draft_statement


def keep_statements(connection: Connection, build_id: int, source_ids: Sequence[int]) -> None:
    row = tables.statement.c

    def own(node: ColumnElement[str], place: int) -> ColumnElement[Any]:
        """Set a source's blank nodes apart, since each source numbers its own from 1."""
        return case((node.startswith("_:", autoescape=True), node + f"s{place}"), else_=node)

    for place, source_id in enumerate(source_ids, 1):
        value = case((row.datatype.is_(None), own(row.object, place)), else_=row.object)
        triple = (own(row.subject, place), row.predicate, value, row.datatype, row.language)
        rows = select(literal(build_id), *triple).where(row.source_id == source_id)
        connection.execute(insert(_TABLE).from_select(_TABLE.c.keys(), rows))


def statements(connection: Connection, build_id: int, *only: str) -> Iterator[Statement]:
    """Read a build's statements in order: all of them, or those with these predicates."""
    columns = _TABLE.c[Statement._fields]
    query = select(*columns).where(_TABLE.c.build_id == build_id).distinct().order_by(*columns)
    if only:
        query = query.where(copy.among(_TABLE.c.predicate, only))
    return map(Statement._make, copy.read(connection, query))


def read_base(connection: Connection, build_id: int) -> Vocabulary | None:
    if not connection.scalar(select(exists().where(_TABLE.c.build_id == build_id))):
        return None
    build = tables.build.c
    config = connection.execute(select(build.config).where(build.id == build_id)).scalar_one()
    properties, _ = meanings(statements(connection, build_id, *AXIOMS))
    wanted = statements(connection, build_id, *AXIOMS, *properties)
    return Vocabulary(wanted, config["language"], config["base_uri"])
