"""Why two terms are related, or are not: the scores, senses, contexts and sentences."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection, text

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import source_places
from thesaurus.measures.corpus.distributional import pmi_weights
from thesaurus.measures.corpus.windows import USAGE
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.planned import Planned
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.publish.builds import published_build
from thesaurus.query.entries import RELATION_COLUMNS, Relation
from thesaurus.query.sentences import Example, examples
from thesaurus.store.stages import Stage, stage_of_build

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


def explain(resources: Resources, measure: Planned, term: str, other: str) -> Explanation:
    lexicon, corpus = resources.lexicon, resources.corpus
    terms, left, right = lexicon.typed_pairs([(term, other)])
    term, other = terms.labels[left[0]], terms.labels[right[0]]
    with resources.stages.engine.connect() as connection:
        relation = _published(connection, term, other)
        is_typed = relation is not None and relation.type != "related"
        reason = _reason(connection, terms) if is_typed else None
        stored = _stored_scores(connection, term, other) if relation else {}

    def score(each: Planned) -> float:
        # Preparing the measures would be most of the work, and gives what the build stored.
        if measure.name in stored:
            return stored.get(each.name, np.nan)
        return float(each.prepare(terms).score(left, right).item())

    scores = {each.name: score(each) for each in (measure, *resources.members(measure.recipe))}
    return Explanation(
        term,
        other,
        relation,
        _SETTLED.get(relation.status, reason) if relation else reason,
        {each: None if np.isnan(score) else score for each, score in scores.items()},
        _senses(resources.senses, terms) if resources.dictionaries else [],
        _shared_contexts(USAGE.counts(resources), lexicon, terms) if corpus else [],
        examples(corpus.sources, lexicon, terms),
    )


def _published(connection: Connection, term: str, other: str) -> Relation | None:
    query = text(f"""
        SELECT {RELATION_COLUMNS} FROM thesaurus.relation
        WHERE term = :term AND related = :other ORDER BY term_concept, rank
    """)
    row = connection.execute(query, {"term": term, "other": other}).first()
    return Relation(*row) if row else None


def _stored_scores(connection: Connection, term: str, other: str) -> dict[str, float]:
    query = text("SELECT measure, score::float8 FROM thesaurus.evidence(:term, :other)")
    rows = connection.execute(query, {"term": term, "other": other})
    return {row.measure: row.score for row in rows}


def _reason(connection: Connection, terms: Terms) -> str:
    if stage := stage_of_build(connection, published_build(connection), "reasons"):
        predicted = Pairs.of(stage.matrix.sparse(terms.rows))
        if len(numbers := predicted.scores[np.isin(predicted.right, terms.rows)]):
            return str(stage.details["reasons"][int(numbers.min())])
    return "It follows from a link that a synonym of one of them has."


def _senses(model: SenseModel, terms: Terms) -> list[Sense]:
    found, sources = glossary(model.dictionaries, terms), model.dictionaries.sources.loaded
    best = Pairs(found.terms, found.places, model.weights(terms)).best(SENSES)
    names = [sources[place].name for place in source_places(found.meanings)]
    return [
        Sense(terms.labels[term], names[place], float(weight), found.glosses[place].definition)
        for term, place, weight in zip(*best, strict=True)
    ]


def _shared_contexts(counts: Stage, lexicon: Lexicon, terms: Terms) -> list[str]:
    """List the contexts that are both typical of the two terms and frequent with them."""
    stored, weights = counts.run(), pmi_weights(counts, USAGE.smoothing, terms.rows).toarray()
    frequencies = stored.matrix.sparse(terms.rows).toarray()
    scores = (weights * np.log(np.maximum(frequencies, 1))).min(axis=0)
    best = np.argsort(-scores, kind="stable")[: CONTEXTS + len(terms)]
    keys = [stored.details["features"][feature] for feature in best if scores[feature] > 0]
    return list(lexicon.terms([key for key in keys if key not in terms.keys][:CONTEXTS]).labels)
