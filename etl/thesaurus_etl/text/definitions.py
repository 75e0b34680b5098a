"""Reads a headword's synonyms and genus from its definition, in a language with `definitions`."""

import re

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import stop_words

_PHRASE = re.compile(r"[\w' -]*")


class DefinitionReader:
    def __init__(self, code: str) -> None:
        self._language, self._stop_words = language_of(code), stop_words(code)
        wording = self._language.definitions
        assert wording is not None
        self._lead_in = re.compile(f"^(?:{wording.lead_in})", re.IGNORECASE)
        self._copula = re.compile(wording.copula)
        self._term = re.compile(rf"(?:(?:{wording.article}) )?([\w' -]+?)\.?", re.IGNORECASE)
        self._conjunctions = set(wording.conjunctions.split())
        self._participles = set(wording.irregular_participles.split())

    def equivalents(self, definition: str) -> list[str]:
        """Find the parts of a definition that are short enough to be another term.

        >>> DefinitionReader("en").equivalents("Lacking warmth of feeling; aloof, distant.")
        ['aloof', 'distant']
        """
        found = []
        for clause in definition.split(";"):
            pieces = [self._term.fullmatch(piece.strip()) for piece in clause.split(",")]
            if all(piece and piece[1].count(" ") < 3 for piece in pieces):
                found += [piece[1] for piece in pieces if piece]
        return found

    def genus(self, definition: str, is_sentence: bool) -> list[str]:
        """Find the words of the noun phrase that names the headword's hypernym.

        >>> DefinitionReader("en").genus("Any of various small stars having a high density.", False)
        ['small', 'stars']
        """
        if is_sentence:
            definition = "".join(self._copula.split(definition, maxsplit=1)[1:])
        rest = self._lead_in.sub("", definition, count=1)
        phrase = _PHRASE.match(rest)[0]  # type: ignore[index]
        clause_endings = self._language.participle_endings + self._language.adverb_endings
        words: list[str] = []
        for word in phrase.split():
            opens_clause = word.endswith(clause_endings) or word in self._participles
            if word.lower() in self._stop_words or (words and opens_clause):
                # "A large and bright star" has its genus further on.
                return [] if word in self._conjunctions else words
            words.append(word)
        return [] if rest[len(phrase) :].startswith(",") and len(words) < 2 else words
