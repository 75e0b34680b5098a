"""What an editor should look at next."""

from collections.abc import Sequence
from dataclasses import dataclass

from thesaurus import Thesaurus


@dataclass(frozen=True)
class Proposal:
    term: str
    related: str
    type: str  # as a decision names it, so possibly "expansion"
    score: float


@dataclass(frozen=True)
class ProposedTerm:
    term: str
    frequency: int


# A concept's synonyms and parents are offered once, under its preferred term. The pool is the
# commonest terms' undecided links, so that the work does not grow with the thesaurus.
_RELATIONS = """
    SELECT pool.term, related, score, type FROM (
        SELECT one.term, one.frequency, link.* FROM thesaurus.term AS one, LATERAL (
            SELECT related, related_concept, score, CASE
                WHEN type = 'synonym' AND term_concept <> related_concept THEN 'expansion' ELSE type
            END AS type
            FROM thesaurus.relation
            WHERE term = one.term AND status = 'proposed' AND type = ANY (%(types)s)
                AND (type <> 'related' OR rank <= 3)
                AND (one.preferred OR type = 'synonym' AND term_concept <> related_concept)
            OFFSET 0
        ) AS link
        ORDER BY one.frequency DESC, one.term, related LIMIT 2000
    ) AS pool
    JOIN thesaurus.term AS other ON (other.term, other.concept) = (related, related_concept)
    ORDER BY ln(2.0::float8 + least(pool.frequency, other.frequency))
        * greatest(1 - score, 0.01) DESC, pool.term, related
    LIMIT %(limit)s
"""
_TERMS = """
    SELECT label AS term, frequency FROM thesaurus_store.term
    WHERE NOT EXISTS (SELECT FROM thesaurus_store.listed_term WHERE label = term.label)
        AND NOT EXISTS (
            SELECT FROM thesaurus_store.decision, unnest(ARRAY[term_key, related_key]) AS decided
            WHERE action <> 'reject' AND decided = key
        )
    ORDER BY frequency DESC, label LIMIT %(limit)s
"""


def doubtful_relations(thesaurus: Thesaurus, types: Sequence[str], limit: int) -> list[Proposal]:
    """A mistake costs more between frequent terms, and is likelier at a low score."""
    rows = thesaurus.sql(_RELATIONS, {"types": list(types), "limit": limit})
    return [Proposal(**row) for row in rows]


def proposed_terms(thesaurus: Thesaurus, limit: int) -> list[ProposedTerm]:
    """The commonest of those that no user has listed and no editor has vouched for."""
    return [ProposedTerm(**row) for row in thesaurus.sql(_TERMS, {"limit": limit})]
