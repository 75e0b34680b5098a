"""Chooses each concept's definition: an editor's, or else the best that any of its labels has."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from thesaurus.curation.decisions import AppliedDecisions
from thesaurus.curation.term_index import TermIndex
from thesaurus.model.decision import Decision
from thesaurus.model.definition import BEST_FIRST, Definition


class Definitions:
    """Applies the decisions to define. One that cannot be applied joins `decided.refused`."""

    def __init__(
        self,
        index: TermIndex,
        drafted: Sequence[Definition | None],
        decided: AppliedDecisions,
        lost_documents: Collection[bytes],
    ) -> None:
        self._index, self._drafted, self._decided = index, drafted, decided
        self._lost, blocked = lost_documents, set(decided.terms("block"))
        self.accepted: dict[int, Definition] = {}  # by term, oldest first
        for decision, term in decided.defining.items():
            if term in blocked:  # as a conflict, it would show the term
                continue
            definition = self._as_it_stands(decision.defined_as)
            if reason := self._obstacle(decision, term, definition):
                decided.refused[decision] = reason
            else:
                self.accepted[term] = definition

    def chosen(
        self, heads: Sequence[int], trusted: Iterable[int]
    ) -> dict[int, tuple[Definition, str]]:
        """Find each concept's definition and its status, by its preferred term.

        Only the `trusted` terms offer what the draft has for them.
        """
        offers = [
            (BEST_FIRST.index(each.origin), heads[term] != term, term, each)
            for term in trusted
            if (each := self._drafted[term]) and not self._unquotable(each)
        ]
        found = {heads[term]: (each, "proposed") for *_, term, each in sorted(offers)[::-1]}
        return found | {heads[term]: (each, "accepted") for term, each in self.accepted.items()}

    def _as_it_stands(self, definition: Definition) -> Definition:
        """Follow a quotation whose document has been edited, if the draft has found it again."""
        if definition.document in self._lost:
            return self._quotations.get(definition.text, definition)
        return definition

    @cached_property
    def _quotations(self) -> dict[str, Definition]:
        return {each.text: each for each in self._drafted if each and each.document}

    def _obstacle(self, decision: Decision, term: int, definition: Definition) -> str | None:
        index = self._index
        if (head := self._decided.base.head(term)) is not None:
            uri = index.owners[head]
            # A scope note is shown for want of a definition. One may be added, but it must stay.
            names = ["definition"] if definition.text else ["definition", "scopeNote"]
            if index.base.texts(uri, *names):
                return f"the vocabulary defines {index.labels[head]}"
        return index.loss(term, decision.concept) or self._unquotable(definition)

    def _unquotable(self, definition: Definition) -> str | None:
        """Say why a quotation may not be shown, if it may not."""
        if definition.document in self._lost:
            return "the document that it quotes is no longer loaded"
        if definition.document and self._decided.blocklist.occurs_in(definition.text):
            return "the quotation has a blocked term"
        return None
