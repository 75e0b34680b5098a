"""Helpers for plain text, apart from the tokeniser because that is slow to import."""

import re
from collections.abc import Sequence
from functools import cache

BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


@cache
def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    """Count the letters, or the words, that both begin with."""
    length, most = 0, min(len(first), len(second))
    while length < most and first[length] == second[length]:
        length += 1
    return length
