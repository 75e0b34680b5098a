"""Tells when two terms are one, spelt or arranged differently."""

import re
from functools import cache
from itertools import accumulate

from thesaurus_etl.text.languages import LANGUAGES, language_of
from thesaurus_etl.text.morphology import last_parts
from thesaurus_etl.text.normaliser import lemmas, stop_words, uninverted

# Those of every language, since texts borrow words from one another.
_LOOKALIKES = {word for language in LANGUAGES.values() for word in language.lookalikes.split()}
_DESIGNATION = re.compile(r"\w|[ivx]{1,4}[abc]?|\d\S*|\W+")  # vitamin D, supernova Ia


@cache
def _alternations(language: str) -> list[tuple[re.Pattern[str], str]]:
    alternations = language_of(language).spelling_alternations
    return [(re.compile(pattern), plain) for pattern, plain in alternations]


def respelt(word: str, language: str) -> str:
    """Bring a word's spelling variants to one.

    >>> respelt("colourisation", "en")
    'colorization'
    """
    if word not in _LOOKALIKES:
        for pattern, plain in _alternations(language):
            word = pattern.sub(plain, word)
    return word


def is_respacing(words: list[str], others: list[str], hyphenated: bool, language: str) -> bool:
    """Tell whether `others` runs some of `words` together without making another word of them."""
    cuts, other_cuts = (list(accumulate(map(len, each), initial=0)) for each in (words, others))
    if not set(other_cuts) <= set(cuts):
        return False
    for joined, start in zip(others, other_cuts, strict=False):
        pieces = words[cuts.index(start) : cuts.index(start + len(joined))]
        if len(pieces) == 1:
            continue
        has_stop_word = not hyphenated and not stop_words(language).isdisjoint(pieces)
        has_letter = any(len(piece) == 1 and piece != "e" for piece in pieces)
        is_word = joined in lemmas(language) or len(joined) < 3
        if joined in _LOOKALIKES or (is_word and (has_stop_word or has_letter)):
            return False
        if sum(piece[0].isdigit() or piece[-1].isdigit() for piece in pieces) > 1:
            return False
    return True


def rearranged(key: str, language: str) -> str | None:
    """Turn "X of Y" into "Y X", if that means the same.

    >>> rearranged("formation of star", "en")
    'star formation'
    """
    traits = language_of(language)
    if not traits.genitive:
        return None
    preposition, article = traits.genitive
    before, link, after = key.partition(f" {preposition} ")
    if not link or " " in before or before in traits.genitive_exceptions.split():
        return None
    return f"{after.removeprefix(article + ' ')} {before}"


def head(key: str, language: str) -> str:
    """Find the head word of a term. Where the word order is unknown, it is the whole term.

    >>> [head(key, "en") for key in ("x ray binary", "speed of light", "vitamin d")]
    ['binary', 'speed', 'vitamin']
    """
    word = whole_head(key, language)
    return (last_parts(word, language) or [word])[-1]


def whole_head(key: str, language: str) -> str:
    """Find the head word of a term, without splitting it if it is a compound."""
    traits, words = language_of(language), uninverted(key, language).split()
    if len(words) < 2 or traits.head_first is None:
        return key
    prepositions = _prepositions(language)
    # "Line of sight velocity" cannot be told from "line of stellar descent" by its key alone.
    end = next((at for at, word in enumerate(words[1:-1], 1) if word in prepositions), len(words))
    nouns = [word for word in words[:end] if not _DESIGNATION.fullmatch(word)] or words[:end]
    return nouns[0 if traits.head_first else -1]


@cache
def _prepositions(language: str) -> set[str]:
    words = language_of(language).function_words
    return {*words.prepositions.split(), *words.linking_prepositions.split()}
