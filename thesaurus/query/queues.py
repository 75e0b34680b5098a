"""The review queues: the relations and terms that an editor should look at next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Literal, get_args

from sqlalchemy import Connection

from thesaurus.model.decision import TYPE_OF_KIND
from thesaurus.query.reports import has_base_vocabulary, proposals, shared_labels
from thesaurus.store.database import driver
from thesaurus.store.queries import check_count, read_rows
from thesaurus_etl.errors import UserError, suggestion

Type = Literal["synonym", "broader", "related"]
TYPES = get_args(Type)
DEFAULT_TYPES: tuple[Type, ...] = ("synonym", "broader")


@dataclass(frozen=True)
class Proposal:
    term: str
    related: str
    type: str  # as a decision names it, so possibly "expansion"
    score: float
    evidence: str | None = None
    concept: str | None = None  # a URI, if another concept has the same label
    related_concept: str | None = None


@dataclass(frozen=True)
class Parent:
    related: str
    related_concept: str | None


@dataclass(frozen=True)
class ProposedTerm:
    term: str
    frequency: int
    evidence: str | None = None
    parents: list[Parent] = field(default_factory=list)
    probability: float | None = None  # that it is a term of the field


# A concept's synonyms and parents are offered once, under its preferred term. The pool is the
# commonest terms' undecided links, so that the work does not grow with the thesaurus.
_RELATIONS = """
    SELECT pool.term, related, score, type FROM (
        SELECT one.term, one.frequency, link.* FROM thesaurus.term AS one, LATERAL (
            SELECT related, related_concept, score, CASE
                WHEN type = 'synonym' AND term_concept <> related_concept THEN 'expansion' ELSE type
            END AS type
            FROM thesaurus.relation
            WHERE term = one.term AND term_concept = one.concept
                AND status = 'proposed' AND type = ANY (%(types)s)
                AND (type <> 'related' OR rank <= 3)
                AND (one.preferred OR type = 'synonym' AND term_concept <> related_concept)
            OFFSET 0
        ) AS link
        ORDER BY one.frequency DESC, one.term, related LIMIT 2000
    ) AS pool
    JOIN thesaurus.term AS other ON (other.term, other.concept) = (related, related_concept)
    -- A sense's bare word is decided on by its qualified label.
    WHERE NOT EXISTS (SELECT FROM thesaurus.term WHERE term = other.sense AND term <> other.term)
    ORDER BY ln(2.0::float8 + least(pool.frequency, other.frequency))
        * greatest(1 - score, 0.01) DESC, pool.term, related
    LIMIT %(limit)s
"""
_TERMS = """
    SELECT label AS term, frequency, probability FROM thesaurus_store.term
    WHERE NOT EXISTS (SELECT FROM thesaurus_store.listed_term WHERE label = term.label)
        AND label = coalesce(sense, label)
        AND NOT EXISTS (
            SELECT FROM thesaurus_store.decision, unnest(ARRAY[term_key, related_key]) AS decided
            WHERE action <> 'reject' AND decided IN (key, split_part(key, E'\\n', 1))
        )
    ORDER BY ln(2.0::float8 + frequency) * greatest(1 - coalesce(probability, 0.5), 0.01) DESC,
        label
    LIMIT %(limit)s
"""
_FACTS = "SELECT term, frequency, probability FROM thesaurus.term WHERE term = ANY (%s)"


def relation_queue(
    connection: Connection, types: str | Sequence[str], limit: int
) -> list[Proposal]:
    """Rank the undecided relations, by the cost of a mistake and by how likely one is.

    A mistake costs more between frequent terms, and is likelier at a low score. These take
    turns with the proposals, which are not published, so their best come first. With a base
    vocabulary there are only proposals.
    """
    types = [types] if isinstance(types, str) else list(types or DEFAULT_TYPES)
    for name in types:
        if name not in TYPES:
            raise UserError(f"There is no queue of the type '{name}'. {suggestion(name, TYPES)}")
    check_count("limit", limit)
    if has_base_vocabulary(connection):
        return _proposed(connection, types, limit)
    published = read_rows(connection, Proposal, _RELATIONS, types=types, limit=limit)
    turns = zip_longest(_proposed(connection, types, limit), published)
    return [*filter(None, chain.from_iterable(turns))][:limit]


def _proposed(connection: Connection, types: Sequence[str], limit: int) -> list[Proposal]:
    found = [
        each
        for kind, type in TYPE_OF_KIND.items()
        if kind != "concept" and type in types
        for each in proposals(connection, kind, limit)
    ]
    shared = shared_labels(connection) if found else set()
    return [
        Proposal(
            *(each.term, each.related or "", TYPE_OF_KIND[each.kind], each.score, each.evidence),
            each.concept if each.term in shared else None,
            each.related_concept if each.related in shared else None,
        )
        for each in sorted(found, key=lambda each: each.rank)[:limit]
    ]


def term_queue(connection: Connection, limit: int) -> list[ProposedTerm]:
    """List a base vocabulary's likeliest new concepts, or else doubtful and frequent terms."""
    check_count("limit", limit)
    if not has_base_vocabulary(connection):
        return read_rows(connection, ProposedTerm, _TERMS, limit=limit)
    found = proposals(connection, "concept", limit)
    evidence = {each.term: each.evidence for each in found}
    terms = {
        term: ProposedTerm(term, frequency, evidence[term], probability=probability)
        for term, frequency, probability in driver(connection).execute(_FACTS, [[*evidence]])
    }
    shared = shared_labels(connection)
    for each in found:
        if each.related:
            uri = each.related_concept if each.related in shared else None
            terms[each.term].parents.append(Parent(each.related, uri))
    return [terms[term] for term in evidence]
