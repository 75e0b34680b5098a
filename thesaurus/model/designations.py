"""The numbers, lone letters and signs that tell apart the members of a series."""

import re
from typing import NamedTuple

from thesaurus.model.spelling import signs

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ARABIC = {numeral: str(number) for number, numeral in enumerate(_ROMAN, 1)}
_PIECE = re.compile(r"\d+|(?<!['’])[^\W\d_]+")


class _Parts(NamedTuple):
    numbers: list[str]
    letters: list[str]
    signs: str
    words: list[str]
    run_together: str


def differ_in_number_or_sign(first: str, second: str) -> bool:
    """Tell whether two labels have different numbers, or differ in nothing but a designation.

    >>> [differ_in_number_or_sign("type II cell", each) for each in ("type 2 cell", "type 1 unit")]
    [False, True]
    >>> [differ_in_number_or_sign("CD4+ T cell", each) for each in ("CD4 T cell", "helper cell")]
    [True, False]
    """
    own, other = _parts(first), _parts(second)
    if own.numbers and other.numbers and own.numbers != other.numbers:
        return True
    if own.run_together == other.run_together:  # "e-mail", "email"
        return own.signs != other.signs
    marks, other_marks = ((each.numbers, each.letters, each.signs) for each in (own, other))
    return own.words == other.words and marks != other_marks


def _parts(label: str) -> _Parts:
    pieces = [ARABIC.get(each, each) for each in _PIECE.findall(label.lower())]
    return _Parts(
        numbers=sorted(filter(str.isdigit, pieces)),
        letters=sorted(each for each in pieces if each.isalpha() and len(each) == 1),
        signs=signs(label),
        words=[each.removesuffix("s") for each in pieces if each.isalpha() and len(each) > 1],
        run_together="".join(pieces).removesuffix("s"),
    )
