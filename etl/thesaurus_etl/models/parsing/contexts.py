"""Finds terms in parsed sentences, and the words that they depend on or govern."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from thesaurus_etl.arrays import Ints, Sparse, pointers, ranges
from thesaurus_etl.models.parsing import labels
from thesaurus_etl.models.parsing.packing import Parses
from thesaurus_etl.text.matching import Matcher, Mentions
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.token_index import RARE

ROLES = 2 * len(labels.TYPES)  # a word is the term's head or its dependent, by one of the types


def feature_name(lemma: str, role: int) -> str:
    """Name a feature: in "catch a cat", cat has `catch#OBJ` and catch has `cat#has-OBJ`."""
    return f"{lemma}#{'has-' * (role % 2)}{labels.TYPES[role // 2]}"


class ContextCounter:
    """Column `ROLES * word + role` counts a word of the corpus in one role."""

    def __init__(
        self, keys: Sequence[str], normaliser: Normaliser, word_ids: Mapping[str, int], words: int
    ) -> None:
        self.shape = (len(keys), ROLES * words)
        self._matcher = Matcher(keys, word_ids)
        self._normaliser, self._word_ids = normaliser, word_ids
        self._known: dict[str, list[int]] = {}

    def _words_of(self, token: str) -> list[int]:
        """Find the word ids in one of a parser's tokens, which may be as long as "gamma-ray"."""
        if token not in self._known:
            parts = [] if token in ("-", "‐", "‑") else self._normaliser.key(token).split(" ")
            self._known[token] = [self._word_ids.get(part, RARE) for part in parts]
        return self._known[token]

    def count(self, parses: Parses) -> Sparse:
        words = [*map(self._words_of, parses.forms.texts)]
        terms, starts, ends = self._mentions(parses, words)
        links, others, roles = _links(parses)
        heads = _heads(starts, ends, parses.heads)
        mentions = np.repeat(np.arange(len(terms)), links[heads + 1] - links[heads])
        found = ranges(links[heads], links[heads + 1])
        leaves = (others[found] < starts[mentions]) | (others[found] >= ends[mentions])
        found, mentions = found[leaves], mentions[leaves]
        last_words = [each[-1] if each else RARE for each in words]
        lemmas = parses.lemmas.spread(last_words)
        # A lemma that the corpus has only in irregular forms has no id of its own.
        lemmas = np.where(lemmas == RARE, parses.forms.spread(last_words), lemmas)
        cells = (terms[mentions], ROLES * lemmas[others[found]] + roles[found])
        return csr_array((np.ones(len(found), np.int32), cells), self.shape)

    def _mentions(self, parses: Parses, words: list[list[int]]) -> Mentions:
        """Find the mentions that cover whole tokens of the parser's, and place them by those."""
        forms, bounds = parses.forms.places, np.cumsum([0, *map(len, words)])
        # "A star is born" is not about A stars.
        is_letter = parses.forms.spread(len(text) == 1 for text in parses.forms.texts) > 0
        forms = np.where(is_letter & (np.roll(forms, 1) == 0), parses.lemmas.places, forms)
        flat = np.fromiter(chain.from_iterable(words), np.int32)
        terms, starts, ends = self._matcher.find(flat[ranges(bounds[forms], bounds[forms + 1])])
        tokens = np.repeat(np.arange(len(forms)), np.diff(bounds)[forms])
        begins = np.diff(tokens, prepend=-1, append=len(forms)) > 0
        is_whole = begins[starts] & begins[ends]
        return Mentions(terms[is_whole], tokens[starts[is_whole]], tokens[ends[is_whole] - 1] + 1)


def _links(parses: Parses) -> tuple[Ints, Ints, Ints]:
    """List the dependencies from both ends: each word's first link, the other words, the roles."""
    types = parses.dependencies.spread(map(labels.dependency_type, parses.dependencies.texts))
    classes = parses.tags.spread(map(labels.word_class, parses.tags.texts))
    types[(types == labels.ADV) & (classes[parses.heads] == labels.ADJECTIVE)] = labels.AMOD
    below = np.flatnonzero(parses.heads != np.arange(len(types)))
    above = parses.heads[below]
    owners, roles = np.r_[below, above], np.r_[2 * types[below], 2 * types[below] + 1]
    order = np.argsort(owners, kind="stable")
    return pointers(owners[order], len(types)), np.r_[above, below][order], roles[order]


def _heads(starts: Ints, ends: Ints, heads: Ints) -> Ints:
    """Find each span's last word that depends on no other word of the span."""
    spans, words = np.repeat(np.arange(len(starts)), ends - starts), ranges(starts, ends)
    above = heads[words]
    is_top = (above == words) | (above < starts[spans]) | (above >= ends[spans])
    found = starts.copy()
    np.maximum.at(found, spans[is_top], words[is_top])
    return found
