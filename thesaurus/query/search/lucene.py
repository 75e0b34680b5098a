"""What Lucene's stock analyser for a language makes of a text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

import regex

from thesaurus.terms.lookalikes import stemmer, unaccented

STOP_LISTS = Path(__file__).with_name("stopwords")

# Unicode's word boundaries (UAX 29): "U.S.A", "1987A" and "don't" are words, "x-ray" is two.
_LETTER = r"[\p{WB=ALetter}\p{WB=Hebrew_Letter}]"
_DIGIT = r"\p{WB=Numeric}"
_MARKS = r"[\p{WB=Extend}\p{WB=Format}\p{WB=ZWJ}]*+"
_WORD = regex.compile(
    rf"""(?x)
      (?: {_LETTER}++ {_MARKS} (?: [\p{{WB=MidLetter}}\p{{WB=MidNumLet}}'] {_MARKS} (?={_LETTER}) )?
        | {_DIGIT}++ {_MARKS} (?: [\p{{WB=MidNum}}\p{{WB=MidNumLet}}'] {_MARKS} (?={_DIGIT}) )?
        | \p{{WB=ExtendNumLet}} {_MARKS}
      )+
    | \p{{L}} {_MARKS}
    """
)
_PLAIN = re.compile("[a-z0-9 ]*")
_LETTER_OR_DIGIT = regex.compile(r"[[\p{L}\p{Nd}]--\p{Lm}]", regex.V1)

# What is cut from a word before the stop list is consulted: articles, possessives and suffixes.
_CLITICS = {
    "ca": r"^[dlmnst]['’]",
    "en": r"['’＇]s$",
    "fr": r"^(?:[cdjlmnst]|(?:jus|quoi|lors|puis)?qu)['’]",
    "ga": r"^[bdm]['’]",
    "it": r"^(?:[cdlmstv]|un|gl|(?:a|da|de|ne|su)(?:ll|gl)|coll|pell)['’]",
    "tr": r"['’].*",
}
# The letters that an analyser takes for others, and those that it drops, before that too.
_NORMALISED: dict[str, Mapping[int, int | None]] = {
    "el": str.maketrans("άέήίϊΐόύϋΰώς", "αεηιιιουυυωσ"),
    "fa": str.maketrans(
        "\u0622\u0623\u0625\u0649\u06cc\u06d2\u06d3\u0629\u06c0\u06c1\u06c2\u06a9",
        "\u0627\u0627\u0627\u064a\u064a\u064a\u064a\u0647\u0647\u0647\u0647\u0643",
        "\u0640\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652\u0654",
    ),
    "hi": str.maketrans(
        "ऍऎऑऒॲआईऊॠॡऐऔ\u0901\u0945\u0946\u0949\u094a\u0940\u0942\u0944\u0963\u0948\u094c",
        "एएओओअअइउऋऌएओ\u0902\u0947\u0947\u094b\u094b\u093f\u0941\u0943\u0962\u0947\u094b",
        "\u093c\u094d\u200c\u200d",
    ),
    "uk": str.maketrans("’ʼ‘`´ґ", "'''''г", "\u0301\xad"),
}
_IRISH_HYPHENATIONS = {"h", "n", "t"}  # as in "t-uisce"; they have a stop filter of their own
# Lucene stems these languages more lightly than Snowball does. This is about what it removes.
_LIGHT_ENDINGS = {
    "de": r"(?<=...)(?:ern|e[mnrs]|e|(?<=[bdfghklmnt])s)$",
    "es": r"(?<=....)(?:[aeo]s?)$|(?<=...)[aeo]s$",
    "fr": r"(?<=...)(?:(?:iss)?ement|(?:is)?at(?:ion|eur|rice)|ique|euse|(?:er)?ie|e*r?e*)[sx]?$"
    r"|([a-z])(?=\1)",
    "it": r"(?<=....)[hi][ei]$|(?<=.....)[aeio]$",
    "pt": r"(?<=...)[aeo]s?$",
}


def parse_stop_words(text: str) -> set[str]:
    """Read the words of a list in Solr's or Snowball's layout."""
    return set(re.sub(r"[#|].*", "", text).split())


def _light_stemmer(ending: str) -> Callable[[str], str]:
    pattern = re.compile(ending)
    return lambda word: pattern.sub("", unaccented(word))


class Analyser:
    """Imitates the analyser. `stop_words` replaces its stock stop list, if it has one."""

    def __init__(self, language: str, stop_words: Iterable[str] | None = None) -> None:
        self.language = language
        self._clitic = re.compile(_CLITICS.get(language, "$^"))
        if stop_words is None:
            stock = STOP_LISTS / f"{language}.txt"
            stop_words = parse_stop_words(stock.read_text("utf-8")) if stock.exists() else ()
        self._stops = {self._normalised(self._lower(word)) for word in stop_words}
        self._stops |= _IRISH_HYPHENATIONS if language == "ga" else set()
        ending = _LIGHT_ENDINGS.get(language)
        self._stem = cache(_light_stemmer(ending) if ending else stemmer(language))

    def words(self, text: str) -> list[str]:
        """Cut the text into words, as the stop filter sees them."""
        lower = self._lower(text)
        if _PLAIN.fullmatch(lower):  # most are, and need none of the rest
            return lower.split()
        if self.language == "fa":
            lower = lower.replace("\u200c", " ")
        words = (word for word in _WORD.findall(lower) if word.strip("_"))
        return [self._normalised(self._clitic.sub("", word)) for word in words]

    def has_words(self, text: str) -> bool:
        """Tell whether the text has words, and none that the analyser would leave empty."""
        words = self.words(text)
        return bool(words) and all(map(_LETTER_OR_DIGIT.search, words))

    def has_stop_word(self, text: str) -> bool:
        return not self._stops.isdisjoint(self.words(text))

    def form(self, text: str) -> tuple[str, ...]:
        """Stem the text's words. Stop words stay, so "hepatitis A" is not "hepatitis"."""
        return tuple(map(self._stem, self.words(text)))

    def _lower(self, text: str) -> str:
        if self.language == "tr":
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        return text.replace("İ", "i").lower()  # Java's lower case has no combining dot

    def _normalised(self, word: str) -> str:
        if self.language == "hi":
            word = unicodedata.normalize("NFD", word).replace("न\u094d", "\u0902")
        return word.translate(_NORMALISED.get(self.language, {}))
