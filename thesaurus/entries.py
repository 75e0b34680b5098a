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
    status: str
    namesakes: list[str]  # the URIs of other kept concepts that have this label


_HEAD = text("""
    SELECT term, concept, label, definition, frequency, term.status
    FROM thesaurus.term JOIN thesaurus.concept ON uri = concept
    WHERE term = (SELECT thesaurus.find(:spelling))
    ORDER BY concept <> :spelling, NOT preferred, concept
""")
_RELATIONS = text("""
    SELECT related, type, rank, score, status FROM thesaurus.relation
    WHERE term = :term AND term_concept = :concept ORDER BY rank LIMIT :limit
""")


def read_entry(connection: Connection, spelling: str, limit: int | None) -> Entry:
    spelling = spelling.replace("\0", "").encode(errors="replace").decode().strip()
    if not (heads := connection.execute(_HEAD, {"spelling": spelling}).all()):
        raise _unknown(connection, spelling)
    term, concept, preferred, definition, frequency, status = heads[0]
    rows = connection.execute(_RELATIONS, {"term": term, "concept": concept, "limit": limit})
    relations, namesakes = [Relation(*row) for row in rows], [head.concept for head in heads[1:]]
    return Entry(term, concept, preferred, definition, frequency, relations, status, namesakes)


def _unknown(connection: Connection, spelling: str) -> UserError:
    if not connection.scalar(text("SELECT EXISTS (SELECT FROM thesaurus.term)")):
        return NotBuiltError()
    # Few slips are in the first letter, and comparing every term would take a second.
    alike = text("SELECT term FROM thesaurus.term WHERE lower(left(term, 1)) = lower(:first)")
    labels = {label.lower(): label for label in connection.scalars(alike, {"first": spelling[:1]})}
    nearest = [labels[each] for each in difflib.get_close_matches(spelling.lower(), labels, 3, 0.8)]
    offer = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    return UnknownTermError(f"'{spelling}' is not in the thesaurus.{offer}")
