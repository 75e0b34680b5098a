"""What the wording of two terms says of whether they are one."""

import math
import re
from functools import cache
from typing import NamedTuple

from thesaurus.model.designations import ARABIC
from thesaurus.terms.lookalikes import stemmer
from thesaurus_etl.text.acronyms import clipping_cost, is_subsequence
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import stop_words
from thesaurus_etl.text.strings import shared_start
from thesaurus_etl.text.variants import respelt

LONGEST_CLIPPING, MOST_WORDS = 12, 8
NO_CLIPPING = 9.0  # a cost
_DIGITS, _SEPARATORS = re.compile(r"\d+"), re.compile("[_./]")


class Difference(NamedTuple):
    """What is left of two terms without the words that both begin and end with."""

    shorter: list[str]
    longer: list[str]
    before: int  # how many words they share
    after: int


class Wording:
    """Compares keys, in one language."""

    def __init__(self, language: str) -> None:
        self._language, self._stop_words = language_of(language), stop_words(language)
        stem = stemmer(language)
        self._root = cache(lambda word: ARABIC.get(word) or stem(respelt(word, language)))
        self.roots = cache(self._roots)

    def _roots(self, key: str) -> tuple[str, ...]:
        """Stem a key's content words and numbers. A lone capital is no function word: "A star"."""
        words = [word for word in key.split() if word not in self._stop_words] or [key]
        return tuple(map(self._root, _pieces(" ".join(words))))

    def clipping(self, short: str, long: str) -> float:
        """Tell how far one text is from an acronym, clipping or blend of the other."""
        if short[:1].lower() != long[:1].lower():
            return NO_CLIPPING
        letters, words = "".join(filter(str.isalnum, short.lower())), _pieces(long)
        is_short = len(letters) <= min(LONGEST_CLIPPING, len(long) - 2) and len(words) <= MOST_WORDS
        if not (is_short and is_subsequence(letters, long.lower())):
            return NO_CLIPPING
        skipped = self._stop_words if " " in long else ()  # "bit" is not short for bit_and
        return min(clipping_cost(letters, words, skipped), NO_CLIPPING)

    def likeness(self, first: str, second: str) -> float:
        """Give 1 if one term has all the other's roots, and else their share of letter pairs."""
        roots, others = sorted(map(self.roots, (first, second)), key=len)
        pairs, other_pairs = _letter_pairs("".join(roots)), _letter_pairs("".join(others))
        return 1 if {*roots} <= {*others} else len(pairs & other_pairs) / len(pairs | other_pairs)

    def features(self, first: str, second: str) -> dict[str, float]:
        short, long = sorted((first, second), key=lambda key: (len(key), key))
        own, others, before, after = difference(short, long)
        part, other_part = "".join(own).lower(), "".join(others).lower()
        roots, other_roots = self.roots(short), self.roots(long)
        opening = shared_start(part, other_part)
        closing = shared_start(part[::-1], other_part[::-1])
        pairs, other_pairs = _letter_pairs(part), _letter_pairs(other_part)
        language = self._language

        def endings(suffixes: tuple[str, ...]) -> int:
            return part.endswith(suffixes) + 2 * other_part.endswith(suffixes)

        return {
            "words": short.count(" ") + 1,
            "more words": long.count(" ") - short.count(" "),
            "letters": len(short),
            "shared before": before,
            "shared after": after,
            "own words": len(own),
            "other words": len(others),
            "own letters": len(part),
            "more letters": len(other_part) - len(part),
            "shared opening": opening / len(part) if part else math.nan,
            "shared closing": closing / len(part) if part else math.nan,
            "own ending": len(part) - opening,
            "other ending": len(other_part) - opening,
            "shared letter pairs": len(pairs & other_pairs) / len(pairs | other_pairs),
            "same roots": "".join(roots) == "".join(other_roots),
            "same roots in any order": sorted(roots) == sorted(other_roots),
            "same words in any order": self._content(short) == self._content(long),
            "shared roots": len({*roots} & {*other_roots}) / max(len({*roots, *other_roots}), 1),
            "roots included": {*roots} <= {*other_roots},
            "function words": sum(word in self._stop_words for word in own + others),
            "clipping": self.clipping(short, long),
            "clipped part": self.clipping(" ".join(own), " ".join(others)),
            "adjective endings": endings(language.adjective_endings),
            "participle endings": endings(language.participle_endings),
            "agent endings": endings(language.comparative_endings),
            "identifiers": bool(_SEPARATORS.search(short)) + 2 * bool(_SEPARATORS.search(long)),
            "digits": bool(_DIGITS.search(part)) + 2 * bool(_DIGITS.search(other_part)),
        }

    def _content(self, key: str) -> list[str]:
        return sorted(word for word in key.lower().split() if word not in self._stop_words)


def difference(first: str, second: str) -> Difference:
    """
    >>> difference("acute renal failure", "acute kidney failure")
    Difference(shorter=['renal'], longer=['kidney'], before=1, after=1)
    """
    own, others = first.split(), second.split()
    before = shared_start(own, others)
    after = shared_start(own[before:][::-1], others[before:][::-1])
    parts = (words[before : len(words) - after] for words in (own, others))
    shorter, longer = sorted(parts, key=lambda words: (len(" ".join(words)), words))
    return Difference(shorter, longer, before, after)


def _pieces(key: str) -> list[str]:
    """Split a key into words, and an identifier too."""
    return _SEPARATORS.sub(" ", key.lower()).split()


def _letter_pairs(text: str) -> set[str]:
    return {f" {text} "[start : start + 2] for start in range(len(text) + 1)}
