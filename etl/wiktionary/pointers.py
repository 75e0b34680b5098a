"""Recognises definitions that only point to another word: "Plural of goose"."""

import re
from typing import NamedTuple

from etl.records import LinkType
from etl.wiktionary.entries import Definition

_GRAMMAR = (
    "(?:plural|singular|simple|past|present|tense|participle|gerund|indicative|subjunctive"
    "|comparative|superlative|degree|inflection|(?:first|second|third)-person)"
)
_VARIETY = (
    "(?:alternative|alternate|archaic|dated|obsolete|rare|uncommon|nonstandard|informal"
    "|dialectal|superseded|letter-case|case)"
)
_KNOWN_OPENING = re.compile(
    rf"(?:{_VARIETY} )*{_GRAMMAR}(?: {_GRAMMAR}| and| form)*"
    rf"|(?:{_VARIETY} )+form|.*standard (?:form|spelling)|(?!an? |the ).+ spelling"
    r"|(?:common )?misspelling|eye dialect"
    r"|synonym|abbreviation|initialism|acronym|clipping|ellipsis|short"
)
_POINTER = re.compile(r"([^.;:()]{4,80}?) (?:of|(?<=[Ss]hort )for) (.+)")
_END_OF_TARGET = re.compile(r"\s*(?:[(\[“\";:,]|\.$|(?<=\w\w)\. | [-–—] )")
_DESCRIPTION = re.compile(r"(?:an?|the|any|one's) ")

_ERRORS = {"misspelling", "misconstruction", "pronunciation", "pronunciation-spelling", "eye"}
_SHORTENINGS = {
    "abbreviation",
    "acronym",
    "clipping",
    "contraction",
    "ellipsis",
    "initialism",
    "short",
}
# Wiktionary calls these forms, but each is a word with a meaning of its own.
_DERIVATIONS = {"agent", "augmentative", "diminutive", "equivalent", "female"}
_INFLECTION = re.compile(_GRAMMAR)
LONGEST_EXPANSION = 12


class Pointer(NamedTuple):
    type: LinkType | None  # None for a misspelling, or when the target is not a term
    target: str


def pointer(word: str, definition: Definition) -> Pointer | None:
    marked = definition.form_of or definition.alt_of
    match = _POINTER.match(definition.glosses[0 if marked else -1])
    opening = match[1].lower() if match else ""
    if marked:
        # Only the first: the others are mostly remarks that followed a comma.
        target = marked[0].word
    elif match and _KNOWN_OPENING.fullmatch(opening) and not _DESCRIPTION.match(match[2]):
        target = match[2]
    else:
        return None
    target = _END_OF_TARGET.split(target, maxsplit=1)[0].strip()

    kinds = {*opening.split(), *definition.tags}
    link: LinkType
    if kinds & _ERRORS:
        return Pointer(None, target)
    if "synonym" in kinds:
        link = "synonym"
    elif definition.form_of and kinds & _DERIVATIONS:
        link = "derivation"
    elif definition.form_of or _INFLECTION.search(opening):
        link = "lemma"
    else:
        link = "expansion" if kinds & _SHORTENINGS else "variant"
    return Pointer(link if _is_plausible(word, link, target) else None, target)


def _is_plausible(word: str, link: LinkType, target: str) -> bool:
    if link in ("variant", "lemma"):
        # Another form of a word may split it, but does not run on.
        return target.count(" ") <= word.count(" ") or len(target) <= len(word) + 4
    return target.count(" ") < LONGEST_EXPANSION
