"""Cuts a block of tokens into sentences that are fit to quote."""

from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.token_index import NAMELESS_FORMS, SENTENCE_END, TokenIndex
from thesaurus_etl.text.tokens import PARAGRAPH_END


class Sentences(NamedTuple):
    """The arrays have an item for each sentence."""

    starts: Ints
    ends: Ints  # one past the last token
    opens_paragraph: Flags
    has_full_stop: Flags
    documents: Ints  # counted from the block's first

    def have(self, is_wanted: Flags, within: int | None = None) -> Flags:
        """Tell which have a wanted token, or have one within so many of their start."""
        places = np.flatnonzero(is_wanted)
        ends = np.minimum(self.ends, self.starts + within) if within else self.ends
        return np.searchsorted(places, ends) > np.searchsorted(places, self.starts)


class Splitter:
    """Unlike `TokenIndex.words`, it reads on after "Fig.", and keeps a closing quotation mark."""

    def __init__(self, index: TokenIndex, abbreviations: str) -> None:
        self.index = index
        self._is_break = index.forms_among(["", PARAGRAPH_END])
        self._is_closer = index.forms_among(')"”’»')
        self._is_attached = np.array([form[:1] != " " for form in index.forms])
        self._is_attached &= ~self._is_break & ~index.forms_among(NAMELESS_FORMS)
        is_initial = np.array([len(form) == 2 and form[1].isalpha() for form in index.forms])
        self._is_abbreviation = self.forms_spelt(abbreviations) | is_initial

    def forms_spelt(self, words: str) -> Flags:
        """Tell which forms are one of these words, in any case."""
        spelt = {self.index.normaliser.spelling(word) for word in words.split()}
        is_listed = np.fromiter(map(spelt.__contains__, self.index.spellings), bool)
        return is_listed[self.index.spelling_of_form]

    def split(self, forms: Ints, words: Ints) -> Sentences:
        is_break = self._is_break[forms]
        stops = np.flatnonzero((words == SENTENCE_END) & ~is_break)
        stops += self._is_closer[forms[stops + 1]]
        following = forms[stops + 1]
        goes_on = self._is_attached[following] | self.index.is_lower[following]
        goes_on |= self._is_abbreviation[forms[stops - 1]] & ~self._is_break[following]
        stops = stops[~goes_on]
        is_last = np.roll(is_break, -1)
        is_last[stops] = True
        # A block ends with the end of a document, which is also what comes before its first word.
        starts = np.flatnonzero(np.roll(is_last | is_break, 1) & ~is_break)
        ends = np.flatnonzero(is_last & ~is_break) + 1
        documents = np.searchsorted(np.flatnonzero(forms == 0), starts)
        return Sentences(starts, ends, is_break[starts - 1], np.isin(ends - 1, stops), documents)
