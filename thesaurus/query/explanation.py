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
from thesaurus.query.entries import RELATION_COLUMNS, Relation, sanitised
from thesaurus.query.senses import named_senses
from thesaurus.query.sentences import Example, examples
from thesaurus.query.verdicts import ModelVerdict, verdicts
from thesaurus.store.stages import Stage, stage_of_build

SENSES, CONTEXTS = 3, 12
_SETTLED = {"accepted": "An editor decided so.", "imported": "The kept vocabulary has it so."}
_NEAR = "It is among the nearest terms, and no closer relation is sure."
# The concepts that each label names. It is exact by now, and one that is not published names none.
_NAMED = """
    SELECT term, concept, sense, ordinality AS place
    FROM thesaurus.matches(:{0}) WITH ORDINALITY JOIN thesaurus.term USING (term, concept)
    WHERE :{0} IN (term, sense) OR sense IS NOT NULL AND lower(term) = lower(:{0})
"""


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
    verdicts: list[ModelVerdict]  # of language models


def explain(resources: Resources, measure: Planned, term: str, other: str) -> Explanation:
    lexicon, corpus = resources.lexicon, resources.corpus
    with resources.stages.engine.connect() as connection:
        named = named_senses(connection, (term, other))
        one, two = (named[text].word if text in named else text for text in (term, other))
        terms, left, right = lexicon.typed_pairs([(one, two)])
        term, other = (
            named[text].name if text in named else terms.labels[at]
            for text, at in ((term, left[0]), (other, right[0]))
        )
        relation, sense = _published(connection, term, other)
        term = sense or term
        is_typed = relation is not None and relation.type != "related"
        reason = _reason(connection, terms) if is_typed else _NEAR if relation else None
        stored = _stored_scores(connection, term, other) if relation else {}
        said = verdicts(connection, terms.labels[left[0]], terms.labels[right[0]])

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
        examples(corpus.sources, lexicon, [*dict.fromkeys((term, other))]),
        said,
    )


def _published(connection: Connection, term: str, other: str) -> tuple[Relation | None, str | None]:
    """Find a pair's row and, if the first term has several senses, the one whose entry has it."""
    query = text(f"""
        WITH own AS ({_NAMED.format("term")}), other AS ({_NAMED.format("other")})
        SELECT {RELATION_COLUMNS}, own.sense FROM own
        JOIN thesaurus.relation ON (relation.term, term_concept) = (own.term, own.concept)
        JOIN other ON related_concept = other.concept
            AND (related = other.term OR other.sense IS NOT NULL)
        ORDER BY rank, own.place, other.place
    """)
    row = connection.execute(query, {"term": sanitised(term), "other": sanitised(other)}).first()
    return (Relation(*row[:-1]), row[-1]) if row else (None, None)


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
