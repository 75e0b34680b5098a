"""Finds the vocabulary's phrases that become each other when words are swapped or left out."""

import re
from collections import defaultdict
from itertools import combinations

import numpy as np

from etl.arrays import Ints
from etl.text.cues import PartOfSpeech
from etl.text.respelling import head
from thesaurus.evidence import Evidence
from thesaurus.load.sources import DICTIONARIES
from thesaurus.measures.links import dictionary_links
from thesaurus.terms.lexicon import Lexicon

Swaps = dict[str, set[str]]  # keys, and the keys that may take their place

MOST_WORDS = 8  # a longer label is a title, whose selections of words are too many to try

_ADJECTIVE = re.compile(r"(\w{4,}?)(?:ical|ational|ional|ary|ial|ian|ous|al|ar|ic)")
_NOUN_ENDINGS = ("", "e", "y", "a", "us", "ion", "ation")


def swaps_of(lexicon: Lexicon, *pairs: tuple[Ints, Ints]) -> Swaps:
    swaps = defaultdict(set)
    for left, right in pairs:
        for first, second in zip(left.tolist(), right.tolist(), strict=True):
            swaps[lexicon.keys[first]].add(lexicon.keys[second])
    return swaps


def adjective_swaps(evidence: Evidence) -> Swaps:
    """Each adjective's nouns: "planetary" is "planet" by its ending, "stellar" by a dictionary."""
    lexicon, swaps = evidence.lexicon, defaultdict[str, set[str]](set)
    if evidence.sources_of(*DICTIONARIES):
        links = dictionary_links(evidence, lexicon.vocabulary)
        derived = links.strongest(lexicon.vocabulary, "derivation")
        for word, others in swaps_of(
            lexicon, derived.where(lexicon.is_noun[derived.right])[:2]
        ).items():
            swaps[word] |= {
                other for other in others if other[0] == word[0]
            }  # not planetary, Earth
    if evidence.config.language == "en":
        for word in {word for key in lexicon.vocabulary.keys for word in key.split()[:-1]}:
            if found := _ADJECTIVE.fullmatch(word):
                swaps[word] |= {found[1] + ending for ending in _NOUN_ENDINGS}
    parts = dict(zip(lexicon.keys, lexicon.parts_of_speech.tolist(), strict=True))
    return {word: swaps[word] for word in swaps if parts.get(word) == PartOfSpeech.ADJECTIVE}


def swapped(lexicon: Lexicon, swaps: Swaps, modifiers_only: bool = False) -> tuple[Ints, Ints]:
    """The phrases that one of these swaps turns into each other."""
    rows, pairs = _rows(lexicon), []
    for key, row in rows.items():
        words = key.split()
        for end in range(1, len(words) + (not modifiers_only)):
            for start in range(end == len(words), end):
                for swap in swaps.get(" ".join(words[start:end]), ()):
                    pairs.append(
                        (row, rows.get(" ".join([*words[:start], swap, *words[end:]]), row))
                    )
    return _distinct(pairs)


def shortenings(lexicon: Lexicon) -> tuple[Ints, Ints]:
    """Each phrase, with each term that has its head and only some of its modifiers."""
    language, rows, pairs = lexicon.folder.language, _rows(lexicon), []
    for row, key in enumerate(lexicon.vocabulary.keys):
        words = key.split()
        for count in range(1, len(words)) if len(words) <= MOST_WORDS else ():
            for rest in map(" ".join, combinations(words, count)):
                if rest in rows and head(rest, language) == head(key, language):
                    pairs.append((row, rows[rest]))
    return _distinct(pairs)


def _rows(lexicon: Lexicon) -> dict[str, int]:
    return {lexicon.keys[row]: row for row in reversed(range(lexicon.size))}


def _distinct(pairs: list[tuple[int, int]]) -> tuple[Ints, Ints]:
    left, right = np.array(sorted(set(pairs)), np.int64).reshape(-1, 2).T
    return left[left != right], right[left != right]
