"""Why two terms are related, or are not: the scores, senses, contexts and sentences."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection, select, text

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import source_places
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.dictionary.senses import USAGES, sense_weights
from thesaurus.measures.registry import published_measure
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.query.entries import Relation
from thesaurus.query.sentences import Example, examples
from thesaurus.store import tables
from thesaurus.store.stages import Stage

SENSES, CONTEXTS = 3, 12
_SETTLED = {"accepted": "An editor decided so.", "imported": "The kept vocabulary has it so."}


@dataclass(frozen=True)
class Sense:
    term: str
    source: str
    weight: float  # 1 for the term's most plausible sense in this corpus
    definition: str


@dataclass(frozen=True)
class Explanation:
    term: str
    other: str
    relation: Relation | None  # as published
    reason: str | None  # for its type
    scores: dict[str, float | None]  # by the published measure, then by each of its members
    senses: list[Sense]
    shared_contexts: list[str]
    examples: list[Example]


def explain(evidence: Evidence, term: str, other: str) -> Explanation:
    terms, left, right = evidence.lexicon.pairs([(term, other)])
    term, other = terms.labels[left[0]], terms.labels[right[0]]
    name = evidence.name(published_measure(evidence.config))
    names = [name, *map(evidence.name, evidence.recipe(name).uses())]
    with evidence.engine.connect() as connection:
        relation = _published(connection, term, other)
        is_typed = relation is not None and relation.type != "related"
        reason = _reason(connection, evidence, terms) if is_typed else None
        stored = _stored_scores(connection, term, other) if relation else {}

    def score(measure: str) -> float:
        # Preparing the measures would be most of the work, and gives what the build stored.
        if name in stored:
            return stored.get(measure, np.nan)
        return float(evidence.measure(measure, terms).score(left, right).item())

    scores = {each: score(each) for each in names if not evidence.recipe(each).lacks(evidence)}
    has_corpus = bool(evidence.sources_of("corpus"))
    return Explanation(
        term,
        other,
        relation,
        _SETTLED.get(relation.status, reason) if relation else reason,
        {each: None if np.isnan(score) else score for each, score in scores.items()},
        _senses(evidence, terms) if evidence.sources_of(*DICTIONARIES) else [],
        _shared_contexts(evidence, terms) if has_corpus else [],
        examples(evidence, terms),
    )


def _published(connection: Connection, term: str, other: str) -> Relation | None:
    query = text("""
        SELECT related, type, rank, score, status FROM thesaurus.relation
        WHERE term = :term AND related = :other ORDER BY term_concept, rank
    """)
    row = connection.execute(query, {"term": term, "other": other}).first()
    return Relation(*row) if row else None


def _stored_scores(connection: Connection, term: str, other: str) -> dict[str, float]:
    query = text("SELECT measure, score::float8 FROM thesaurus.evidence(:term, :other)")
    rows = connection.execute(query, {"term": term, "other": other})
    return {row.measure: row.score for row in rows}


def _reason(connection: Connection, evidence: Evidence, terms: Terms) -> str:
    stage, build = tables.stage, tables.build
    query = select(stage.c.id, stage.c.details).where(stage.c.kind == "reasons", build.c.published)
    if found := connection.execute(query.where(build.c.stages.any_() == stage.c.id)).first():
        claimed = Pairs.of(evidence.stages.sparse(Stage(*found), terms.rows))
        if len(numbers := claimed.scores[np.isin(claimed.right, terms.rows)]):
            return str(found.details["reasons"][int(numbers.min())])
    return "It follows from a link that a synonym of one of them has."


def _senses(evidence: Evidence, terms: Terms) -> list[Sense]:
    found, sources = glossary(evidence, terms), evidence.sources_of(*DICTIONARIES)
    best = Pairs(found.terms, found.places, sense_weights(evidence, terms)).best(SENSES)
    names = [sources[place].name for place in source_places(found.meanings)]
    return [
        Sense(terms.labels[term], names[place], float(weight), found.glosses[place].definition)
        for term, place, weight in zip(*best, strict=True)
    ]


def _shared_contexts(evidence: Evidence, terms: Terms) -> list[str]:
    """Those that are both typical of the two terms and frequent with them."""
    stage = USAGES[0].counts(evidence)
    counts = evidence.stages.sparse(stage, terms.rows).toarray()
    merits = (USAGES[0].weights(evidence, terms).toarray() * np.log(np.maximum(counts, 1))).min(
        axis=0
    )
    best = np.argsort(-merits, kind="stable")[: CONTEXTS + len(terms)]
    keys = [stage.details["features"][feature] for feature in best if merits[feature] > 0]
    others = [key for key in keys if key not in terms.keys]
    return list(evidence.lexicon.terms(others[:CONTEXTS]).labels)
