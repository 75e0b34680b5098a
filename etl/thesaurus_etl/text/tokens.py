"""Cuts text into forms: tokens that keep the space or hyphen before them.

Joining a document's forms gives its text back, apart from the amount of white space.
"""

from array import array
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import regex

from thesaurus_etl.text.strings import BLANK_LINE

PARAGRAPH_END = "\n"
_PARAGRAPH_MARK = "\x1a"  # stands in for a blank line, which str.split would swallow

# Every repeat is bounded, so that time stays linear in a long run without spaces.
_TOKEN = regex.compile(
    r"""
      (?:https?://|www\.)\S{0,200}[\w/]
    | \w[\w.+-]{0,60}@[\w-]{1,60}(?:\.[\w-]{1,60}){1,5}
    | \\[A-Za-z]{1,30} | </?[A-Za-z]\w{0,20}/?> | &\#?\w{1,8};    # markup
    | (?<=\w)['’]s\b
    | \b(?i:[cdjlmnst]|(?:jus|lors|puis)?qu|(?:d?a|[dn]e|que|su)ll|un|quest)    # l'eau, dell'acqua
      ['’](?=(?i:[aeiouhyàâéèêîôœ]))
    | (?:\p{L}\.){2,10}(?!\w)    # U.S.
    | (?:(?<=[\w+#$})%])[-‐‑–](?=\w)|^\.(?=NET\b))?
      \w{1,60}
      (?: (?: ['’](?!s\b) | [&\xad] | \\['"`^~] | \.(?=[\p{Ll}\d])    # don't, R&D, node.js
            | (?<=\d)[,:](?=\d) | (?<=\p{L})[-‐‑](?=\d)    # 1,000 and XR-500
          ) \w{1,30} ){0,5}
      (?:(?<=^\W?\p{L}|/\p{L})(?:\+\+|\#)(?!\w))?    # C++, C#
    | .
    """,
    regex.VERBOSE | regex.DOTALL,
)
_HYPHENS = "-‐‑–"


def _forms_of(chunk: str) -> list[str]:
    if chunk.isalpha() and len(chunk) <= 60:
        return [" " + chunk]
    if chunk == _PARAGRAPH_MARK:
        return [PARAGRAPH_END]
    word = chunk.lstrip('("').rstrip(',.;:)"?!')
    if (word.isalpha() or word.isdecimal()) and len(word) <= 60:  # as _TOKEN would, but faster
        before, _, after = chunk.partition(word)
        forms = [*before, word, *after]
    else:
        forms = _TOKEN.findall(chunk)
    forms[0] = " " + forms[0]
    return forms


def token(form: str) -> str:
    """Strip a form of the space or hyphen before it."""
    return form[1:] if len(form) > 1 and (form[0] == " " or form[0] in _HYPHENS) else form


def is_hyphenated(form: str) -> bool:
    return len(form) > 1 and form[0] in _HYPHENS


def tokens(text: str) -> list[str]:
    """
    >>> tokens("Star-forming C++ (XR-500).")
    ['Star', 'forming', 'C++', '(', 'XR-500', ')', '.']
    """
    return [token(form) for chunk in text.split() for form in _forms_of(chunk)]


def with_paragraph_marks(text: str) -> str:
    return BLANK_LINE.sub(f" {_PARAGRAPH_MARK} ", text.replace("\0", " ").strip())


def tokenise(texts: Iterable[str]) -> tuple[list[str], list[bytes]]:
    """List the distinct forms, and write each text as a run of int32 positions among them.

    This suits up to a few megabytes of text. `chunks.tokenise_corpus` is quicker on more.
    """
    ids: dict[str, int] = {}

    @cache  # text repeats itself
    def encode(chunk: str) -> bytes:
        return array("i", [ids.setdefault(form, len(ids)) for form in _forms_of(chunk)]).tobytes()

    documents = [b"".join(map(encode, with_paragraph_marks(text).split())) for text in texts]
    return list(ids), documents


class Cut(NamedTuple):
    forms: list[str]
    places: "array[int]"  # in `forms`, of one chunk's forms after another's
    ends: "array[int]"  # of each chunk, in `places`


def cut_chunks(chunks: str) -> Cut:
    """Cut chunks into forms. Each ends with one space, and may hold other white space."""
    found: list[str] = []
    ends = array("i")
    for chunk in chunks.split(" ")[:-1]:
        for part in chunk.split():
            found += _forms_of(part)
        ends.append(len(found))
    numbers: dict[str, int] = {}
    places = array("i", [numbers.setdefault(form, len(numbers)) for form in found])
    return Cut(list(numbers), places, ends)
