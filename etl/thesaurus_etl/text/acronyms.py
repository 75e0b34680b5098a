"""Finds where a text defines an acronym: "long form (LF)" or "LF (long form)"."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.phrases import LONGEST_EXPANSION
from thesaurus_etl.text.strings import shared_start
from thesaurus_etl.text.token_index import DOCUMENT_END, RARE, Kind, TokenIndex
from thesaurus_etl.text.tokens import token

# What an alignment pays for a word that gives no letter, and for a letter from inside a word.
SKIPPED_WORD, INNER_LETTER, HIGHEST_COST = 1.0, 0.3, 1.6


class Definition(NamedTuple):
    acronym: int  # a word id
    expansion: tuple[int, ...]  # form ids
    document: int  # its number in the block


def expansion_length(acronym: str, words: Sequence[str], optional: Sequence[bool]) -> int:
    """Find how many of the last words spell the acronym; 0 if none do.

    As in Schwartz and Hearst (2003), its letters must occur in order. Of the ways in which they
    do, this takes the one closest to a letter a word, rather than the shortest.

    >>> expansion_length("SSC", ["by", "synchrotron", "self", "Compton"], [True] + [False] * 3)
    3
    """
    letters = "".join(filter(str.isalnum, acronym.lower()))
    costs = {len(letters): 0.0}  # by how many letters are still to be found
    best = (HIGHEST_COST, 0)
    for length in range(1, len(words) + 1):
        word, may_skip = words[-length].lower(), optional[-length]
        reached: dict[int, float] = {}
        for left, cost in costs.items():
            steps = [(left, cost + (0 if may_skip and length > 1 else SKIPPED_WORD))]
            steps += [
                (first, cost + INNER_LETTER * (left - first - 1))
                for first in range(left)
                if letters[first] == word[0] and is_subsequence(letters[first:left], word)
            ]
            for first, total in steps:
                if total < reached.get(first, HIGHEST_COST):
                    reached[first] = total
        if 0 in reached:
            best = min(best, (reached.pop(0), length))
        if not (costs := reached):
            break
    return best[1]


def clipping_cost(letters: str, words: Sequence[str], stop_words: Collection[str]) -> float:
    """Tell how far some letters are from being the beginnings of all these words, in order.

    >>> [clipping_cost(each, ["standard", "input"], ()) for each in ("si", "stdin", "stand", "x")]
    [0.0, 0.3, 1.0, inf]
    """
    if not words:
        return math.inf if letters else 0.0
    word, rest = words[0], words[1:]
    best = clipping_cost(letters, rest, stop_words) + SKIPPED_WORD * (word not in stop_words)
    for cut in range(1, len(letters) + 1) if letters[:1] == word[:1] else ():
        if not is_subsequence(letters[:cut], word):
            break
        inner = cut - shared_start(letters[:cut], word)
        best = min(best, INNER_LETTER * inner + clipping_cost(letters[cut:], rest, stop_words))
    return best


def is_subsequence(letters: str, word: str) -> bool:
    rest = iter(word)
    return all(letter in rest for letter in letters)


def definitions(index: TokenIndex, forms: Ints, words: Ints) -> list[Definition]:
    """Find the definitions of acronyms in a block."""
    ends = np.flatnonzero(words == DOCUMENT_END)
    found = []
    for place, start, end, must_fill in _bracketed(index, forms, words):
        acronym = index.normaliser.spelling(token(index.forms[forms[place]]))
        kinds = index.kinds[words[start:end]].tolist()
        breaks = [at for at, kind in enumerate(kinds, 1) if kind <= Kind.PUNCTUATION]
        window = forms[start + max(breaks, default=0) : end].tolist()
        texts = [token(index.forms[form]) for form in window]
        length = expansion_length(acronym, texts, [kind == Kind.STOP for kind in kinds])
        is_whole = length == end - start if must_fill else length > 0
        if not is_whole or {words[place], RARE} & {*words[end - length : end].tolist()}:
            continue
        if index.keys[words[end - 1]] != "'s" and len("".join(texts[-length:])) > len(acronym) + 2:
            document = int(np.searchsorted(ends, place))
            found.append(Definition(int(words[place]), tuple(window[-length:]), document))
    return found


def _bracketed(index: TokenIndex, forms: Ints, words: Ints) -> Iterator[tuple[int, int, int, bool]]:
    """Yield the place of each acronym at a bracket, the span to search, and whether to fill it."""
    opens = np.flatnonzero(words == index.ids.get("(", -1))
    closes = np.flatnonzero(np.isin(words, [index.ids.get(mark, -1) for mark in "),;"]))
    lengths = np.append(closes, 0)[np.searchsorted(closes, opens)] - opens - 1

    def acronyms_at(places: Ints) -> Ints:
        is_word = index.is_acronym[forms[places]] & (index.kinds[words[places]] == Kind.CONTENT)
        return np.asarray(places[is_word])

    for place in acronyms_at(opens[lengths == 1] + 1).tolist():
        yield place, max(place - 1 - LONGEST_EXPANSION, 0), place - 1, False
    is_short = (lengths > 0) & (lengths <= LONGEST_EXPANSION)
    for place in acronyms_at(opens[is_short] - 1).tolist():
        yield place, place + 2, int(closes[np.searchsorted(closes, place + 1)]), True
