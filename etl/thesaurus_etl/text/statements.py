"""Reads a sentence that may be a definition: what it names, and what it says of that."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from thesaurus_etl.text.languages.defining import NO_WORDING, WORDINGS
from thesaurus_etl.text.normaliser import stop_words
from thesaurus_etl.text.signatures import KINDS

FEWEST_WORDS, MOST_CHARACTERS = 3, 450
NAME_WORDS = 7  # at most, with the article
OPENING_WORDS = 5  # of a meaning, which have its genus
_NUMBER = re.compile(r"(?:(?:\(?(?:\d{1,3}[a-z]?|[a-z]{1,2})\)|\d{1,3}(?:\.\d+)*\.?|[-–—•*·]) )*")
_QUOTES = "\"'‘’“”„«» "
_ASIDE = re.compile(r" ?\(([^()]*)\)")
_ACRONYM = re.compile(r" \(([A-Z][A-Z\d-]+s?)\)$")
_MARKUP = re.compile(r"^#|[\\${}|`→\0]|</?\w+>|\*\w|\^\[|\[\d|==| = |https?:")
# What an extraction leaves of a formula or a quotation.
_DEBRIS = re.compile(r"\([ ,;)]| [,.)](?: |$)|\.\.\.|…|[;.]’$")
_ITSELF = re.compile(rf"\b[Tt]his (?:{KINDS})\b")  # under a headword, this needs no other text
_CLAUSE = re.compile("[,:;]")
_SEPARATOR = re.compile(": | [-–—]+ |—")


class Shape(IntEnum):
    HEADWORD = 0  # on a line of its own, above its meaning
    LEAD_IN = 1  # "Term: meaning"
    MEANS = 2
    COPULA = 3
    CALLED = 4


class Statement(NamedTuple):
    shape: Shape
    names: str  # as written, with any article, quotation marks and other names
    meaning: str


class StatementReader:
    """In a language with no wording, it reads only what punctuation shows."""

    def __init__(self, language: str) -> None:
        self.wording = wording = WORDINGS.get(language, NO_WORDING)
        self._stop_words = stop_words(language)
        article = _either(wording.indefinite, wording.definite)
        capital_article = f"(?=(?-i:[A-Z][a-z]* ))(?={article} )"
        self._links = [
            (Shape.MEANS, _compiled(f" {_either(wording.means)} ")),
            (Shape.CALLED, _compiled(f" {_either(wording.called)} ")),
            (Shape.COPULA, _compiled(f" {_either(wording.copula)} ")),
            (Shape.LEAD_IN, _compiled(f"{_SEPARATOR.pattern}|(?<=»), | {capital_article}")),
        ]
        self._opening = _compiled(f"^{_either(wording.opening)} ")
        self._article = _compiled(rf"^(?:{_either(wording.the_term)} |{article}(?: |(?<=['’])))")
        words = sorted(self._stop_words)
        self.articles = " ".join(word for word in words if self._article.match(f"{word} "))
        other_name = _compiled(_either(wording.other_name))
        self.conjunctions = " ".join(word for word in words if other_name.fullmatch(f" {word} "))

    def statements(self, sentence: str) -> Iterator[Statement]:
        """Yield the ways to read a sentence as a definition, the most explicit first."""
        sentence = self._opening.sub("", sentence)
        if found := _compiled(_either(self.wording.inverted)).fullmatch(sentence):
            yield Statement(Shape.MEANS, found["names"], found["meaning"].strip())
        for shape, link in self._links:
            if found := link.search(sentence):
                before, after = sentence[: found.start()].rstrip(", "), sentence[found.end() :]
                if shape == Shape.CALLED:
                    yield Statement(shape, after.rstrip("."), before)
                elif shape == Shape.LEAD_IN:
                    if not _SEPARATOR.search(after):  # as in an aside, or lines run together
                        yield Statement(shape, before, after)
                elif shape == Shape.MEANS or self._is_noun_phrase(after):
                    yield Statement(shape, before, after)

    def _is_noun_phrase(self, text: str) -> bool:
        """Tell "small stars that…" from "found in…"."""
        words = text.split(maxsplit=NAME_WORDS)[:NAME_WORDS]
        content = len([*takewhile(lambda word: word not in self._stop_words, words)])
        has_noun = content and _words(self.wording.bare_noun).search(" ".join(words[: content + 1]))
        return bool(has_noun or self._article.match(text))

    def names(self, written: str) -> list[str]:
        """
        >>> StatementReader("en").names("A ‘heart attack’, or myocardial infarction (MI)")
        ['heart attack', 'myocardial infarction', 'MI']
        """
        names = _compiled(_either(self.wording.other_name)).split(_ASIDE.sub("", written))
        names += _ACRONYM.findall(written)  # other brackets only qualify it: "Client (process)"
        if any(name.count(" ") >= NAME_WORDS or _CLAUSE.search(name) for name in names):
            return []
        return [self._article.sub("", name).strip(_QUOTES) for name in names]

    def is_quotable(self, sentence: str, statement: Statement) -> bool:
        """Tell whether a sentence is whole and clean, and can be understood by itself."""
        alone = (
            _ITSELF.sub("the entry", sentence) if statement.shape == Shape.HEADWORD else sentence
        )
        return (
            len(statement.meaning.split()) >= FEWEST_WORDS
            and len(sentence) <= MOST_CHARACTERS
            and (sentence[-1].isalnum() or sentence[-1] in '.)"”’»')
            and sentence.rpartition(" ")[2] not in self._stop_words
            and all(sentence.count(left) == sentence.count(right) for left, right in ("()", "[]"))
            and sentence.count('"') % 2 == 0
            and not (_MARKUP.search(sentence) or _DEBRIS.search(sentence))
            and not _compiled(_either(self.wording.dangling)).search(alone)
        )

    def features(self, statement: Statement) -> dict[str, float]:
        """Describe the wording. A place counts words from the start of the meaning."""
        shape, names, meaning = statement
        wording, words = self.wording, meaning.split()
        opening = " ".join(words[:OPENING_WORDS])

        def starts(cue: str, text: str) -> bool:
            return bool(_words(cue).match(text))

        def count(cue: str, text: str = meaning) -> int:
            return len(_words(cue).findall(text))

        def place(cue: str) -> int:
            found = _words(cue).search(meaning)
            return meaning.count(" ", 0, found.start()) if found else MOST_CHARACTERS

        return {
            **{f"is_{each.name.lower()}": shape == each for each in Shape},
            "name_is_quoted": names[-1:] in _QUOTES or starts(wording.the_term, names),
            "name_is_indefinite": starts(wording.indefinite, names),
            "name_is_definite": starts(wording.definite, names),
            "meaning_has_signature": bool(re.search(r"\w\(", meaning)),
            "ends_with_bracket": meaning[-1] == ")",
            "is_capitalised": meaning[0].isupper(),
            "restates_name": names.lower() in opening.lower(),
            "has_other_name": "(" in names or len(self.names(names)) > 1,
            "is_indefinite": starts(wording.indefinite, meaning),
            "is_definite": starts(wording.definite, meaning),
            "opens_clause": words[0].lower() in self._stop_words
            and not self._article.match(meaning),
            "opening_opinions": count(wording.opinion, opening),
            "opinions": count(wording.opinion),
            "opening_roles": count(wording.role, opening),
            "remarks": count(wording.remark),
            "pronouns": count(wording.pronoun),
            "hedges": count(wording.hedge),
            "category_place": place(wording.category),
            "differentia_place": place(wording.differentia),
            "is_clause": place(wording.finite_verb) < place(wording.differentia),
            "length": len(words),
            "commas": meaning.count(","),
            "capitals": sum(not word.islower() for word in words[1:]) / len(words),
            "non_words": sum(not word.strip(",.()").isalpha() for word in words) / len(words),
            "opens_with_verb": starts(wording.summary_verb, meaning),
            "has_digits": any(map(str.isdigit, meaning)),
            "has_full_stop": meaning[-1] == ".",
        }


def unnumbered(text: str) -> str:
    """Strip a list item of its number or bullet."""
    return _NUMBER.sub("", text, count=1)


@cache
def _either(*patterns: str) -> str:
    """Join patterns as alternatives. An empty one matches nothing."""
    return f"(?:{'|'.join(filter(None, patterns)) or '(?!)'})"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@cache
def _words(pattern: str) -> re.Pattern[str]:
    return _compiled(rf"\b{_either(pattern)}\b")
