"""Reads entries of the published thesaurus, through the same SQL interface as users."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import Connection

from thesaurus.store.database import NotBuiltError
from thesaurus_etl.errors import UserError


class UnknownTermError(UserError, LookupError):
    nearest: Sequence[str] = ()  # terms that are spelt much alike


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
    status: str
    namesakes: list[str]  # the URIs of other concepts that have this label


_HEAD = """
    SELECT term, concept, label, definition, frequency, term.status
    FROM thesaurus.term JOIN thesaurus.concept ON uri = concept
    WHERE term = (SELECT thesaurus.find(%(spelling)s))
    ORDER BY concept <> %(spelling)s, NOT preferred, concept
"""
_RELATIONS = """
    SELECT related, type, rank, score, status FROM thesaurus.relation
    WHERE term = %(term)s AND term_concept = %(concept)s ORDER BY rank LIMIT %(limit)s
"""


def read_entry(session: Connection[Any], spelling: str, limit: int | None) -> Entry:
    """Find a term by any spelling or by its URI, with its best `limit` relations."""
    spelling = sanitised(spelling).strip()
    if not (heads := session.execute(_HEAD, {"spelling": spelling}).fetchall()):
        raise _unknown(session, spelling)
    term, concept, preferred, definition, frequency, status = heads[0]
    rows = session.execute(_RELATIONS, {"term": term, "concept": concept, "limit": limit})
    relations, namesakes = [Relation(*row) for row in rows], [head[1] for head in heads[1:]]
    return Entry(term, concept, preferred, definition, frequency, relations, status, namesakes)


def sanitised(text: str) -> str:
    """Remove what PostgreSQL's text cannot hold: NUL and lone surrogates."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _unknown(session: Connection[Any], spelling: str) -> UserError:
    if not session.execute("SELECT 1 FROM thesaurus.term LIMIT 1").fetchall():
        return NotBuiltError()
    # Few typing errors are in the first letter, and comparing every term would take a second.
    alike = "SELECT term FROM thesaurus.term WHERE lower(left(term, 1)) = lower(%s)"
    labels = {label.lower(): label for (label,) in session.execute(alike, [spelling[:1]])}
    nearest = [labels[each] for each in difflib.get_close_matches(spelling.lower(), labels, 3, 0.8)]
    offer = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    error = UnknownTermError(f"'{spelling}' is not in the thesaurus.{offer}")
    error.nearest = nearest
    return error
