"""The methods of `Thesaurus` that find terms, walk the hierarchy and list what needs review."""

from collections.abc import Sequence

from thesaurus.api.connected import Connected
from thesaurus.query import browsing, queues, strengths
from thesaurus.query.entries import Entry


class Browsing(Connected):
    def review_relations(
        self, types: str | Sequence[str] = (), limit: int = 50
    ) -> list[queues.Proposal]:
        """List undecided relations of the types synonym and broader, or of those named.

        Those between frequent terms that have modest scores come first. With a base vocabulary,
        these are its proposed labels and links, the best first.
        """
        with self._snapshot() as connection:
            return queues.relation_queue(connection, types, limit)

    def review_terms(self, limit: int = 50) -> list[queues.ProposedTerm]:
        """List undecided terms, commonest first, or a base vocabulary's likeliest new concepts."""
        with self._snapshot() as connection:
            return queues.term_queue(connection, limit)

    def suggest(self, typed: str = "", limit: int = 10) -> list[browsing.Suggestion]:
        """Complete the start of a term, in any spelling. With nothing typed, list the commonest."""
        with self._snapshot() as connection:
            return browsing.suggestions(connection, typed, limit)

    def tree(
        self, term: str | None = None, limit: int = 50, offset: int = 0
    ) -> list[browsing.Branch]:
        """List the concepts directly below a term, or the top concepts, broadest first."""
        with self._snapshot() as connection:
            return browsing.branches(connection, term, limit, offset)

    def path(self, term: str | Entry) -> list[str]:
        """List the concepts from the top down to the parent of a term, or of an entry."""
        with self._snapshot() as connection:
            return browsing.path(connection, term)

    def graph(self, term: str, limit: int = 16) -> list[browsing.Link]:
        """List every relation among a term and its `limit` nearest neighbours."""
        with self._snapshot() as connection:
            return browsing.neighbourhood(connection, term, limit)

    def evidence(self, term: str, other: str) -> list[strengths.MeasureScore]:
        """List each measure's stored score of a pair: none if the build did not score the pair."""
        with self._snapshot() as connection:
            return strengths.stored_scores(connection, term, other)
