"""Completes terms, and reads the published hierarchy and a term's neighbourhood."""

import re
from dataclasses import dataclass

from sqlalchemy import Connection

from thesaurus.model.spelling import words
from thesaurus.query.entries import Entry, nearest_spellings, read_entry, sanitised
from thesaurus.store.database import driver
from thesaurus.store.queries import check_count, read_rows
from thesaurus_etl.text.languages import language_of


@dataclass(frozen=True)
class Suggestion:
    term: str
    preferred: str
    frequency: int


@dataclass(frozen=True)
class Branch:
    term: str
    narrower: int  # how many concepts are directly below
    concept: str


@dataclass(frozen=True)
class Link:
    term: str
    related: str
    type: str
    score: float
    related_concept: str


# Lookups have no spaces or inflections. They narrow the search for the costlier test of labels.
_SUGGESTIONS = """
    WITH found AS (
        SELECT label, 0 AS fit FROM thesaurus_store.term
        WHERE label = (SELECT coalesce(thesaurus.find(%(typed)s), thesaurus.find(%(singular)s)))
        UNION ALL (
            SELECT label, 1 FROM thesaurus_store.term
            WHERE lookup >= %(start)s AND lookup < %(start)s || chr(1114111)
            ORDER BY frequency DESC, label LIMIT %(limit)s
        ) UNION ALL (
            SELECT label, 1 FROM thesaurus_store.term WHERE length(%(start)s) > 2 AND lookup IN (
                SELECT key FROM thesaurus_store.spelling
                WHERE build_id = (SELECT id FROM thesaurus_store.build WHERE published)
                    AND text >= %(start)s AND text < %(start)s || chr(1114111)
            )
            ORDER BY frequency DESC, label LIMIT %(limit)s
        ) UNION ALL (
            SELECT label, 2 FROM (
                SELECT label FROM thesaurus_store.term
                WHERE length(%(start)s) > 2 AND strpos(lookup, %(stem)s) > 0
                ORDER BY frequency DESC, label OFFSET 0
            ) AS likely
            WHERE strpos(' ' || array_to_string(thesaurus_store.words(label), ' '), %(words)s) > 0
            LIMIT %(limit)s
        ) UNION ALL (
            SELECT term.label, 3
            FROM thesaurus_store.translation AS other JOIN thesaurus_store.term USING (concept)
            WHERE length(%(start)s) > 2 AND term.preferred
                AND other.lookup >= %(start)s AND other.lookup < %(start)s || chr(1114111)
            ORDER BY other.lookup, concept LIMIT %(limit)s
        )
    )
    SELECT coalesce(sense, term) AS term, concept.label AS preferred, frequency
    FROM found JOIN thesaurus.term ON term = found.label JOIN thesaurus.concept ON uri = concept
    GROUP BY 1, 2, 3, uri ORDER BY min(fit), frequency DESC, 1 LIMIT %(limit)s
"""
_TOP = """
    SELECT term, concept, coalesce(narrower, 0) AS narrower
    FROM thesaurus.term AS top LEFT JOIN (
        SELECT term, term_concept AS concept, count(*) AS narrower FROM thesaurus.relation
        WHERE type = 'narrower' GROUP BY term, term_concept
    ) AS below USING (term, concept)
    WHERE preferred AND (narrower > 0 OR %(childless)s) AND NOT EXISTS (
        SELECT FROM thesaurus.relation
        WHERE term = top.term AND term_concept = top.concept AND type = 'broader'
    )
    ORDER BY narrower DESC, frequency DESC, term, concept LIMIT %(limit)s OFFSET %(offset)s
"""
_BELOW = """
    SELECT related AS term, related_concept AS concept, (
        SELECT count(*) FROM thesaurus.relation
        WHERE term = child.related AND term_concept = child.related_concept AND type = 'narrower'
    ) AS narrower
    FROM thesaurus.relation AS child
    JOIN thesaurus.term AS own ON (own.term, own.concept) = (related, related_concept)
    WHERE child.term = %(term)s AND term_concept = %(concept)s AND type = 'narrower'
    ORDER BY is_instance IS TRUE, lower(related), related LIMIT %(limit)s OFFSET %(offset)s
"""
_PATH = """
    WITH RECURSIVE path (term, concept, steps) AS (
        SELECT %(term)s::text, %(concept)s::text COLLATE "C", interval '0'
        UNION
        SELECT related, related_concept, steps + thesaurus_store.step() FROM path, LATERAL (
            SELECT related, related_concept FROM thesaurus.relation
            WHERE term = path.term AND term_concept = path.concept AND type = 'broader'
            ORDER BY rank LIMIT 1
        ) AS parent
        WHERE related_concept <> %(concept)s
    )
    SELECT term, concept FROM path WHERE concept <> %(concept)s
    ORDER BY date_part('day', steps) DESC
"""
_AMONG = """
    WITH member AS (
        SELECT %(term)s::text AS term, %(concept)s::text COLLATE "C" AS concept UNION (
            SELECT related, related_concept FROM thesaurus.relation
            WHERE term = %(term)s AND term_concept = %(concept)s ORDER BY rank LIMIT %(limit)s
        )
    )
    SELECT link.term, related, type, score, related_concept FROM member
    JOIN thesaurus.relation AS link ON (link.term, term_concept) = (member.term, concept)
    WHERE (related, related_concept) IN (TABLE member)
    ORDER BY link.term, term_concept, rank
"""


def suggestions(connection: Connection, typed: str, limit: int, language: str) -> list[Suggestion]:
    """Find the term itself, then terms that may start so, then those with a later word that does.

    Last come the base concepts that have a label in another language that starts so. If there are
    none of any of these, the text is taken to be misspelt.
    """
    check_count("limit", limit)
    typed = sanitised(typed).strip()
    folded = words(typed) or [typed]
    longest = max(folded, key=len)
    start, stem = "".join(folded), longest[: max(3, len(longest) - 3)]
    forms = {"typed": typed, "start": start, "stem": stem, "words": " " + " ".join(folded)}
    is_plural = re.fullmatch(language_of(language).acronym_plural, typed)
    forms["singular"] = typed[:-1] if is_plural else typed
    found = read_rows(connection, Suggestion, _SUGGESTIONS, limit=limit, **forms)
    nearest = nearest_spellings(driver(connection), typed)[:limit] if typed and not found else ()
    return found + [each for term in nearest for each in suggestions(connection, term, 1, language)]


def branches(
    connection: Connection, term: str | None, limit: int, offset: int, childless: bool
) -> list[Branch]:
    """Find the concepts directly below a term or, without one, the top concepts."""
    check_count("limit", limit)
    check_count("offset", offset, least=0)
    page = {"limit": limit, "offset": offset}
    if not term:
        return read_rows(connection, Branch, _TOP, childless=bool(childless), **page)
    entry = read_entry(driver(connection), term, 0)
    return read_rows(
        connection, Branch, _BELOW, term=entry.preferred, concept=entry.concept, **page
    )


def path(connection: Connection, term: str | Entry, uris: bool) -> list[str]:
    """Find the way from a top concept down to a term's parent, by the best parent at each step."""
    entry = term if isinstance(term, Entry) else read_entry(driver(connection), term, 0)
    way = read_rows(connection, dict[str, str], _PATH, term=entry.term, concept=entry.concept)
    return [each["concept" if uris else "term"] for each in way]


def neighbourhood(connection: Connection, term: str, limit: int) -> list[Link]:
    """Find every relation among a term and its `limit` nearest neighbours."""
    check_count("limit", limit)
    entry = read_entry(driver(connection), term, 0)
    return read_rows(connection, Link, _AMONG, limit=limit, term=entry.term, concept=entry.concept)
