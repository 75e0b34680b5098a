"""Reads the proposals, and the reports on a base vocabulary, through the same views as users."""

from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Connection, text

from thesaurus.model.exports import KINDS
from thesaurus.store.database import NotBuiltError
from thesaurus.store.queries import read_rows
from thesaurus_etl.errors import UserError, suggestion


class NoBaseVocabularyError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "The published thesaurus was not built from a vocabulary that you keep. Add a source"
            ' with kind = "skos", and build again. See docs/how-to/grow-a-vocabulary.md.'
        )


@dataclass(frozen=True)
class Proposal:
    kind: str
    rank: int
    term: str
    concept: str | None
    related: str | None
    related_concept: str | None
    score: float
    evidence: str
    parent_rank: int | None
    parent_score: float | None


@dataclass(frozen=True)
class Fault:
    kind: str
    concept: str
    related_concept: str | None
    message: str


@dataclass(frozen=True)
class Unmentioned:
    label: str
    concept: str


@dataclass(frozen=True)
class Trend:
    term: str
    trend: str
    status: str
    share_before: float
    share_now: float
    ratio: float
    q_value: float


@dataclass(frozen=True)
class Conflict:
    action: str
    term: str
    related: str | None
    type: str | None
    reason: str


def has_base_vocabulary(connection: Connection) -> bool:
    query = """SELECT EXISTS (SELECT FROM thesaurus_store.draft_statement WHERE build_id = build.id)
        FROM thesaurus_store.build WHERE published"""
    if (found := connection.scalar(text(query))) is None:
        raise NotBuiltError
    return bool(found)


def shared_labels(connection: Connection) -> set[str]:
    query = "SELECT term FROM thesaurus.term GROUP BY term HAVING count(*) > 1"
    return set(connection.scalars(text(query)))


def summary(connection: Connection) -> str:
    """Count each report's rows, and name the command that shows them."""
    query = """SELECT
        (SELECT count(*) FROM thesaurus_store.proposal WHERE coalesce(parent_rank, 1) = 1),
        (SELECT count(*) FROM thesaurus.fault),
        (SELECT count(*) FROM thesaurus.unmentioned),
        (SELECT count(*) FROM thesaurus.trend)"""
    commands = ("proposals", "faults", "unmentioned", "trends")
    counts = zip(commands, connection.execute(text(query)).one(), strict=True)
    return ", ".join(f"`thesaurus {command}` ({count:,})" for command, count in counts)


def proposals(connection: Connection, kind: str | None, limit: int | None) -> list[Proposal]:
    if kind is not None and kind not in KINDS:
        raise UserError(f"There is no kind of proposal '{kind}'. {suggestion(kind, KINDS)}")
    rest = """WHERE kind = ANY (%(kinds)s) AND coalesce(rank <= %(limit)s::bigint, true)
        ORDER BY array_position(%(kinds)s, kind), rank, parent_rank"""
    kinds = [kind] if kind else list(KINDS)
    has_base_vocabulary(connection)  # which fails if nothing is built
    return _read(connection, Proposal, f"proposal {rest}", kinds=kinds, limit=limit)


def faults(connection: Connection) -> list[Fault]:
    """List the rarest kinds first, so that many redundant links do not bury one cycle."""
    order = 'count(*) OVER (PARTITION BY kind), kind, message COLLATE "C", concept, related_concept'
    return _report(connection, Fault, f"fault ORDER BY {order}")


def unmentioned(connection: Connection) -> list[Unmentioned]:
    return _report(connection, Unmentioned, 'unmentioned ORDER BY label COLLATE "C", concept')


def trends(connection: Connection) -> list[Trend]:
    has_base_vocabulary(connection)  # which fails if nothing is built
    return _read(connection, Trend, 'trend ORDER BY q_value, term COLLATE "C"')


def conflicts(connection: Connection) -> list[Conflict]:
    has_base_vocabulary(connection)  # which fails if nothing is built
    query = "SELECT action, term, related, type, reason FROM thesaurus.conflict ORDER BY decision"
    return read_rows(connection, Conflict, query)


def _report(connection: Connection, kind: type[Any], rest: str) -> list[Any]:
    if not has_base_vocabulary(connection):
        raise NoBaseVocabularyError
    return _read(connection, kind, rest)


def _read(connection: Connection, kind: type[Any], rest: str, **parameters: Any) -> list[Any]:
    columns = ", ".join(field.name for field in fields(kind))
    return read_rows(connection, kind, f"SELECT {columns} FROM thesaurus.{rest}", **parameters)
