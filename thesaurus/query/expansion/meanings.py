"""The concepts that each term may stand for, with their shares of its uses and their synonyms."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, select

from thesaurus.query.search.shared_words import SharedWords
from thesaurus.store import copy, tables
from thesaurus_etl.text.normaliser import unqualified

NEAREST = 5


class Meaning(NamedTuple):
    concept: str
    share: float  # of the term's uses; 0 if they were not counted
    synonyms: list[int]
    nearest: list[int]  # the terms that tell it from the others


class Meanings:
    def __init__(
        self,
        connection: Connection,
        rows: Mapping[str, int],
        uses: Mapping[int, Mapping[str, int]],
        shared: SharedWords,
    ) -> None:
        """`rows` has each label's term, and `uses` each published term's frequency by concept."""
        self._rows, self._uses, self._shared = rows, uses, shared
        self._by_term = defaultdict[int, dict[str, Meaning]](dict)
        row = tables.relation.c
        ambiguous = [label for label, term in rows.items() if len(uses.get(term, ())) > 1]
        links = select(*row["term", "term_concept", "related", "related_concept", "type"])
        is_synonym = row.type == "synonym"
        for wanted in (is_synonym, ~is_synonym & copy.among(row.term, ambiguous)):
            for link in copy.read(connection, links.where(wanted).order_by(row.rank)):
                self._add(*link)

    def of(self, term: int) -> list[Meaning]:
        """List a term's meanings. One that has a single concept and no synonym has none."""
        return [*self._by_term.get(term, {}).values()]

    def share(self, term: int, concept: str) -> float:
        """Find what share of a term's uses are of one concept."""
        uses = self._uses[term]
        return uses[concept] / total if (total := sum(uses.values())) else 1 / len(uses)

    def is_searchable(self, label: str, concept: str | None) -> bool:
        """Tell whether a label may be added. A qualified one may if nothing else has its word."""
        if (word := unqualified(label)) == label:
            return True
        return self._rows.get(word) not in self._uses and self._shared.use(label, concept).is_added

    def _add(self, label: str, concept: str, related: str, its_concept: str, type: str) -> None:
        term, other = self._rows[label], self._rows[related]
        # A synonym in another concept is a meaning too.
        meant = its_concept if type == "synonym" else concept
        share = self.share(term, meant) if meant == concept else 0
        meaning = self._by_term[term].setdefault(meant, Meaning(meant, share, [], []))
        if unqualified(related) != unqualified(label):
            if type == "synonym" and self.is_searchable(related, its_concept):
                meaning.synonyms.append(other)
            if len(meaning.nearest) < NEAREST:
                meaning.nearest.append(self._rows.get(unqualified(related), other))
