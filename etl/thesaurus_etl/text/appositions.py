"""Finds the terms that a text puts side by side: "X (Y)", "X, Y", "X/Y", "X or Y" and "X Y"."""

import numpy as np

from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import TokenIndex

APPOSITIONS = ("bracket", "bracket after part", "comma", "slash", "conjunction", "adjacent")


def appositions(index: TokenIndex, words: Ints, mentions: Mentions) -> list[Ints]:
    """For each of `APPOSITIONS`, find its pairs of terms, as two rows."""
    terms, starts, ends = mentions
    after, end_of, before = np.full((3, len(words) + 1), -1, np.int32)
    # Of several writes to one place the last stays, and mentions are in order of length.
    after[starts], end_of[starts], before[ends[::-1]] = terms, ends, terms[::-1]
    is_longest = before[ends] == terms

    def is_among(places: Ints, keys: str) -> Flags:
        return np.isin(words[places], index.ids.of(keys))

    def pairs(chosen: Flags, gap: int = 1) -> Ints:
        found = np.stack([terms[chosen], after[ends[chosen] + gap]])
        return found[:, (found[1] >= 0) & (found[0] != found[1])]

    is_bracketed = is_among(ends, "(") & is_among(end_of[ends + 1], ") , ;")
    joints = ",", "/", index.language.conjunctions
    return [
        pairs(is_bracketed & is_longest),
        pairs(is_bracketed & ~is_longest),
        *(pairs(is_longest & is_among(ends, each)) for each in joints),
        pairs(is_longest, gap=0),
    ]
