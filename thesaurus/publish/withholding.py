"""Decides which text must leave the exports and the public views.

That is a blocked term, an unpublished phrase that contains one, and a term that the corpus no
longer has. Any of them may be a person's name.
"""

from functools import cached_property

from sqlalchemy import Connection, select

from thesaurus.curation.assembly import Assembly
from thesaurus.model.blocklist import Phrase
from thesaurus.model.edition import Concept, Edition
from thesaurus.model.spelling import words
from thesaurus.store import copy, tables


class Withholding:
    """What one edition withholds."""

    def __init__(
        self, connection: Connection, build_id: int, assembly: Assembly, edition: Edition
    ) -> None:
        self._connection, self._build_id, self._terms = connection, build_id, edition.terms
        self._base_uris, self.blocklist = assembly.index.concepts.keys(), assembly.decided.blocklist

    def marked(self, concept: Concept) -> Concept:
        """Mark whether a concept is withheld. One that the base vocabulary has never is.

        A deprecated concept loses its quotation too.
        """
        if concept.deprecated and concept.definition_document:
            concept = concept.defined(None)
        is_gone = concept.deprecated and concept.uri not in self._base_uris
        withheld = is_gone and self.is_withheld(concept.label)
        return concept if withheld == concept.withheld else concept._replace(withheld=withheld)

    def is_withheld(self, text: str) -> bool:
        """Tell whether a label that was once published may no longer be shown."""
        if text in self._published:
            return False
        return self.blocklist.occurs_in(text) or not (
            text in self._lexicon or tuple(words(text)) in self._occurring
        )

    def evidence(self) -> set[str]:
        """List the labels and words that the views of scores, contexts and hits must leave out."""
        hit = tables.hit_count.c
        # An engine is asked about our terms, whereas an imported file has the user's own.
        is_asked = hit.provider.not_in(select(tables.source.c.name))
        singles = select(hit.term, is_asked).where(hit.term != "", hit.other == "")
        withheld = {
            headword
            for headword, was_asked in self._connection.execute(singles).all()
            if (self.is_withheld if was_asked else self.blocklist.occurs_in)(headword)
        }
        if blocked := self.blocklist.terms:
            withheld |= blocked | {text.lower() for text in blocked}
            withheld |= {*filter(self.blocklist.occurs_in, self._lexicon)}
        return (withheld | self._gone) - self._published

    @cached_property
    def _published(self) -> set[str]:
        return {text for term in self._terms for text in (term.label, term.key)}

    @cached_property
    def _lexicon(self) -> set[str]:
        """The vocabulary and the corpus's other words. It is empty once the stages are pruned."""
        term = tables.lexicon_term.c
        labels = select(term.label).where(copy.among(term.stage_id, self._stage_ids))
        return {label for (label,) in copy.read(self._connection, labels)} - self._gone

    @cached_property
    def _gone(self) -> set[str]:
        """What the stages still name, though an update found that the corpus no longer has it."""
        stage = tables.stage.c
        is_patch = stage.id.in_(self._stage_ids) & stage.base_id.is_not(None)
        gone = select(stage.details["gone"]).where(is_patch, stage.kind == "lexicon")
        return set(self._connection.scalar(gone) or ())

    @cached_property
    def _stage_ids(self) -> list[int]:
        build = tables.build.c
        return self._connection.scalar(select(build.stages).where(build.id == self._build_id)) or []

    @cached_property
    def _occurring(self) -> set[Phrase]:
        labels = self._lexicon.union(term.label for term in self._terms)
        return {tuple(words(label)) for label in labels}
