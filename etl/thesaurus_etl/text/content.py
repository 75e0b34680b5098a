"""The content words of short texts, such as a dictionary's definitions."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus_etl.arrays import Ints, Sparse
from thesaurus_etl.text.normaliser import Normaliser, stop_words
from thesaurus_etl.text.token_index import Kind, kind_of
from thesaurus_etl.text.tokens import token, tokenise


class ContentWords(NamedTuple):
    """`words` and `texts` have an item for each occurrence, in order."""

    keys: list[str]  # sorted; a word is a place in this list
    words: Ints
    texts: Ints
    size: int  # the number of texts

    @classmethod
    def of(cls, texts: Iterable[str], normaliser: Normaliser) -> "ContentWords":
        forms, documents = tokenise(texts)
        folded = [normaliser.token_key(token(form)) for form in forms]
        stop = stop_words(normaliser.language)
        keys = sorted(key for key in set(folded) if kind_of(key, stop) == Kind.CONTENT)
        places = {key: place for place, key in enumerate(keys)}
        word_of_form = np.array([places.get(key, -1) for key in folded], np.int32)
        words = word_of_form[np.frombuffer(b"".join(documents), np.int32)]
        lengths = np.array([len(document) // 4 for document in documents], np.int64)
        owners = np.repeat(np.arange(len(documents), dtype=np.int32), lengths)
        return cls(keys, words[words >= 0], owners[words >= 0], len(documents))

    def counts(self) -> Sparse:
        """Count each word in each text. The texts are the rows."""
        return tally(self.texts, self.words, (self.size, len(self.keys)))


def tally(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """Count how often each pair of a row and a column is listed."""
    places = (rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False))
    return csr_array((np.ones(len(rows), np.float32), places), shape)
