"""Finds the term that a text names. SQL's `find` is its twin, and one test holds both to it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from thesaurus.model.spelling import lookup, signs, words

_CONTRACTION = re.compile("[a-z]['’][a-z]")
_NOT_A_CAPITAL = re.compile("[^A-Z]")


class Resolver:
    """An index of terms, each of which goes by its row.

    `spellings` has the key of each other way to write a word. A function word is its own key.
    """

    def __init__(
        self,
        labels: Sequence[str],
        keys: Sequence[str],
        frequencies: Sequence[int],
        spellings: Mapping[str, str],
    ) -> None:
        self.labels, self.keys, self.frequencies = [*labels], [*keys], [*frequencies]
        self.spellings = spellings
        rows = range(len(labels) - 1, -1, -1)  # so that the first of several wins
        self._by_label = dict(zip(reversed(labels), rows, strict=True))
        self._by_key = dict(zip(reversed(keys), rows, strict=True))

    def add(self, label: str, key: str, frequency: int = 0) -> int:
        """Add a term, and return its row."""
        row = len(self.labels)
        self._by_lookup[lookup(key)].append(row)
        self._by_label.setdefault(label, row)
        self._by_key.setdefault(key, row)
        self.labels.append(label)
        self.keys.append(key)
        self.frequencies.append(frequency)
        return row

    def exact(self, label: str, key: str | None = None) -> int | None:
        """Find the term that has this label or, failing that, this key."""
        return self._by_label.get(label, None if key is None else self._by_key.get(key))

    def mentioned(self, text: str, key: str) -> int | None:
        """Find the term that running text means by these words, which are known to have this key.

        An acronym may be in lower case, but "us" is not "US".
        """
        found = self.exact(text, key)
        return self._by_key.get(key.upper()) if found is None and not self._is_stop(text) else found

    def find(self, typed: str, key: str | None = None) -> int | None:
        """Find the term that someone typed, whatever its case, accents, spaces and inflection.

        An exact label wins, and then the nearest spelling. `key` is one more form to try.
        """
        if typed in self._by_label:
            return self._by_label[typed]
        decomposed, typed_words, typed_signs = _decomposed(typed), words(typed), signs(typed)
        capitals, candidates = _NOT_A_CAPITAL.sub("", decomposed), self.candidates(typed, key)

        def distance(row: int) -> tuple[object, ...]:
            label, own_capitals = self.labels[row], self._capitals(row)
            return (
                signs(label) != typed_signs,
                own_capitals not in capitals,
                not own_capitals,
                _decomposed(label).encode().lower() != decomposed.encode().lower(),
                words(label) != typed_words,
                candidates[row],
                -self.frequencies[row],
                label,
            )

        is_stop = self._is_stop(typed)
        allowed = (row for row in candidates if not is_stop or self._capitals(row) in capitals)
        return min(allowed, key=distance, default=None)

    def candidates(self, typed: str, key: str | None = None) -> dict[int, int]:
        """List the terms that a text may be a spelling of, with how much folding each takes."""
        written = words(typed)
        folded = [self.spellings.get(word, word) for word in written]
        # With only the last word folded, for "AIDS vaccines"
        forms = [*map("".join, (written, folded, written[:-1] + folded[-1:])), lookup(key or "")]
        return {
            row: forms.index(form)
            for form in forms
            if form
            for row in self._by_lookup.get(form, ())
        }

    def _is_stop(self, text: str) -> bool:
        """Tell whether a text is one function word. A contraction such as "he'll" counts."""
        first, *rest = words(text) or [""]
        return self.spellings.get(first) == first and len(rest) == bool(_CONTRACTION.search(text))

    def _capitals(self, row: int) -> str:
        """The capitals that set a term apart: those of "US" and "A stars", not of "Paris"."""
        label = self.labels[row]
        return _NOT_A_CAPITAL.sub("", self.keys[row] if re.search("[a-z]", label) else label)

    @cached_property
    def _by_lookup(self) -> defaultdict[str, list[int]]:
        """Made only when needed, since most texts are exact labels."""
        rows = defaultdict(list)
        for row, key in enumerate(self.keys):
            rows[lookup(key)].append(row)
        return rows


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode(errors="replace").decode()
