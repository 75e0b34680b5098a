"""Labels that a search engine takes for other words, having dropped signs, case and endings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, func, select
from Stemmer import Stemmer

from thesaurus.model.spelling import signs
from thesaurus.store import copy, tables
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import lemmas

EVERYDAY = 3e-6  # the share of general text that makes a word an everyday one
EVERYDAY_PAIR = 3e-5  # the same for a stem of two letters, which many abbreviations swell
RIVAL_SHARE = 0.1  # a word is no threat to one that is ten times as common
LONGEST_ACRONYM = 6
SHORTEST_ROOT = 4
# What marks these words' rows in the table `spelling`, whose other rows have no punctuation.
BY_CAPITALS, BY_ENDING = "^", "~"

_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_ALGORITHMS = {"en": "porter", "hbs": "serbian", "nb": "no", "nl": "dutch_porter", "nn": "no"}


def unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def stemmer(language: str) -> Callable[[str], str]:
    """Stems a lower-case word by Snowball, or for English by Porter, if either has the language."""
    try:
        stem = Stemmer(_ALGORITHMS.get(language, language), 0).stemWord
    except KeyError:
        return str
    # Lucene and PostgreSQL keep "MS" apart from "M".
    return lambda word: unaccented(stem(word)) if len(word) > 2 else word


class Lookalikes(NamedTuple):
    """For a word, the everyday words that have its stem but not its meaning."""

    by_capitals: Mapping[str, list[str]]  # AIDS: aids
    by_ending: Mapping[str, list[str]]  # universe: university

    @classmethod
    def read(cls, connection: Connection, build_id: int) -> "Lookalikes":
        found: dict[str, dict[str, list[str]]] = {BY_CAPITALS: {}, BY_ENDING: {}}
        row = tables.spelling.c
        query = select(row.text, row.key).where(row.build_id == build_id)
        for text, others in copy.read(connection, query.where(func.left(row.text, 1).in_(found))):
            found[text[0]][text[1:]] = others.split()
        return cls(found[BY_CAPITALS], found[BY_ENDING])

    def of(self, label: str) -> list[str]:
        endings = self.by_ending
        return self.by_capitals.get(label) or endings.get(label) or endings.get(label.lower(), [])

    def is_misread(self, typed: str, label: str, is_shouted: bool) -> bool:
        """Whether what was typed differs from the label in a sign, or in capitals that matter.

        A query that is all in capitals is shouted: there "CARS" may be "cars". The twin of this
        is in store/sql/6_search.sql.
        """
        bare = typed.replace(".", "").strip('(),;:?!"')
        return (
            signs(typed) != signs(label)
            or (label in self.by_capitals and label not in bare)
            or (not is_shouted and bare in self.by_capitals and bare not in label.replace(".", ""))
        )


def lookalike_rows(labels: Collection[str], language: str) -> dict[str, str]:
    """The `Lookalikes` of these labels, and of the everyday words, which an editor may yet add."""
    words = {label for label in labels if label.isalpha() and len(label) > 1}
    everyday = _Everyday(language, words)
    short = (word.upper() for word in everyday.shares if len(word) <= LONGEST_ACRONYM)
    capitals = {word for word in (*words, *short) if word[1:] != word[1:].lower()}
    plain = (words - capitals) | set(everyday.shares)
    longer = [label for label in labels if len(label) > LONGEST_ACRONYM]
    if 2 * sum(map(str.isupper, longer)) > len(longer):  # a vocabulary set in capitals
        plain, capitals = plain | words, set()
    rows = {BY_CAPITALS + word: everyday.namesakes(word.lower()) for word in capitals}
    rows |= {BY_ENDING + word: everyday.rivals(word.lower()) for word in plain}
    return {text: " ".join(others) for text, others in sorted(rows.items()) if others}


class _Everyday:
    """A language's common words, less its names and acronyms."""

    def __init__(self, language: str, labels: Iterable[str]) -> None:
        import wordfreq  # slow to import

        self._lemmas, self._stem = lemmas(language), stemmer(language)
        self._language = language_of(language)
        self._suffixes = [re.compile(f"{s}$") for s in self._language.deriving_suffixes.split()]
        code = {"hbs": "sh", "tl": "fil"}.get(language, language)
        self._general: Mapping[str, float] = (
            wordfreq.get_frequency_dict(code)
            if code in wordfreq.available_languages()
            else dict.fromkeys(map(str.lower, labels), EVERYDAY_PAIR)  # the dictionary decides
        )
        self.shares = {
            word: share
            for word, share in self._general.items()
            if share >= EVERYDAY
            and (share >= EVERYDAY_PAIR or len(self._stem(word)) > 2)
            and len(word) > 1
            and word.isalpha()
            and self._lemma(word)
        }
        self._by_stem = defaultdict[str, list[str]](list)
        for word in sorted(self.shares, key=lambda word: (-self.shares[word], word)):
            self._by_stem[self._stem(word)].append(word)

    def namesakes(self, word: str) -> list[str]:
        """The word itself if it is an everyday one, and otherwise those that have its stem."""
        return [word] if word in self.shares else self._by_stem.get(self._stem(word), [])

    def rivals(self, word: str) -> list[str]:
        """The words of other families that have this one's stem, and are not much rarer."""
        stem = self._stem(word)
        others = [other for other in self._by_stem.get(stem, ()) if other != word]
        unrelated = [other for other in others if not self._are_kin(word, other, stem)]
        own = self._general.get(word, 0) + sum(self.shares[w] for w in {*others} - {*unrelated})
        return [other for other in unrelated if self.shares[other] >= RIVAL_SHARE * own]

    def _are_kin(self, word: str, other: str, stem: str) -> bool:
        """Forms of one word, words that agree well past the stem, or regular derivatives."""
        ours, theirs = self._readings(word), self._readings(other)
        if ours & theirs or word[: len(stem) + 2] == other[: len(stem) + 2]:
            return True
        return any(
            self._roots(derived) & (self._roots(bases) | bases | {b.rstrip("aeioy") for b in bases})
            for derived, bases in ((ours, theirs), (theirs, ours))
        )

    def _roots(self, words: set[str]) -> set[str]:
        """What each is left with, less a suffix of derivation."""
        found = (suffix.search(word, SHORTEST_ROOT) for word in words for suffix in self._suffixes)
        return {match.string[: match.start()] for match in found if match}

    def _readings(self, word: str) -> set[str]:
        """The word and the lemmas that it may be a form of."""
        found = {self._lemmas.get(each, each).lower() for each in (word, word.capitalize())}
        found |= {self._lemmas.get(each, each) for each in found}
        return {each.casefold() for each in (word, *found)}

    def _lemma(self, word: str) -> str | None:
        """None for what the dictionary has only as a name or an acronym."""
        lemma = self._lemmas.get(word)
        # German nouns have a capital, but so has "Nato", which is listed as "NATO" too.
        if self._language.capitalises_nouns and word.upper() not in self._lemmas:
            lemma = lemma or self._lemmas.get(word.capitalize())
        return lemma.lower() if lemma and not lemma.isupper() else None
