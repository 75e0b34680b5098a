"""Picks the few sentences that may state what a term is, with arrays, since reading is slow."""

import numpy as np

from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.headwords import NAME_TOKENS
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.sentences import Sentences, Splitter
from thesaurus_etl.text.statements import StatementReader
from thesaurus_etl.text.token_index import TokenIndex

SEPARATORS = [":", " :", " -", " –", " —", "—", " --", "»", " »"]
CLOSERS = [*"\"'’”“),»", " »"]  # may stand between a name and its verb


class Sieve:
    def __init__(self, index: TokenIndex, splitter: Splitter, reader: StatementReader) -> None:
        self._is_word = np.array([form[-1:].isalpha() for form in index.forms])
        spelt, among = splitter.forms_spelt, index.forms_among
        self._is_article = spelt(reader.articles)
        self._is_naming = spelt(reader.wording.naming)
        self._is_closer = among(CLOSERS)
        self._is_link = spelt(reader.wording.verbs) | among(SEPARATORS)
        self._opens_aside = spelt(reader.conjunctions) | among([" (", ","])

    def passes(self, forms: Ints, sentences: Sentences, mentions: Mentions) -> Flags:
        """Tell which sentences have a term where a statement has its name."""
        before = mentions.starts - 1
        before -= self._is_article[forms[before]]
        ends = mentions.ends[~self._is_word[forms[before]]]
        follows_name = np.zeros(len(forms), bool)
        follows_name[ends] = True
        follows_name[ends + self._is_closer[forms[ends]]] = True

        is_link, reach = self._is_link[forms], 2 * NAME_TOKENS
        is_linked = sentences.have(follows_name & (is_link | self._is_article[forms]), reach)
        # The end of an aside or of another name is not marked, so any link will do after one.
        has_aside = sentences.have(follows_name & self._opens_aside[forms], NAME_TOKENS)
        is_linked |= has_aside & sentences.have(is_link, reach)
        return is_linked | sentences.have(self._is_naming[forms])
