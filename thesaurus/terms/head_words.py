"""Finds the vocabulary's phrases that become each other when words are swapped or left out."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.morphology import last_parts
from thesaurus_etl.text.normaliser import uninverted
from thesaurus_etl.text.variants import head, whole_head

Swaps = defaultdict[str, set[str]]  # keys, and the keys that may take their place

MOST_WORDS = 8  # a longer label is a title, whose selections of words are too many to try


def swaps_of(lexicon: Lexicon, *pairs: tuple[Ints, Ints]) -> Swaps:
    swaps = Swaps(set)
    for left, right in pairs:
        for first, second in zip(left.tolist(), right.tolist(), strict=True):
            swaps[lexicon.keys[first]].add(lexicon.keys[second])
    return swaps


def swapped(
    lexicon: Lexicon, swaps: Mapping[str, set[str]], modifiers_only: bool = False
) -> tuple[Ints, Ints]:
    """Find the phrases that one of these swaps turns into each other."""
    rows, pairs = rows_by_key(lexicon), []
    for key, row in rows.items():
        words = key.split()
        for end in range(1, len(words) + (not modifiers_only)):
            for start in range(end == len(words), end):
                for swap in swaps.get(" ".join(words[start:end]), ()):
                    pairs.append(
                        (row, rows.get(" ".join([*words[:start], swap, *words[end:]]), row))
                    )
    return _distinct(pairs)


@memoised
def head_word_pairs(lexicon: Lexicon) -> Pairs:
    """Pair each phrase with each term that has its head and only some of its modifiers.

    The first parts of a German compound count as modifiers.
    """
    language, rows, pairs = lexicon.language, rows_by_key(lexicon), []
    for row, key in enumerate(lexicon.vocabulary.keys):
        words = uninverted(key, language).split()
        for count in range(1, len(words)) if len(words) <= MOST_WORDS else ():
            for rest in map(" ".join, combinations(words, count)):
                if rest in rows and head(rest, language) == head(key, language):
                    pairs.append((row, rows[rest]))
        word = whole_head(key, language)
        for part in last_parts(word, language):
            pairs += [(row, rows.get(each, row)) for each in (part, key.replace(word, part))]
    return Pairs.marking(*_distinct(pairs))


def compounds(lexicon: Lexicon) -> Pairs:
    """Pair each term with those that have only the end of its head: "megamaser" and "maser"."""
    rows, pairs = rows_by_key(lexicon), []
    is_order_known = language_of(lexicon.language).head_first is not None
    for key, row in rows.items() if is_order_known else ():
        word = whole_head(key, lexicon.language)
        for end in (word[cut:] for cut in range(3, len(word) - 3)):
            pairs += [(row, rows.get(each, row)) for each in (end, key.replace(word, end))]
    return Pairs.marking(*_distinct(pairs))


def rows_by_key(lexicon: Lexicon) -> dict[str, int]:
    return {lexicon.keys[row]: row for row in reversed(range(lexicon.size))}


def _distinct(pairs: list[tuple[int, int]]) -> tuple[Ints, Ints]:
    left, right = np.array(sorted(set(pairs)), np.int64).reshape(-1, 2).T
    return left[left != right], right[left != right]
