"""Finds hypernyms, co-hyponyms and synonyms by patterns like those of Hearst (1992)."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from thesaurus_etl.arrays import Flags, Ints, compiled
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import Kind, TokenIndex

# As `thesaurus.toml` names the patterns for hypernyms, co-hyponyms and synonyms.
PatternType = Literal["kind", "sibling", "alias"]
LONGEST_LIST, LONGEST_PHRASE = 6, 5


def has_patterns(language: str) -> bool:
    return language_of(language).hearst_patterns is not None


class Patterns:
    """The patterns of a language that has them, as a corpus's word ids."""

    def __init__(self, index: TokenIndex) -> None:
        self._is_content, normaliser = index.kinds == Kind.CONTENT, index.normaliser
        language = language_of(normaliser.language)
        patterns, self._text = language.hearst_patterns, _HeadFirst if language.head_first else Text
        assert patterns
        assert language.class_wording

        def row(phrase: str) -> list[int]:
            keys = [normaliser.token_key(word) for word in phrase.split()]
            return [index.ids.get(key, -1) for key in keys] + [0] * (LONGEST_PHRASE + 1 - len(keys))

        wordings = patterns._asdict() | language.class_wording._asdict()
        self._phrases: dict[str, Ints] = {
            role: np.array([*map(row, phrases.split(" | "))], np.int32)
            for role, phrases in wordings.items()
        }

    def text(self, words: Ints, mentions: Mentions) -> "Text":
        return self._text(words, mentions, self._is_content.take(words), self._phrases)

    def find(self, words: Ints, mentions: Mentions) -> dict[PatternType, Ints]:
        """Find the pairs of terms that each type of pattern joins, as two rows: hyponyms first."""
        text = self.text(words, mentions)
        return {
            "kind": known_pairs([*text.hyponyms_after(), *text.hyponyms_before(), text.is_a()]),
            "sibling": known_pairs([text.either_side("between_co_hyponyms")]),
            "alias": known_pairs([text.either_side("between_synonyms")]),
        }


def known_pairs(pairs: list[tuple[Ints, Ints]]) -> Ints:
    """Join these as two rows, leaving out the pairs that lack a term or have one twice."""
    both: Ints = np.concatenate([np.stack(pair) for pair in pairs], axis=1)
    return both[:, (both >= 0).all(axis=0) & (both[0] != both[1])]


class Text:
    """A block, and the terms at each gap between its tokens; -1 where there is none.

    With no tagger, a run of content words stands for a noun phrase.
    """

    def __init__(
        self, words: Ints, mentions: Mentions, is_content: Flags, phrases: dict[str, Ints]
    ) -> None:
        self._phrases, self._words = phrases, np.r_[words, np.zeros(8, words.dtype)]
        terms, starts, ends = mentions
        self.longest_after, self.longest_before, self.end_of, self.start_of = np.full(
            (4, len(self._words)), -1, np.int32
        )
        # Of several writes to one place the last stays, and mentions are in order of length.
        self.longest_after[starts], self.end_of[starts] = terms, ends
        self.longest_before[ends[::-1]], self.start_of[ends[::-1]] = terms[::-1], starts[::-1]
        self._is_content = np.r_[is_content, np.zeros(8, bool)]

    def spans(self, role: str) -> tuple[Ints, Ints]:
        """Find where the phrases of a field of `HearstPatterns` start and end."""
        places = _places_of(self._words, np.unique(self._phrases[role][:, 0]))
        ends = self.past(role, places)
        return places[ends > places], ends[ends > places]

    def past(self, role: str, places: Ints) -> Ints:
        """Move each place past the longest phrase that starts there, if any does."""
        return _past(self._words, places.astype(np.int64, copy=False), self._phrases[role])

    def whole_after(self, places: Ints) -> Ints:
        """Find the term that starts at each place, unless it is part of a longer noun phrase."""
        return np.where(self._is_content[self.end_of[places]], -1, self.longest_after[places])

    def whole_before(self, places: Ints) -> Ints:
        is_part = self._is_content[self.start_of[places] - 1]
        return np.where(is_part, -1, self.longest_before[places])

    def head_after(self, places: Ints) -> Ints:
        """Find the term that ends the phrase: "galaxy" in "is a nearby galaxy with"."""
        ends = places.copy()
        for _ in range(4):
            ends += self._is_content[ends]
        return np.where((ends > places) & ~self._is_content[ends], self.longest_before[ends], -1)

    def head_before(self, places: Ints) -> Ints:
        """Find the term that ends at each place and has the head of its phrase."""
        return self.longest_before[places]

    def either_side(self, role: str) -> tuple[Ints, Ints]:
        starts, ends = self.spans(role)
        return self.head_before(starts), self.longest_after[self.past("articles", ends)]

    def is_a(self) -> tuple[Ints, Ints]:
        starts, ends = self.spans("before_hypernym")
        return self.whole_before(starts), self.head_after(ends)

    def hyponyms_after(self) -> Iterator[tuple[Ints, Ints]]:
        starts, places = self.spans("before_hyponyms")
        hypernyms = self.head_before(starts)
        for _ in range(LONGEST_LIST):
            places = self.past("articles", places)
            hyponyms = self.whole_after(places)
            yield hyponyms, hypernyms
            ends, hypernyms = self.end_of[places[hyponyms >= 0]], hypernyms[hyponyms >= 0]
            places = self.past("list_separators", ends)
            places, hypernyms = places[places > ends], hypernyms[places > ends]

    def hyponyms_before(self) -> Iterator[tuple[Ints, Ints]]:
        places, ends = self.spans("after_hyponyms")
        hypernyms = self.head_after(ends)
        for _ in range(LONGEST_LIST):
            hyponyms = self.whole_before(places)
            yield hyponyms, hypernyms
            places, hypernyms = self.start_of[places[hyponyms >= 0]] - 1, hypernyms[hyponyms >= 0]
            goes_on = self.past("list_separators", places) > places
            places, hypernyms = places[goes_on], hypernyms[goes_on]


class _HeadFirst(Text):
    """A block in a language whose nouns precede their modifiers."""

    def head_after(self, places: Ints) -> Ints:
        return self.longest_after[places]

    def head_before(self, places: Ints) -> Ints:
        return self.whole_before(places)


@compiled
def _places_of(words: Ints, wanted: Ints) -> Ints:
    is_wanted = np.zeros(len(words), np.bool_)
    for word in wanted:
        for place in range(len(words)):
            is_wanted[place] |= words[place] == word
    return np.flatnonzero(is_wanted)


@compiled
def _past(words: Ints, places: Ints, phrases: Ints) -> Ints:
    """A phrase is a row of words, padded with word 0."""
    ends = places.copy()
    for number, place in enumerate(places):
        for phrase in range(len(phrases)):
            length = 0
            while phrases[phrase, length] and phrases[phrase, length] == words[place + length]:
                length += 1
            if not phrases[phrase, length]:
                ends[number] = max(ends[number], place + length)
    return ends
