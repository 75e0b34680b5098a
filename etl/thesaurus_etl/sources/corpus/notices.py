"""Finds the publisher's notice that ends an abstract."""

import re

from thesaurus_etl.text.strings import word_set

LONGEST_NOTICE = 600  # characters
MOST_OTHER_WORDS = 4  # in a sentence that opens with the sign and a year
# Looking for these first is many times quicker than the search.
_MARKERS = ("©", "opyright", "(c)", "(C)", "Published by", "rights reserved")
_YEAR = r"(?:19|20)\d\d\b"
_OPENING = re.compile(
    rf"""(?:^|(?<=[.?!)\]]\s)|(?<=\n)|(?<=\w\.)|(?<=\s\s))  # at the start of a sentence
      (?: (?:Crown\ )? (?: (?:Copyright:?\ ?)? (?: (?P<sure>©\s?{_YEAR}) | ©(?=\ ?[A-Z]) )
                         | Copyright:?\ ?\([cC]\) | (?:Copyright:?|\([cC]\))\ ?{_YEAR} )
        | Published\ by\  | All\ rights\ reserved | This\ article\ is\ protected\ by\ copyright
        | \(Psyc\w+\ Database\ Record )
    | (?<=\w\ )(?:Copyright\ )?©\s?{_YEAR}(?=,?\ [A-Z])""",
    re.VERBOSE,
)
_SENTENCE = re.compile(r".+?(?:[.?!]\)?\s+(?=[A-Z©(])|\n\s*\n|\Z)", re.DOTALL)
_LOWER_WORD = re.compile(r"(?<![\w@./:'’(-])[a-z]{2,}\b(?![.@:]\S)")
# Besides names and years, a notice has little but these.
_NOTICE_WORDS = word_set(
    "all an and as author authors behalf by company de der des division du employer et al"
    " exclusive for its la licence license of on or part plc published reserved rights the their"
    " to trading und under van von"
)
_TERMS_OF_USE = re.compile(
    r"(?i)rights reserved|droits réservés|derechos reservados|Rechte vorbehalten"
    r"|open.access article|creative commons|\bCC.BY|(?:for|rights and) permissions|permissions@"
    r"|commercial re-?use|^published by|public domain in the USA|protected by copyright\."
)


def without_notice(text: str) -> str:
    """Remove a closing notice, but not prose that mentions copyright or follows the notice."""
    tail = text[-LONGEST_NOTICE:]
    if not any(map(tail.__contains__, _MARKERS)):
        return text
    for opening in _OPENING.finditer(text, len(text) - len(tail)):
        last, *others = _SENTENCE.findall(text, opening.start())
        if _other_words(last[len(opening[0]) :]) > (MOST_OTHER_WORDS if opening["sure"] else 0):
            continue
        while others and (
            _TERMS_OF_USE.search(others[0]) or not (_other_words(others[0]) or last.endswith("\n"))
        ):
            last = others.pop(0)
        return (text[: opening.start()] + "".join(others)).rstrip()
    return text


def _other_words(sentence: str) -> int:
    return sum(word not in _NOTICE_WORDS for word in _LOWER_WORD.findall(sentence))
