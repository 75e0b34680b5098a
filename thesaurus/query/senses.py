"""Reads the published senses of a word, for what works on words: measures and sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from thesaurus.query.entries import sanitised
from thesaurus.store.database import driver

NEAREST = 5


class Sense(NamedTuple):
    name: str  # the text that names it alone
    word: str
    contexts: list[str]
    nearest: list[str]  # its first few related terms and synonyms, as the corpus writes them
    is_named: bool  # by the text that was asked about


# An editor's own qualifier makes a sense too, though it has no contexts.
_SENSES = """
    WITH found AS MATERIALIZED (SELECT * FROM thesaurus.matches(%(text)s)), named AS (
        SELECT * FROM thesaurus_store.term WHERE label = (SELECT min(term) FROM found) LIMIT 1
    )
    SELECT coalesce(sense, label), word, string_to_array(coalesce(contexts, ''), ' '), ARRAY(
        SELECT thesaurus_store.unqualified(related) FROM thesaurus_store.relation
        WHERE (term, term_concept) = (own.label, own.concept)
            AND thesaurus_store.unqualified(related) <> word
        ORDER BY rank LIMIT %(nearest)s
    ), concept IN (SELECT concept FROM found)
    FROM thesaurus_store.term AS own, thesaurus_store.unqualified(label) AS word
    WHERE lookup = (SELECT lookup FROM named) AND CASE
        WHEN (SELECT sense FROM named) IS NULL
        THEN label = (SELECT label FROM named) AND strpos(key, E'\\n') > 0
        ELSE key = (SELECT split_part(key, E'\\n', 1) FROM named) AND sense IS NOT NULL
    END
    ORDER BY frequency DESC, 1
"""


def senses_of(connection: Connection, text: str) -> list[Sense]:
    """List the senses of the word that a text names, commonest first. Most words have none."""
    asked = {"text": sanitised(text).strip(), "nearest": NEAREST}
    return [*map(Sense._make, driver(connection).execute(_SENSES, asked))]


def named_senses(connection: Connection, texts: Iterable[str]) -> dict[str, Sense]:
    """Find the sense that each text names by its qualifier, for those that do."""
    qualified = (text for text in dict.fromkeys(texts) if "(" in text)
    found = {text: [s for s in senses_of(connection, text) if s.is_named] for text in qualified}
    return {text: senses[0] for text, senses in found.items() if len(senses) == 1}
