"""Finds the paragraphs that a corpus repeats: menus, footers, headings and disclaimers."""

from collections.abc import Iterable

import numpy as np

from thesaurus_etl.arrays import Flags, Ints, compiled
from thesaurus_etl.text.token_index import DOCUMENT_END, Kind, TokenIndex
from thesaurus_etl.text.tokens import PARAGRAPH_END

FEWEST_COPIES = 20


class Paragraphs:
    """Paragraphs are the same if they differ only in numbers, addresses and punctuation."""

    def __init__(self, index: TokenIndex) -> None:
        self._is_end = index.forms_among([PARAGRAPH_END])
        self._is_word = index.kinds >= Kind.STOP

    def hashes(self, forms: Ints, words: Ints) -> Ints:
        return self._split(forms, words)[0]

    def copies(self, forms: Ints, words: Ints, repeated: Ints) -> Flags:
        """Tell whether each token is in a repeated paragraph that the block has had before."""
        hashes, lengths = self._split(forms, words)
        is_copy = np.isin(hashes, repeated)
        is_copy[np.unique(hashes, return_index=True)[1]] = False
        return np.repeat(is_copy, lengths)

    def _split(self, forms: Ints, words: Ints) -> tuple[Ints, Ints]:
        ends = np.flatnonzero(self._is_end[forms] | (words == DOCUMENT_END)) + 1
        return _hashes(words, ends, self._is_word), np.diff(ends, prepend=0)


def repeated_hashes(blocks: Iterable[Ints]) -> Ints:
    hashes, copies = np.unique(np.concatenate([[0], *blocks]), return_counts=True)
    return np.asarray(hashes[(copies >= FEWEST_COPIES) & (hashes != 0)])


@compiled
def _hashes(words: Ints, ends: Ints, is_word: Flags) -> Ints:
    """Hash each paragraph's words. A document's only paragraph gets 0: it is never boilerplate."""
    hashes = np.zeros(len(ends), np.int64)
    start = 0
    for paragraph, end in enumerate(ends):
        # A block ends with the end of a document, which is also what comes before its first word.
        if words[start - 1] != DOCUMENT_END or words[end - 1] != DOCUMENT_END:
            value = 0
            for word in words[start:end]:
                if is_word[word]:
                    value = (value + word) * 0x5851F42D4C957F2D
            hashes[paragraph] = value
        start = end
    return hashes
