"""Tells the marks of footnotes and citations from other raised text, such as exponents."""

import re

# Readers put these around raised text. Unicode keeps them for such use.
RAISED, LOWERED = "\ufdd2", "\ufdd3"
MARK = r"(?:\d{1,3}|[a-z*∗†‡§¶])(?:[,–-] ?(?:\d{1,3}|[a-z*∗†‡§¶])){0,9}|TM"
# Symbols and units have one or two letters (m², Ca²⁺), and isotopes follow a space (¹³C).
AFTER_WORD = r"(?:(?<=[^\W\d_]{3})|(?<=[^\W\d_]{2}[)\]])|(?<=[.,;:?!”’\"]))"
_MARKED = re.compile(rf"(?={RAISED}){AFTER_WORD}{RAISED}(?:{MARK}){LOWERED}(\w?)")
_SUPERSCRIPTS = re.compile(r"[⁰¹²³⁴-⁹](?<=[^\W\d_]{3}.|[^\W\d_]{2}[.,;:].)[⁰¹²³⁴-⁹]*")
_EXPONENT = re.compile(rf"{RAISED}(?<=\d.)(?=[-−]?\d)")  # 10⁴ is not 104


def without_marks(text: str) -> str:
    text = _SUPERSCRIPTS.sub("", text)
    if RAISED not in text:
        return text
    text = _EXPONENT.sub("^", _MARKED.sub(lambda mark: mark[1] and f" {mark[1]}", text))
    return text.replace(RAISED, "").replace(LOWERED, "")
