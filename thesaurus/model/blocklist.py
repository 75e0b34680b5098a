"""Finds blocked terms within a text."""

from collections.abc import Iterable, Mapping

from thesaurus.model.decision import Decision
from thesaurus.model.spelling import words

Phrase = tuple[str, ...]


class Blocklist:
    """The blocked terms, which it knows in any spelling."""

    def __init__(self, terms: Iterable[str], spellings: Mapping[str, str]) -> None:
        self.terms, self._spellings = set(terms), spellings
        self._phrases = {phrase for term in self.terms if (phrase := self._folded(term))}
        self._lengths = {*map(len, self._phrases)}

    @classmethod
    def of(cls, decisions: Iterable[Decision], spellings: Mapping[str, str]) -> "Blocklist":
        """List what these decisions block. To block one sense of a word is not to hide the word."""
        blocks = (each for each in decisions if each.action == "block" and not each.term_sense)
        return cls((text for each in blocks for text in (each.term, each.term_key)), spellings)

    def _folded(self, text: str) -> Phrase:
        return tuple(self._spellings.get(word, word) for word in words(text))

    def occurs_in(self, text: str) -> bool:
        found = self._folded(text) if self._phrases else ()
        runs = (found[at : at + length] for length in self._lengths for at in range(len(found)))
        return not self._phrases.isdisjoint(runs)
