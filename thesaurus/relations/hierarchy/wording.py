"""What the words of two labels show of their place in a hierarchy."""

from functools import cache

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.matrices import bags, shared
from thesaurus.terms.head_words import rows_by_key
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.normaliser import lemmas
from thesaurus_etl.text.token_index import numbered
from thesaurus_etl.text.variants import head

STEM = 5  # letters: enough to join "planetary" to "planet"
WITHIN = (
    *("letters before", "letters after", "space before", "hyphen before"),
    *("privative", "modifier's part of speech", "modifier's uses"),
)
_APART = (np.nan,) * len(WITHIN)


class Wording:
    """A term goes by its row in the vocabulary."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, keys = lexicon, lexicon.vocabulary.keys
        heads, rows = [head(key, lexicon.language) for key in keys], rows_by_key(lexicon)
        # A term whose head word is no term stands for it itself.
        self.head_rows = np.array([rows.get(word, row) for row, word in enumerate(heads)], "i8")
        self._heads, self._endings = numbered(heads)[1], numbered(word[-4:] for word in heads)[1]
        words = [key.split() for key in keys]
        self._words, self._stems = bags(words), bags([[w[:STEM] for w in ws] for ws in words])
        self._head_words = np.array([*map(lexicon.find, heads)], int)
        self._opens = numbered(each[0] if each else "" for each in words)[1]
        self._keys, self._find = keys, cache(lexicon.find)
        wording = language_of(lexicon.language).class_wording
        self._privatives = wording.privatives.split(" | ") if wording else []

    def traits(self) -> dict[str, Floats]:
        lexicon, known = self._lexicon, lemmas(self._lexicon.language)
        labels, uses = lexicon.vocabulary.labels, np.log1p(lexicon.frequencies)
        probabilities = np.full(lexicon.size, np.nan)
        probabilities[: len(lexicon.probabilities)] = lexicon.probabilities[: lexicon.size]
        return {
            "termhood": probabilities,
            "part of speech": lexicon.parts_of_speech[: lexicon.size].astype(float),
            "words": self._words.sum(axis=1),
            "letters": np.array([*map(len, labels)], float),
            "capitals": np.array([sum(map(str.isupper, each[1:])) / len(each) for each in labels]),
            "non-letters": np.array([not each.replace(" ", "").isalpha() for each in self._keys]),
            "hyphens": np.array([each.count("-") for each in labels], float),
            "is word": np.array([key in known for key in self._keys], float),
            "head's terms": np.bincount(self._heads)[self._heads].astype(float),
            "head's uses": np.where(self._head_words >= 0, uses[self._head_words], np.nan),
        }

    def features(self, left: Ints, right: Ints) -> dict[str, Floats]:
        found = {
            "one head": self._heads[left] == self._heads[right],
            "one ending": self._endings[left] == self._endings[right],
            "one opening": self._opens[left] == self._opens[right],
        }
        pairs = zip(left.tolist(), right.tolist(), strict=True)
        within = np.array([self._within(*pair) for pair in pairs], np.float32)
        found |= zip(WITHIN, within.reshape(-1, len(WITHIN)).T, strict=True)
        for name, each in (("words", self._words), ("stems", self._stems)):
            both, counts = shared(each, each, left, right), np.diff(each.indptr).clip(1)
            found[f"class's {name} in member"] = both / counts[right]
            found[f"member's {name} in class"] = both / counts[left]
        return found

    def _within(self, member: int, other: int) -> tuple[float, ...]:
        """If the member's label contains the other's, describe what comes around it."""
        before, found, after = self._keys[member].partition(self._keys[other])
        if not found:
            return _APART
        lexicon, modifier = self._lexicon, before.strip().rpartition(" ")[2]
        row = self._find(modifier) if modifier else -1
        is_hyphenated = f"{modifier}-" in lexicon.labels[member].lower()
        return (
            *(len(before), len(after), before.endswith(" "), is_hyphenated),
            modifier in self._privatives,
            lexicon.parts_of_speech[row] if row >= 0 else -1,
            lexicon.frequencies[row] if row >= 0 else 0,
        )
