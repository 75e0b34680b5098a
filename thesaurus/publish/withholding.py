"""Decides which text must leave the exports and the public views.

That is a blocked term, an unpublished phrase that contains one, and a term that the corpus no
longer has. Any of them may be a person's name.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property

from sqlalchemy import Connection, select

from thesaurus.curation.assembly import Assembly
from thesaurus.model.edition import Concept, Edition
from thesaurus.model.spelling import words
from thesaurus.store import copy, tables

Phrase = tuple[str, ...]


class Blocklist:
    """Finds blocked terms within a text, in any spelling."""

    def __init__(self, terms: Iterable[str], spellings: Mapping[str, str]) -> None:
        self._spellings = spellings
        self._phrases = {phrase for term in terms if (phrase := self._folded(term))}
        self._lengths = {*map(len, self._phrases)}

    def _folded(self, text: str) -> Phrase:
        return tuple(self._spellings.get(word, word) for word in words(text))

    def occurs_in(self, text: str) -> bool:
        found = self._folded(text) if self._phrases else ()
        runs = (found[at : at + length] for length in self._lengths for at in range(len(found)))
        return not self._phrases.isdisjoint(runs)


class Withholding:
    """What one edition withholds."""

    def __init__(
        self, connection: Connection, build_id: int, assembly: Assembly, edition: Edition
    ) -> None:
        self._connection, self._build_id, self._terms = connection, build_id, edition.terms
        self._base_uris, decided = assembly.index.concepts.keys(), assembly.decided
        applied = (each for each in decided.decisions if each not in decided.refused)
        self._blocked = {t for d in applied if d.action == "block" for t in (d.term, d.term_key)}
        self.blocklist = Blocklist(self._blocked, assembly.index.resolver.spellings)

    def marked(self, concept: Concept) -> Concept:
        """Mark whether a concept is withheld. One that the base vocabulary has never is."""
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
        if self._blocked:
            withheld |= self._blocked | {text.lower() for text in self._blocked}
            withheld |= {*filter(self.blocklist.occurs_in, self._lexicon)}
        return withheld - self._published

    @cached_property
    def _published(self) -> set[str]:
        return {text for term in self._terms for text in (term.label, term.key)}

    @cached_property
    def _lexicon(self) -> set[str]:
        """The vocabulary and the corpus's other words. It is empty once the stages are pruned."""
        term, build = tables.lexicon_term.c, tables.build.c
        stages = self._connection.scalar(select(build.stages).where(build.id == self._build_id))
        labels = select(term.label).where(copy.among(term.stage_id, stages or []))
        return {label for (label,) in copy.read(self._connection, labels)}

    @cached_property
    def _occurring(self) -> set[Phrase]:
        labels = self._lexicon.union(term.label for term in self._terms)
        return {tuple(words(label)) for label in labels}
