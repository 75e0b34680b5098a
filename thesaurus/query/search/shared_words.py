"""Tells what a search may do with a qualified label, or one that several concepts share."""

from typing import NamedTuple

from sqlalchemy import Connection, text


class Use(NamedTuple):
    is_expanded: bool  # a search for its bare word gains this concept's synonyms
    is_added: bool  # a search for this concept's other labels gains the word


_USES = """
    SELECT label, concept, is_expanded, is_added FROM thesaurus_store.searched_term
    WHERE label = ANY (ARRAY(
        SELECT label FROM thesaurus_store.term
        GROUP BY label HAVING count(*) > 1 OR right(label, 1) = ')'
    ))
"""


class SharedWords:
    def __init__(self, connection: Connection) -> None:
        rows = connection.execute(text(_USES))
        self._uses = {(label, concept): Use(*use) for label, concept, *use in rows}

    def use(self, label: str, concept: str | None) -> Use:
        return self._uses.get((label, concept), Use(True, True))
