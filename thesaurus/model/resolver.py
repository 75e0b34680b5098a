"""Finds the term that a text names. SQL's `find_term` is its twin, and one test holds both."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

from thesaurus.model.senses import bare_key, is_qualified
from thesaurus.model.spelling import lookup, signs, words
from thesaurus_etl.errors import UserError

_CONTRACTION = re.compile("[a-z]['’][a-z]")
_NOT_A_CAPITAL = re.compile("[^A-Z]")


class UnknownTermError(UserError, LookupError):
    nearest: Sequence[str] = ()  # terms that are spelt much alike


def unknown_term(typed: str, labels: Iterable[str], remedy: str = "") -> UnknownTermError:
    """Make the error for a text that names no term. It offers the labels that are most like it."""
    # Few slips are in the first letter, and comparing every term would take a second.
    alike = {label.lower(): label for label in labels if label[:1].lower() == typed[:1].lower()}
    nearest = [alike[each] for each in difflib.get_close_matches(typed.lower(), alike, 3, 0.8)]
    offer = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    error = UnknownTermError(f"'{typed}' is not in the thesaurus.{offer} {remedy}".rstrip())
    error.nearest = nearest
    return error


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
        self._by_lookup = defaultdict[str, list[int]](list)
        # Most texts are exact labels, so these are folded only when one is not.
        self._unfolded: list[Iterable[tuple[int, str]]] = [enumerate(keys)]

    @cached_property
    def _by_label(self) -> dict[str, int]:
        return _first_rows(self.labels)

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return _first_rows(self.keys)

    def add(self, label: str, key: str, frequency: int = 0) -> int:
        """Add a term, and return its row. One sense of a word is found only by its exact label."""
        row = len(self.labels)
        self._by_label.setdefault(label, row)
        self._by_key.setdefault(key, row)
        self.labels.append(label)
        self.keys.append(key)
        self.frequencies.append(frequency)
        if not is_qualified(key):
            self.add_spelling(row, key)
        return row

    def add_spelling(self, row: int, text: str) -> None:
        """Let a term be found by this text as it is by its key."""
        self._unfolded.append([(row, text)])

    def exact(self, label: str, key: str | None = None) -> int | None:
        """Find the term that has this label or, failing that, this key."""
        return self._by_label.get(label, None if key is None else self._by_key.get(key))

    def mentioned(self, text: str, key: str) -> int | None:
        """Find the term that running text means by these words, which are known to have this key.

        An acronym may be in lower case, but "us" is not "US".
        """
        found = self.exact(text, key)
        if found is None and not self.is_function_word(text):
            return self._by_key.get(key.upper())
        return found

    def successor(self, label: str, key: str) -> int | None:
        """Find the term that had this label and key in another build, and may be respelt since.

        Stored decisions rely on it, so a change here would move them to other terms.
        """
        found = self.exact(label, key)
        # A key keeps capitals only to tell it from another word: "AIDS" never becomes "aid".
        if found is not None or key != key.lower() or self.spellings.get(label) == label:
            return found

        def distance(row: int) -> tuple[bool, bool, int]:
            own = self.labels[row]
            return own.isupper() != label.isupper(), own.lower() != label.lower(), row

        return min(self._folding_alike(label), key=distance, default=None)

    def find(self, typed: str, key: str | None = None) -> int | None:
        """Find the term that someone typed, whatever its case, accents, spaces and inflection.

        An exact label wins, and then the nearest spelling. `key` is one more form to try.
        """
        if typed in self._by_label:
            return self._by_label[typed]
        return next(iter(self.nearest(typed, key)), None)

    def nearest(
        self, typed: str, key: str | None = None, among: Collection[int] | None = None
    ) -> list[int]:
        """List the terms whose spellings are equally near to a text, the commonest first."""
        decomposed, typed_words, typed_signs = _decomposed(typed), words(typed), signs(typed)
        capitals = _NOT_A_CAPITAL.sub("", decomposed)
        is_function_word = self.is_function_word(typed)
        by_distance = defaultdict[tuple[int, ...], list[int]](list)
        for row, folding in self.candidates(typed, key).items():
            label, own_capitals = self.labels[row], self._capitals(row)
            lacks_capitals = own_capitals not in capitals
            if (among is None or row in among) and not (is_function_word and lacks_capitals):
                distance = (
                    signs(label) != typed_signs,
                    lacks_capitals,
                    not own_capitals,
                    _decomposed(label).encode().lower() != decomposed.encode().lower(),
                    words(label) != typed_words,
                    folding,
                )
                by_distance[distance].append(row)
        rows = by_distance[min(by_distance, default=())]
        return sorted(rows, key=lambda row: (-self.frequencies[row], self.labels[row]))

    def candidates(self, typed: str, key: str | None = None) -> dict[int, int]:
        """List the terms that a text may be a spelling of, with how much folding each takes."""
        # A key leaves out a qualifier, and "bass (guitar)" wins over "bass guitar".
        if "(" in typed and (found := self._verbatim(typed, typed.partition("(")[0])):
            return found
        if _CONTRACTION.search(typed) and self.is_function_word(typed):  # "he'll" is not "hell"
            return self._verbatim(typed, typed, key)
        return self._folding_alike(typed, key)

    def _verbatim(self, typed: str, text: str, key: str | None = None) -> dict[int, int]:
        """Pick, of the terms that fold as a text does, those that have just the typed words."""
        found = self._folding_alike(text, key)
        return {row: each for row, each in found.items() if words(self.labels[row]) == words(typed)}

    def is_function_word(self, text: str) -> bool:
        """Tell whether a text is one function word. A contraction such as "he'll" counts."""
        first, *rest = words(text) or [""]
        return self.spellings.get(first) == first and len(rest) == bool(_CONTRACTION.search(text))

    def _folding_alike(self, text: str, key: str | None = None) -> dict[int, int]:
        for row, spelling in chain.from_iterable(self._unfolded):
            self._by_lookup[lookup(bare_key(spelling))].append(row)
        self._unfolded = []
        written = words(text)
        folded = [self.spellings.get(word, word) for word in written]
        # As written; with every word folded; and with only the last, for "AIDS vaccines".
        forms = [*map("".join, (written, folded, written[:-1] + folded[-1:])), lookup(key or "")]
        return {
            row: forms.index(form)
            for form in filter(None, reversed(forms))
            for row in self._by_lookup.get(form, ())
        }

    def _capitals(self, row: int) -> str:
        """Find the capitals that set a term apart: those of "US" and "A stars", not of "Paris"."""
        label = self.labels[row]
        return _NOT_A_CAPITAL.sub("", self.keys[row] if re.search("[a-z]", label) else label)


def _first_rows(texts: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(texts), range(len(texts))[::-1], strict=True))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode(errors="replace").decode()
