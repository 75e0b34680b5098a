"""Reads entries of the published thesaurus, through the same SQL interface as users."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from psycopg import Connection

from thesaurus.model.resolver import unknown_term
from thesaurus.store.database import NotBuiltError
from thesaurus_etl.errors import UserError


@dataclass(frozen=True)
class Relation:
    related: str
    type: str
    rank: int
    score: float
    status: str
    instantial: bool = False  # a broader or narrower link between an instance and its class
    concept: str | None = None  # the URI of the related term's, if another has that label too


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
    probability: float | None  # that it is a term of the field
    documents: int | None
    kind: str | None
    is_instance: bool | None
    definition_origin: str | None
    definition_document: str | None  # the name of the one that is quoted
    definition_status: str | None
    sense: str | None  # if a build has split its word, the text that names this sense alone
    subject: str | None  # the name of the one that its concept is in
    # The entries of the namesakes, commonest first
    other_senses: list["Entry"] = field(default_factory=list, kw_only=True)


_HEAD = """
    WITH found AS MATERIALIZED (SELECT * FROM thesaurus.matches(%(spelling)s) WITH ORDINALITY)
    SELECT term, concept, label, definition, frequency, term.status,
        probability, documents, kind, is_instance,
        definition_origin, definition_document, definition_status, sense, (
            SELECT name FROM thesaurus.subject_member AS member
            JOIN thesaurus.subject ON subject.uri = member.subject
            WHERE member.concept = term.concept
        )
    FROM thesaurus.term JOIN thesaurus.concept ON uri = concept
    LEFT JOIN found USING (term, concept)
    WHERE term = ANY (ARRAY(SELECT term FROM found))
    ORDER BY ordinality, frequency DESC, NOT preferred, concept
"""
RELATION_COLUMNS = """
    related, type, rank, score, status, type IN ('broader', 'narrower') AND EXISTS (
        SELECT FROM thesaurus.instance
        WHERE concept IN (term_concept, related_concept)
            AND class_concept IN (term_concept, related_concept)
    ), (
        SELECT related_concept FROM thesaurus.term AS namesake
        WHERE namesake.term = related AND namesake.concept <> related_concept LIMIT 1
    )
"""
_RELATIONS = f"""
    SELECT {RELATION_COLUMNS} FROM thesaurus.relation
    WHERE term = %(term)s AND term_concept = %(concept)s ORDER BY rank LIMIT %(limit)s
"""


def read_entry(session: Connection[Any], spelling: str, limit: int | None) -> Entry:
    """Find a term by any spelling or by its URI, with its best `limit` relations.

    Of several concepts that it names, the commonest comes first, and holds the others.
    """
    spelling = sanitised(spelling).strip()
    if not (heads := session.execute(_HEAD, {"spelling": spelling}).fetchall()):
        raise _unknown(session, spelling)
    entries, concepts = [], dict.fromkeys(head[1] for head in heads)
    for term, concept, preferred, definition, frequency, status, *facts in heads:
        rows = session.execute(_RELATIONS, {"term": term, "concept": concept, "limit": limit})
        relations = [Relation(*row) for row in rows]
        head = term, concept, preferred, definition, frequency, relations, status
        entries.append(Entry(*head, [uri for uri in concepts if uri != concept], *facts))
    first, *others = entries
    return replace(first, other_senses=[each for each in others if each.concept != first.concept])


def sanitised(text: str) -> str:
    """Remove what PostgreSQL's text cannot hold: NUL and lone surrogates."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _unknown(session: Connection[Any], spelling: str) -> UserError:
    if not session.execute("SELECT 1 FROM thesaurus.term LIMIT 1").fetchall():
        return NotBuiltError()
    return unknown_term(spelling, _with_initial(session, spelling))


def nearest_spellings(session: Connection[Any], spelling: str) -> Sequence[str]:
    return unknown_term(spelling, _with_initial(session, spelling)).nearest


def _with_initial(session: Connection[Any], spelling: str) -> list[str]:
    alike = "SELECT term FROM thesaurus.term WHERE lower(left(term, 1)) = lower(%s)"
    return [label for (label,) in session.execute(alike, [spelling[:1]])]
