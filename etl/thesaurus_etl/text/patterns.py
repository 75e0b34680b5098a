"""Finds what sentences say outright about terms, by patterns like those of Hearst (1992)."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from thesaurus_etl.arrays import Flags, Ints, compiled
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import Kind, TokenIndex

# Each pair (a, b) reads: a is a b; a and b are listed side by side; a is also called b.
Statement = Literal["kind", "sibling", "alias"]
LONGEST_LIST, LONGEST_CUE = 6, 5

_CUES = {
    "en": {
        "article": "a | an | the",
        "and": ", and | , or | and | or | ,",
        "examples follow": "such as | , such as | ( such as | including | , including"
        " | , especially | , particularly | , namely | , for example"
        " | ( e.g. | ( e.g. , | , e.g. | , e.g. ,",
        "examples came": "and other | or other | , and other | , or other",
        "is a": "is a | is an | is a type of | is a kind of | is a form of | is a class of"
        " | are a type of | are a class of | are a subclass of | , a type of | , a class of",
        "sibling": "and | , and | versus | vs | vs . | rather than | but not | nor",
        "alias": ", also known as | ( also known as | also known as | , also called"
        " | ( also called | , sometimes called | ( aka | , also referred to as",
    },
    "de": {
        "article": "der | die | das | den | dem | ein | eine | einen | einem | einer",
        "and": "und | oder | sowie | ,",
        "examples follow": "wie | , wie | wie etwa | wie zum Beispiel | , insbesondere"
        " | , darunter",
        "examples came": "und andere | oder andere | und anderen | oder anderen",
        "is a": "ist ein | ist eine | ist eine Art | ist eine Form der | ist eine Form von",
        "sibling": "und | sowie | statt",
        "alias": ", auch | ( auch | , auch bekannt als",
    },
    "fr": {
        "article": "le | la | les | l’ | un | une | des | du",
        "and": "et | ou | ,",
        "examples follow": "tel que | telle que | tels que | telles que | , tels que"
        " | , telles que | , notamment | , comme | , y compris",
        "examples came": "et autres | ou autres",
        "is a": "est un | est une | est un type de | est une sorte de | est une forme de",
        "sibling": "et | ni | plutôt que",
        "alias": ", aussi appelé | , aussi appelée | , également appelé",
    },
}


def has_patterns(language: str) -> bool:
    return language in _CUES


class Patterns:
    def __init__(self, index: TokenIndex) -> None:
        self._is_content, normaliser = index.kinds == Kind.CONTENT, index.normaliser

        def row(cue: str) -> list[int]:
            keys = [normaliser.word_key(normaliser.spelling(word)) for word in cue.split()]
            return [index.ids.get(key, -1) for key in keys] + [0] * (LONGEST_CUE + 1 - len(keys))

        self._cues: dict[str, Ints] = {
            role: np.array([*map(row, cues.split(" | "))], np.int32)
            for role, cues in _CUES[normaliser.language].items()
        }

    def find(self, words: Ints, mentions: Mentions) -> dict[Statement, Ints]:
        """Each statement's pairs of terms, as two rows."""
        text = _Text(words, mentions, self._is_content.take(words), self._cues)
        kinds = [*text.examples_after(), *text.examples_before()]
        starts, ends = text.cues("is a")
        kinds.append((text.whole_before(starts), text.head_after(ends)))
        found: dict[Statement, list[tuple[Ints, Ints]]] = {"kind": kinds}
        for statement in ("sibling", "alias"):
            starts, ends = text.cues(statement)
            found[statement] = [
                (text.longest_before[starts], text.longest_after[text.past("article", ends)])
            ]
        return {statement: _known(pairs) for statement, pairs in found.items()}


def _known(pairs: list[tuple[Ints, Ints]]) -> Ints:
    both: Ints = np.concatenate([np.stack(pair) for pair in pairs], axis=1)
    return both[:, (both >= 0).all(axis=0) & (both[0] != both[1])]


class _Text:
    """A block, and the terms at each gap between its tokens; -1 where there is none.

    With no tagger, a run of content words stands for a noun phrase.
    """

    def __init__(
        self, words: Ints, mentions: Mentions, is_content: Flags, cues: dict[str, Ints]
    ) -> None:
        self._cues, self._words = cues, np.r_[words, np.zeros(8, words.dtype)]
        terms, starts, ends = mentions
        self.longest_after, self.longest_before, self._end_of, self._start_of = np.full(
            (4, len(self._words)), -1, np.int32
        )
        # Of several writes to one place the last stays, and mentions are in order of length.
        self.longest_after[starts], self._end_of[starts] = terms, ends
        self.longest_before[ends[::-1]], self._start_of[ends[::-1]] = terms[::-1], starts[::-1]
        self._is_content = np.r_[is_content, np.zeros(8, bool)]

    def cues(self, role: str) -> tuple[Ints, Ints]:
        """Where the cues start and end."""
        places = _places_of(self._words, np.unique(self._cues[role][:, 0]))
        ends = self.past(role, places)
        return places[ends > places], ends[ends > places]

    def past(self, role: str, places: Ints) -> Ints:
        """The end of the longest cue that starts at each place; the place itself if none does."""
        return _past(self._words, places.astype(np.int64, copy=False), self._cues[role])

    def whole_after(self, places: Ints) -> Ints:
        return np.where(self._is_content[self._end_of[places]], -1, self.longest_after[places])

    def whole_before(self, places: Ints) -> Ints:
        return np.where(
            self._is_content[self._start_of[places] - 1], -1, self.longest_before[places]
        )

    def head_after(self, places: Ints) -> Ints:
        """The term that ends the phrase: "galaxy" in "is a nearby galaxy with"."""
        ends = places.copy()
        for _ in range(4):
            ends += self._is_content[ends]
        return np.where((ends > places) & ~self._is_content[ends], self.longest_before[ends], -1)

    def examples_after(self) -> Iterator[tuple[Ints, Ints]]:
        starts, places = self.cues("examples follow")
        kinds = self.longest_before[starts]
        for _ in range(LONGEST_LIST):
            places = self.past("article", places)
            examples = self.whole_after(places)
            yield examples, kinds
            ends, kinds = self._end_of[places[examples >= 0]], kinds[examples >= 0]
            places = self.past("and", ends)
            places, kinds = places[places > ends], kinds[places > ends]

    def examples_before(self) -> Iterator[tuple[Ints, Ints]]:
        places, ends = self.cues("examples came")
        kinds = self.head_after(ends)
        for _ in range(LONGEST_LIST):
            examples = self.whole_before(places)
            yield examples, kinds
            places, kinds = self._start_of[places[examples >= 0]] - 1, kinds[examples >= 0]
            goes_on = self.past("and", places) > places
            places, kinds = places[goes_on], kinds[goes_on]


@compiled
def _places_of(words: Ints, wanted: Ints) -> Ints:
    is_wanted = np.zeros(len(words), np.bool_)
    for word in wanted:
        for place in range(len(words)):
            is_wanted[place] |= words[place] == word
    return np.flatnonzero(is_wanted)


@compiled
def _past(words: Ints, places: Ints, cues: Ints) -> Ints:
    """A cue is a row of words, padded with word 0."""
    ends = places.copy()
    for number, place in enumerate(places):
        for cue in range(len(cues)):
            length = 0
            while cues[cue, length] and cues[cue, length] == words[place + length]:
                length += 1
            if not cues[cue, length]:
                ends[number] = max(ends[number], place + length)
    return ends
