"""What language models have said of a pair of terms."""

from dataclasses import dataclass

from sqlalchemy import Connection, text

from thesaurus.query.entries import sanitised

# A model is asked about one label of each concept.
_LABELS = """(
    SELECT label FROM thesaurus_store.term
    WHERE concept IN (SELECT concept FROM thesaurus_store.term WHERE label = :{0})
    UNION SELECT :{0}
)"""
_ONE_WAY = f"term IN {_LABELS.format('{0}')} AND related IN {_LABELS.format('{1}')}"
_QUERY = text(f"""
    SELECT DISTINCT ON (model, term, related) model, term, related, type, is_term FROM (
        SELECT * FROM thesaurus_store.verdict WHERE {_ONE_WAY.format("term", "other")}
        UNION SELECT * FROM thesaurus_store.verdict WHERE {_ONE_WAY.format("other", "term")}
    ) AS either
    WHERE term IN (:term, :other) OR related IN (:term, :other)
    ORDER BY model, term, related, answered_at DESC
""")
_SAYINGS = {
    "synonym": "means the same as",
    "broader": "is broader than",
    "perhaps broader": "may be broader than",
    "narrower": "is narrower than",
    "related": "is at most related to",
    "unrelated": "has nothing to do with",
}


@dataclass(frozen=True)
class ModelVerdict:
    model: str
    term: str  # that it was asked about
    related: str
    type: str  # what `related` is to `term`: as in the view `verdict`
    is_term: bool  # whether it takes `term` for a term
    text: str  # all that, in words


def verdicts(connection: Connection, term: str, other: str) -> list[ModelVerdict]:
    rows = connection.execute(_QUERY, {"term": sanitised(term), "other": sanitised(other)})
    return [ModelVerdict(**row._asdict(), text=_in_words(*row)) for row in rows]


def _in_words(model: str, term: str, related: str, type: str, is_term: bool) -> str:
    doubt = "" if is_term else f", and that “{term}” is no term"
    return f"{model} says that “{related}” {_SAYINGS[type]} “{term}”{doubt}."
