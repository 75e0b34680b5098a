"""Reads the published subjects, and the hierarchy within each."""

import difflib
from dataclasses import dataclass

from sqlalchemy import Connection

from thesaurus.model.resolver import UnknownTermError
from thesaurus.model.spelling import words
from thesaurus.query.entries import Entry, read_entry, sanitised
from thesaurus.store.database import driver
from thesaurus.store.queries import check_count, read_rows


@dataclass(frozen=True)
class Subject:
    name: str
    concepts: int  # how many it has
    origin: str  # of its name: build, seed or editor
    terms: list[str]  # those of its first few members
    uri: str


@dataclass(frozen=True)
class Member:
    term: str
    narrower: int  # how many concepts are directly below, in any subject
    subject: str
    concept: str


_SUBJECTS = """
    SELECT name, concepts, origin, uri, ARRAY(
        SELECT term FROM thesaurus.subject_member WHERE subject = uri ORDER BY rank LIMIT 5
    ) AS terms
    FROM thesaurus.subject
"""
_MEMBERS = """
    SELECT term, concept, name AS subject, (
        SELECT count(*) FROM thesaurus.relation
        WHERE term = found.term AND term_concept = concept AND type = 'narrower'
    ) AS narrower
    FROM (
        SELECT term, concept, name, row_number() OVER (
            ORDER BY subject <> %(subject)s, lower(name), subject, is_instance IS TRUE, rank
        ) AS place
        FROM thesaurus.subject_member AS member JOIN thesaurus.subject ON uri = subject
        JOIN thesaurus.term USING (term, concept)
        WHERE {} ORDER BY place LIMIT %(limit)s OFFSET %(offset)s
    ) AS found
    ORDER BY place
"""
_AT_TOP = "subject = %(subject)s AND parent IS NULL"
_BELOW = """concept IN (
    SELECT related_concept FROM thesaurus.relation
    WHERE term = %(term)s AND term_concept = %(concept)s AND type = 'narrower'
)"""
_WAY = """
    WITH RECURSIVE way AS (
        SELECT term, concept, parent, 0 AS steps FROM thesaurus.subject_member
        WHERE concept = %(concept)s
        UNION ALL
        SELECT above.term, above.concept, above.parent, steps + 1
        FROM way JOIN thesaurus.subject_member AS above ON above.concept = way.parent
    )
    SELECT term, concept FROM way WHERE steps > 0 ORDER BY steps DESC
"""


def list_subjects(connection: Connection) -> list[Subject]:
    """List the subjects in alphabetical order."""
    found = read_rows(connection, Subject, _SUBJECTS)
    return sorted(found, key=lambda each: (words(each.name), each.uri))


def subject_uri(connection: Connection, typed: str) -> str:
    """Find a subject by its URI, or by its name in any case."""
    typed = " ".join(sanitised(typed).split())
    found = read_rows(connection, dict[str, str], "SELECT name, uri FROM thesaurus.subject")
    known = {text.casefold(): each for each in found for text in each.values()}
    if subject := known.get(typed.casefold()):
        return subject["uri"]
    nearest = difflib.get_close_matches(typed.casefold(), known, 1)
    offer = "".join(f" Did you mean '{known[each]['name']}'?" for each in nearest)
    raise UnknownTermError(f"There is no subject '{typed}'.{offer} See `thesaurus subjects`.")


def members(
    connection: Connection, subject: str, under: str | None, limit: int | None, offset: int
) -> list[Member]:
    """List a subject's top members or, those of the subject first, the concepts under a term."""
    if limit is not None:
        check_count("limit", limit)
    check_count("offset", offset, least=0)
    asked = {"subject": subject_uri(connection, subject), "limit": limit, "offset": offset}
    if under is None:
        return read_rows(connection, Member, _MEMBERS.format(_AT_TOP), **asked)
    entry = read_entry(driver(connection), under, 0)
    asked |= {"term": entry.preferred, "concept": entry.concept}
    return read_rows(connection, Member, _MEMBERS.format(_BELOW), **asked)


def subject_path(connection: Connection, term: str | Entry, uris: bool) -> list[str]:
    """Find the way from a top member of a term's subject down to its parent there."""
    entry = term if isinstance(term, Entry) else read_entry(driver(connection), term, 0)
    way = read_rows(connection, dict[str, str], _WAY, concept=entry.concept)
    return [each["concept" if uris else "term"] for each in way]
