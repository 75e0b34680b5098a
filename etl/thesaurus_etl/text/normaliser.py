"""Folds case, Unicode form, hyphenation and inflection, so that one term has one key."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from simplemma.strategies import DefaultDictionaryFactory

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.languages.language import Language
from thesaurus_etl.text.strings import word_set
from thesaurus_etl.text.tokens import tokens

LONGEST_TERM = 300  # characters; a pair of such terms still fits an index of PostgreSQL's
MOST_INVERTED_PARTS = 4
REMEMBERED_TOKENS = 100_000

_PLAIN = re.compile(r"[A-Za-z][a-z]{0,59}(?: [A-Za-z][a-z]{0,59})*")
_DOTTED = re.compile(r"(?:\w\.){2,}")
_INNER_MARKS = str.maketrans({"’": "'", "\xad": None, "-": None, "‐": None, "\0": None})
_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")


@cache
def stop_words(language: str) -> frozenset[str]:
    """The language's stop list, which is empty if we have none for it."""
    return word_set(language_of(language).stop_words)


@cache
def lemmas(language: str) -> Mapping[str, str]:
    """Load each dictionary word's lemma. Names, and German nouns, are listed with their capital."""
    packed = DefaultDictionaryFactory().get_dictionary(language)
    return dict(packed) if len(packed) < 500_000 else packed  # quicker, but larger


def unqualified(label: str) -> str:
    """
    >>> unqualified("Earth (planet)")
    'Earth'
    """
    name, bracket, qualifier = label.rpartition(" (")
    return name if bracket and name.strip() and qualifier.endswith(")") else label


def uninverted(text: str, language: str) -> str:
    """Put a label or a key such as "Leukemia, Myeloid, Acute" in the order of running text.

    >>> [uninverted(each, "en") for each in ("Carcinoma, Squamous Cell", "Ear, nose and throat")]
    ['Squamous Cell Carcinoma', 'Ear, nose and throat']
    """
    traits, parts = language_of(language), [part.strip() for part in text.split(", ")]
    is_list = not {"&", *traits.conjunctions.split()}.isdisjoint(parts[-1].lower().split())
    if is_list or traits.head_first is None or len(parts) > MOST_INVERTED_PARTS:
        return text
    return " ".join(reversed(parts))


@dataclass(frozen=True)
class Normaliser:
    """Makes keys of terms. `exceptions` overrides the lemma dictionary for some spellings."""

    language: str
    exceptions: Mapping[str, str] = field(default_factory=dict)

    def spelling(self, token: str) -> str:
        """Normalise a token but for its case and lemma: 'U.S.' is 'US' and 'AGNs' is 'AGN'."""
        if not token.isascii():
            if language_of(self.language).drops_accents:
                token = _ACCENTS.sub("", unicodedata.normalize("NFKD", token))
            token = unicodedata.normalize("NFKC", token).replace(" ", "")
        if not token.isalpha() and len(token) > 1:
            token = token.replace(".", "") if _DOTTED.fullmatch(token) else token
            token = token.translate(_INNER_MARKS)
        if token[-2:-1].isupper() and re.fullmatch(
            language_of(self.language).acronym_plural, token
        ):
            return token[:-1]
        return token

    def lemma(self, word: str) -> str:
        """Look up the base form of a lower-case word."""
        known = lemmas(self.language)
        return (known.get(word) or known.get(word.capitalize()) or word).lower()

    def word_key(self, spelling: str) -> str:
        word, language = spelling.lower(), language_of(self.language)
        if word in word_set(language.invariable_nouns):
            return word
        if key := self.exceptions.get(spelling) or self.exceptions.get(word):
            return key
        if word in stop_words(self.language):
            return spelling if len(word) == 1 else word  # "A stars" is not "a star"
        if language.capitalises_nouns and (noun := self._capitalised_noun(spelling, language)):
            return noun.lower()
        for _ in range(3):  # the dictionary may list a lemma as a form of another word
            if len(word) < 3 or not word.isalpha() or self._is_noun_too(word, language):
                break
            lemma = self.lemma(word)
            if lemma == word or not lemma.isalpha() or lemma in stop_words(self.language):
                break
            word = lemma
        return word

    def token_key(self, token: str) -> str:
        if (key := self._keys.get(token)) is None:
            if len(self._keys) >= REMEMBERED_TOKENS:
                self._keys.clear()
            key = self._keys[token] = self.word_key(self.spelling(token))
        return key

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {}

    def noun_lemma(self, spelling: str) -> str | None:
        """Look up the base form of a noun, in a language that gives nouns a capital."""
        noun = None
        for _ in range(2):
            lemma = lemmas(self.language).get(noun or spelling, "")
            noun = lemma if lemma.istitle() and lemma.isalpha() else noun
        # The dictionary has old spellings too, and "Ausschüsse" from "Ausschuß".
        if noun and noun.endswith("ß") and noun[:-1] + "ss" in lemmas(self.language):
            return noun[:-1] + "ss"
        return noun

    def _capitalised_noun(self, spelling: str, language: Language) -> str | None:
        """Take 'Loch' for a noun, not a form of 'lochen', but 'Deutschen' for an adjective."""
        word, declension = spelling.lower(), language.declension
        ending = word.removeprefix(lemmas(self.language).get(word, word))
        if spelling.islower() or (declension and ending in declension.adjective_endings):
            return None
        return self.noun_lemma(spelling.capitalize())

    def _is_noun_too(self, word: str, language: Language) -> bool:
        """Tell whether an inflected form is a noun in its own right: 'lensing', 'stranger'."""
        if word.endswith(language.gerund_endings):
            return True
        plural = language.regular_plural
        return not word.endswith(plural) and lemmas(self.language).get(word + plural) == word

    def key(self, text: str) -> str:
        """
        >>> Normaliser("en").key("Gamma-Ray Bursts")
        'gamma ray burst'
        """
        return " ".join(map(self.token_key, tokens(unqualified(text))))

    def stem(self, key: str) -> str:
        """Lemmatise the words that a key leaves inflected: 'painting' is 'paint'."""
        return " ".join(word if word.isupper() else self.lemma(word) for word in key.split())

    def headword(self, text: str) -> str:
        """Make the key of a dictionary's entry, which is a lemma already."""
        if _PLAIN.fullmatch(text):
            return text.lower()
        return " ".join(self.spelling(token).lower() for token in tokens(text))

    def headwords(self, label: str) -> set[str]:
        """List the headwords that a dictionary may have a term under."""
        as_written, key = self.headword(unqualified(label)), self.key(label).lower()
        in_order = self.headword(uninverted(unqualified(label), self.language))
        last_word_folded = as_written.split()[:-1] + key.split()[-1:]
        return {as_written, in_order, " ".join(last_word_folded), key}
