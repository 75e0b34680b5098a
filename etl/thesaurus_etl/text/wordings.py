"""The ways in which running text writes what a thesaurus lists under one label."""

import re
from collections.abc import Iterator, Sequence

from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.lemma_exceptions import is_shouted
from thesaurus_etl.text.matching import CLOSED_PHRASE, OPEN_PHRASE, WordIds
from thesaurus_etl.text.normaliser import (
    Normaliser,
    stop_words,
    uninverted,
    unqualified,
)
from thesaurus_etl.text.strings import word_set
from thesaurus_etl.text.variants import is_respacing

MOST_WORDINGS = 32

_POSSESSIVE = re.compile(r"(?<=\w)['’]s(?= )|(?<=s)['’](?= )", re.IGNORECASE)
_CAPITALISED = re.compile(r"(?<![^ -])[^\W\d_a-z][\w]+(?= \w+$)")  # and last but one
_CODE = re.compile(r"(?<=[^\W\d_])[- ]?(?=\d)")  # IL-2, IL 2, IL2
_HYPHENATED = re.compile(r"([^\W\d_]+)[-‐]([^\W\d_]+)")


def add_wordings(ids: WordIds, normaliser: Normaliser, labels: Sequence[str]) -> None:
    """Tell matchers of the function phrases, and of how else these labels are written."""
    language, stop = language_of(normaliser.language), stop_words(normaliser.language)
    keys, in_capitals = [*map(normaliser.key, labels)], is_shouted(labels)
    taken = set(keys)
    for phrase in map(normaliser.key, language.function_phrases.split("|")):
        if phrase and phrase not in taken:
            is_closed = phrase.split()[-1] in stop
            ids.function_phrases[phrase] = CLOSED_PHRASE if is_closed else OPEN_PHRASE
    for label, key in zip(labels, keys, strict=True):
        others = {*map(normaliser.key, _other_wordings(label, normaliser.language, in_capitals))}
        # What the user lists separately stays separate, but no text has an inverted label.
        others -= {key} if ", " in label else others & taken
        if found := sorted(each for each in others if set(each.split()) <= ids.keys()):
            ids.other_keys.setdefault(key, []).extend(found)
    for plural in sorted(word_set(language.lexical_plurals) & taken):
        pair = [ids[each] for each in (plural, normaliser.lemma(plural)) if each in ids]
        ids.alike |= dict.fromkeys(pair, pair)  # "spiral arms" is still "spiral arm"


def _other_wordings(label: str, language: str, in_capitals: bool) -> set[str]:
    texts = [uninverted(unqualified(label), language)]
    for reword in (_with_conjunction, _with_possessive, _with_hyphens, _with_letter_case):
        texts += [other for text in texts[:MOST_WORDINGS] for other in reword(text, language)]
    if in_capitals and label.lower() not in stop_words(language):
        texts += [text.lower() for text in texts]
    return set(texts) - {label, unqualified(label)}


def _with_conjunction(text: str, language: str) -> Iterator[str]:
    """Write "Ear, nose & throat" out, with and without a comma before the conjunction."""
    for conjunction in language_of(language).conjunctions.split()[:1]:
        plain = re.sub(f",? (?:&|{conjunction}) ", f" {conjunction} ", text, flags=re.IGNORECASE)
        if f" {conjunction} " in plain:
            yield plain
            yield plain.replace(f" {conjunction} ", " & ")
            yield f", {conjunction} ".join(
                plain.rsplit(f" {conjunction} ", 1 if "," in text else 0)
            )


def _with_possessive(text: str, language: str) -> Iterator[str]:
    """Take "Alzheimer Disease" for "Alzheimer's disease", and the reverse."""
    if ending := language_of(language).possessive:
        plain = _POSSESSIVE.sub("", text)
        yield from [plain] if plain != text else []
        if name := _CAPITALISED.search(plain):
            for mark in (ending, "'") if name[0].endswith("s") else (ending,):
                yield plain[: name.end()] + mark + plain[name.end() :]


def _with_hyphens(text: str, language: str) -> Iterator[str]:
    """Join what a hyphen parts, and part a prefix or a number. A space is a hyphen already."""
    if _CODE.search(text):
        yield from (_CODE.sub(joint, text) for joint in ("", " "))
    if "/" in text:
        yield text.replace("/", " ")
    for pair in _HYPHENATED.finditer(text):
        if _may_join(pair[1], pair[2], language):
            yield text[: pair.end(1)] + text[pair.start(2) :]
    if prefixes := "|".join(sorted(word_set(language_of(language).prefixes))):
        for pair in re.finditer(rf"\b({prefixes})([^\W\d_]{{4,}})", text, re.IGNORECASE):
            if _may_join(pair[1], pair[2], language):
                yield f"{text[: pair.end(1)]} {text[pair.start(2) :]}"


def _may_join(first: str, second: str, language: str) -> bool:
    words = [first.lower(), second.lower()]
    return is_respacing(words, ["".join(words)], True, language)


def _with_letter_case(text: str, language: str) -> Iterator[str]:
    """Allow for "Right To A Trial" and "Vitamin a", whose letters have the wrong case."""
    first, *rest = text.split(" ")
    for at, word in enumerate(rest):
        is_last = at == len(rest) - 1
        if word.lower() in stop_words(language) and len(word) == 1 and word.islower() == is_last:
            yield " ".join([first, *rest[:at], word.swapcase(), *rest[at + 1 :]])
