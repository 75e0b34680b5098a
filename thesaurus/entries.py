"""Reads entries of the published thesaurus, through the same SQL interface as users."""

import difflib
from dataclasses import dataclass

from sqlalchemy import Connection, text

from etl.errors import UserError
from thesaurus.store.database import NotBuiltError


class UnknownTermError(UserError, LookupError):
    pass


@dataclass(frozen=True)
class Relation:
    related: str
    type: str
    rank: int
    score: float
    status: str


@dataclass(frozen=True)
class Entry:
    term: str
    concept: str
    preferred: str
    definition: str | None
    frequency: int
    relations: list[Relation]


_HEAD = text("""
    SELECT term, concept, label, definition, frequency
    FROM thesaurus.term JOIN thesaurus.concept ON uri = concept
    WHERE term = (SELECT thesaurus.find(:spelling))
""")
_RELATIONS = text("""
    SELECT related, type, rank, score, status FROM thesaurus.relation
    WHERE term = :term ORDER BY rank LIMIT :limit
""")


def read_entry(connection: Connection, spelling: str, limit: int | None) -> Entry:
    spelling = spelling.replace("\0", "").encode(errors="replace").decode().strip()
    head = connection.execute(_HEAD, {"spelling": spelling}).first()
    if head is None:
        raise _unknown(connection, spelling)
    rows = connection.execute(_RELATIONS, {"term": head.term, "limit": limit})
    term, concept, preferred, definition, frequency = head
    return Entry(term, concept, preferred, definition, frequency, [Relation(*row) for row in rows])


def _unknown(connection: Connection, spelling: str) -> UserError:
    if not connection.scalar(text("SELECT EXISTS (SELECT FROM thesaurus.term)")):
        return NotBuiltError()
    # Few slips are in the first letter, and comparing every term would take a second.
    alike = text("SELECT term FROM thesaurus.term WHERE lower(left(term, 1)) = lower(:first)")
    labels = {label.lower(): label for label in connection.scalars(alike, {"first": spelling[:1]})}
    nearest = [labels[each] for each in difflib.get_close_matches(spelling.lower(), labels, 3, 0.8)]
    offer = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    return UnknownTermError(f"'{spelling}' is not in the thesaurus.{offer}")
