"""Recognises definitions that only point to another word: "Plural of goose"."""

import re
from typing import NamedTuple

from thesaurus_etl.records import LinkType
from thesaurus_etl.sources.wiktionary.entries import Definition
from thesaurus_etl.sources.wiktionary.targets import target_word
from thesaurus_etl.text.strings import word_set

_GRAMMAR = (
    "(?:plural|singular|simple|past|present|tense|participle|gerund|indicative|subjunctive"
    "|comparative|superlative|degree|inflection|inflected|(?:first|second|third)-person"
    "|imperative|nominative|accusative|genitive|dative|masculine|feminine|neuter|(?:in)?definite)"
)
_VARIETY = (
    "(?:alternative|alternate|archaic|dated|obsolete|rare|uncommon|nonstandard|informal"
    "|dialectal|superseded|letter-case|case|attributive|elongated|shortened|spelling|american|or)"
)
_KNOWN_OPENING = re.compile(
    rf"(?:{_VARIETY} )*{_GRAMMAR}(?: {_GRAMMAR}| and| form)*"
    rf"|(?:{_VARIETY} )+form|.*standard (?:form|spelling)|.+ spelling"
    r"|(?:common |deliberate )?misspelling|misconstruction|eye dialect"
    r"|synonym|abbreviation|initialism|acronym|clipping|ellipsis|short"
)
_POINTER = re.compile(r"([^.;:()]{4,80}?) (?:(?<![Ss]hort )of|(?<=[Ss]hort )for) (.+)")
_DEFINING = ("A ", "An ", "The ", "To ", "a ", "an ", "the ", "to ")
_END_OF_TARGET = re.compile(r"\s*(?:[(\[“\";:,]|(?<!\.\w)\.+$|(?<=\w\w)\. | [-–—] )")
_DESCRIPTION = re.compile(r"(?:an?|the|any|one's) ")

_ERRORS = {"misspelling", "misconstruction", "pronunciation", "pronunciation-spelling", "eye"}
_SHORTENINGS = word_set(
    "abbreviation acronym clipping contraction ellipsis initialism short shortened shortening"
    " apocopic aphetic"
)
# Wiktionary calls these forms, but each is a word with a meaning of its own.
_DERIVATIONS = {"agent", "augmentative", "diminutive", "equivalent", "female"}
_INFLECTION = re.compile(rf"\b{_GRAMMAR}\b|^(?:verb |noun )?form$")
LONGEST_EXPANSION = 12


class Pointer(NamedTuple):
    type: LinkType | None  # None for a misspelling, or when the target is not a term
    target: str


def pointer(word: str, definition: Definition, language: str) -> Pointer | None:
    marked = definition.form_of or definition.alt_of
    gloss = definition.glosses[0 if marked else -1]
    if not marked and (gloss.startswith(_DEFINING) or not (" of " in gloss or " for " in gloss)):
        return None  # most glosses, and far sooner than by the patterns
    match = _POINTER.match(gloss)
    opening = match[1].lower() if match else ""
    if marked:
        # Only the first: the others are mostly remarks that followed a comma.
        target = marked[0].word
    elif match and _KNOWN_OPENING.fullmatch(opening) and not _DESCRIPTION.match(match[2]):
        target = match[2]
    else:
        return None
    target = _END_OF_TARGET.split(target_word(target, language), maxsplit=1)[0].strip()

    kinds = {*opening.split(), *definition.tags}
    link: LinkType
    if kinds & _ERRORS:
        return Pointer(None, target)
    if "synonym" in kinds:
        link = "synonym"
    elif _INFLECTION.search(opening) and "equivalent" not in kinds:
        link = "lemma"
    elif kinds & _DERIVATIONS:
        link = "derivation"
    elif kinds & _SHORTENINGS:
        link = "expansion"
    elif definition.form_of:
        link = "lemma"
    elif opening.endswith(("form", "spelling")) or "alt-of" in kinds:
        link = "variant"
    else:  # "Former name of Ceylon"
        return None
    return Pointer(link if _is_plausible(word, link, target) else None, target)


def _is_plausible(word: str, link: LinkType, target: str) -> bool:
    if link in ("variant", "lemma"):
        # Another form of a word may split it, but does not run on.
        return target.count(" ") <= word.count(" ") or len(target) <= len(word) + 4
    return target.count(" ") < LONGEST_EXPANSION
