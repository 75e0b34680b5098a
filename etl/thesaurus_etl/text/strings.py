"""Helpers for plain text, apart from the tokeniser because that is slow to import."""

import re

BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())
