"""Folds case, Unicode form, hyphenation and inflection, so that one term has one key."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from simplemma.strategies import DefaultDictionaryFactory

from thesaurus_etl.text.tokens import tokens

LONGEST_TERM = 300  # characters; a pair of such terms still fits an index of PostgreSQL's

_ACRONYM_PLURAL = re.compile(r"[A-Z][A-Za-z\d]*[A-Z]s|[A-Za-z]*[SPK]Ne")  # AGNs, SNe
_PLAIN = re.compile(r"[A-Za-z][a-z]{0,59}(?: [A-Za-z][a-z]{0,59})*")
_DOTTED = re.compile(r"(?:\w\.){2,}")
_INNER_MARKS = str.maketrans({"’": "'", "\xad": None, "-": None, "‐": None, "\0": None})
_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")


@cache
def stop_words(language: str) -> frozenset[str]:
    """The language's function words; empty if we have no list for it."""
    listed = files("thesaurus_etl.text") / "stopwords" / f"{language}.txt"
    return frozenset(listed.read_text("utf-8").split()) if listed.is_file() else frozenset()


@cache
def lemmas(language: str) -> Mapping[str, str]:
    """Each dictionary word's lemma. Names, and German nouns, are listed with their capital."""
    packed = DefaultDictionaryFactory().get_dictionary(language)
    return dict(packed) if len(packed) < 500_000 else packed  # quicker, but larger


def unqualified(label: str) -> str:
    """
    >>> unqualified("Earth (planet)")
    'Earth'
    """
    name, bracket, qualifier = label.rpartition(" (")
    return name if bracket and name.strip() and qualifier.endswith(")") else label


@dataclass(frozen=True)
class Normaliser:
    """`exceptions` gives the keys of spellings that a corpus uses in a way of its own."""

    language: str
    exceptions: Mapping[str, str] = field(default_factory=dict)

    def spelling(self, token: str) -> str:
        """A token in one Unicode form, its case kept: 'U.S.' is 'US' and 'AGNs' is 'AGN'."""
        if not token.isascii():
            if self.language == "en":  # English writers drop accents at will
                token = _ACCENTS.sub("", unicodedata.normalize("NFKD", token))
            token = unicodedata.normalize("NFKC", token).replace(" ", "")
        if not token.isalpha() and len(token) > 1:
            token = token.replace(".", "") if _DOTTED.fullmatch(token) else token
            token = token.translate(_INNER_MARKS)
        return token[:-1] if token[-1:] in "se" and _ACRONYM_PLURAL.fullmatch(token) else token

    def lemma(self, word: str) -> str:
        """The dictionary's base form of a lower-case word."""
        known = lemmas(self.language)
        return (known.get(word) or known.get(word.capitalize()) or word).lower()

    def word_key(self, spelling: str) -> str:
        word = spelling.lower()
        if key := self.exceptions.get(spelling) or self.exceptions.get(word):
            return key
        if word in stop_words(self.language):
            return spelling if len(word) == 1 else word  # "A stars" is not "a star"
        if noun := self._german_noun(spelling):
            return noun
        for _ in range(3):  # the dictionary may list a lemma as a form of another word
            if len(word) < 3 or not word.isalpha() or self._is_noun_too(word):
                break
            lemma = self.lemma(word)
            if lemma == word or not lemma.isalpha() or lemma in stop_words(self.language):
                break
            word = lemma
        return word

    def _german_noun(self, spelling: str) -> str | None:
        """'Loch' is a noun, though 'loch' is a form of the verb 'lochen'."""
        if self.language != "de" or not spelling.istitle():
            return None
        noun = lemmas("de").get(spelling, "")
        is_verb_too = self.lemma(spelling.lower()).endswith("n")
        return noun.lower() if noun.istitle() and noun.isalpha() and is_verb_too else None

    def _is_noun_too(self, word: str) -> bool:
        """'Painting', 'lensing' and 'stranger' are terms in their own right."""
        if self.language == "en" and word.endswith("ing"):
            return True
        return word[-1] != "s" and lemmas(self.language).get(word + "s") == word

    def key(self, text: str) -> str:
        """
        >>> Folder("en").key("Gamma-Ray Bursts")
        'gamma ray burst'
        """
        return " ".join(self.word_key(self.spelling(token)) for token in tokens(unqualified(text)))

    def stem(self, key: str) -> str:
        """What a term shares with all its inflections, those with a key of their own included."""
        return " ".join(word if word.isupper() else self.lemma(word) for word in key.split())

    def headword(self, text: str) -> str:
        """The key of a dictionary's entry. It is a lemma already, and no corpus has a say in it."""
        if _PLAIN.fullmatch(text):
            return text.lower()
        return " ".join(self.spelling(token).lower() for token in tokens(text))

    def headwords(self, label: str) -> set[str]:
        """The headwords that a term may be listed under."""
        as_written, key = self.headword(unqualified(label)), self.key(label).lower()
        last_word_folded = as_written.split()[:-1] + key.split()[-1:]
        return {as_written, " ".join(last_word_folded), key}
