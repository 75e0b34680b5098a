"""The links that dictionaries make from some terms, each as strong as its sense is plausible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

import numpy as np
from scipy.sparse import csr_array

from thesaurus.dictionaries.glossary import Glossary, glossary
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import read_links_around, read_meaning_words
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus_etl.arrays import Floats, Ints, ranges
from thesaurus_etl.text.definitions import DefinitionReader
from thesaurus_etl.text.languages import language_of

# What the other word is to the term. "Equivalent" and "genus" are read out of definitions.
Link = Literal[
    "synonym", "listed synonym", "variant", "redirect", "equivalent", "similar", "antonym",
    "hypernym", "genus", "hyponym", "derivation", "other",
]  # fmt: skip
LINKS: Sequence[Link] = get_args(Link)

_BY_MEANING: dict[str, tuple[Link, Link]] = {  # a link as it is stated, and read backwards
    "hypernym": ("hypernym", "hyponym"),
    "instance_hypernym": ("hypernym", "hyponym"),
    "hyponym": ("hyponym", "hypernym"),
    "instance_hyponym": ("hyponym", "hypernym"),
    "similar": ("similar", "similar"),
    "antonym": ("antonym", "antonym"),
}
_BY_WORD: dict[str, Link] = {
    "synonym": "listed synonym",
    "variant": "variant",
    "redirect": "redirect",
    "antonym": "antonym",
    "hypernym": "hypernym",
    "hyponym": "hyponym",
    "derivation": "derivation",
    **dict.fromkeys(["expansion", "holonym", "meronym", "coordinate", "related"], "other"),
}
SENSELESS = 0.5  # the strength of a link that is made between words, whatever their senses


@dataclass(frozen=True)
class DictionaryLinks:
    """The arrays have an item for each link."""

    terms: Ints
    types: Ints  # places in LINKS
    others: Ints  # values of `numbers`
    weights: Floats  # of the term's sense
    shares: Floats  # that sense's part of the weight of all the term's senses in its dictionary
    other_ranks: Ints  # of the other word's sense, in its dictionary
    numbers: dict[str, int]  # by key

    def to(self, targets: Terms, *types: Link) -> tuple[Ints, Ints]:
        """Find the links of these types that end at one of the targets, and their targets."""
        numbered = np.array([self.numbers.get(key, -1) for key in targets.keys], np.int64)
        order = np.argsort(numbered, kind="stable")
        chosen = np.flatnonzero(np.isin(self.types, [LINKS.index(each) for each in types]))
        starts = np.searchsorted(numbered[order], self.others[chosen])
        ends = np.searchsorted(numbered[order], self.others[chosen], "right")
        return np.repeat(chosen, ends - starts), order[ranges(starts, ends)]

    def dominance(self, targets: Terms, link: Link) -> Pairs:
        """For each term and target, find the share of the term's uses in which the link holds."""
        chosen, ends = self.to(targets, link)
        cells = (self.shares[chosen], (self.terms[chosen], ends))
        return Pairs.of(csr_array(cells, (self.terms.max(initial=0) + 1, len(targets))))

    def strongest(self, targets: Terms, *types: Link) -> Pairs:
        """For each term and target, find the weight of its most plausible such link."""
        chosen, ends = self.to(targets, *types)
        return Pairs(self.terms[chosen], ends, self.weights[chosen]).distinct()


@memoised
def dictionary_links(model: SenseModel, terms: Terms) -> DictionaryLinks:
    dictionaries, numbers = model.dictionaries, dict[str, int]()
    if not dictionaries:
        none, weights = np.empty(0, np.int32), np.empty(0, np.float32)
        return DictionaryLinks(none, none, none, weights, weights, none, numbers)
    senses, key = glossary(dictionaries, terms), dictionaries.lexicon.normaliser.key
    number = cache(lambda word: numbers.setdefault(key(word), len(numbers)))

    def table(found: Iterator[tuple[int, Link, str, int]]) -> Ints:
        codes = {link: code for code, link in enumerate(LINKS)}
        rows = [(start, codes[link], number(word), rank) for start, link, word, rank in found]
        return np.array(rows, np.int32).reshape(-1, 4)

    of_meanings = table(_of_meanings(dictionaries, senses))
    of_meanings = of_meanings[np.argsort(of_meanings[:, 0], kind="stable")]
    starts, ends = (np.searchsorted(of_meanings[:, 0], senses.places + i) for i in (0, 1))
    of_senses = of_meanings[ranges(starts, ends)]
    of_senses[:, 0] = np.repeat(senses.terms, ends - starts)
    by_word = dictionaries.word_links([*_BY_WORD], terms.labels)
    of_words = table((term, _BY_WORD[kind], other, 1) for term, kind, other in by_word)
    rows = np.concatenate([of_senses, of_words])
    is_other = rows[:, 2] != np.array([numbers.get(key, -1) for key in terms.keys])[rows[:, 0]]
    weights, shares = (
        np.r_[np.repeat(values, ends - starts), np.full(len(of_words), SENSELESS)][is_other]
        for values in (model.weights(terms), model.shares(terms))
    )
    owners, types, others, ranks = rows[is_other].T
    return DictionaryLinks(owners, types, others, weights.astype("f4"), shares, ranks, numbers)


def _of_meanings(
    dictionaries: Dictionaries, senses: Glossary
) -> Iterator[tuple[int, Link, str, int]]:
    places = {meaning: place for place, meaning in enumerate(senses.meanings.tolist())}
    links: set[tuple[int, Link, int]] = {(meaning, "synonym", meaning) for meaning in places}
    for start, kind, end in read_links_around(dictionaries.sources, senses.meanings):
        forwards, backwards = _BY_MEANING.get(kind, ("other", "other"))
        links |= {(start, forwards, end), (end, backwards, start)}
    wanted = sorted(link for link in links if link[0] in places)
    words = read_meaning_words(dictionaries.sources, np.array([end for *_, end in wanted], int))
    for start, link, end in wanted:
        for word, rank in words.get(end, {}).items():
            yield places[start], link, word, rank
    if language_of(dictionaries.lexicon.language).definitions:
        yield from _of_definitions(dictionaries.lexicon, senses)


def _of_definitions(lexicon: Lexicon, senses: Glossary) -> Iterator[tuple[int, Link, str, int]]:
    reader = DefinitionReader(lexicon.language)
    is_term = cache(lambda text: 0 <= lexicon.find(text) < lexicon.size)
    for place, gloss in enumerate(senses.glosses):
        for word in reader.equivalents(gloss.definition):
            yield place, "equivalent", word, 1
        if gloss.part_of_speech == "noun":
            words = reader.genus(gloss.definition, gloss.kind == "dbpedia")[-4:]
            phrases = (" ".join(words[start:]) for start in range(len(words)))
            if longest := next(filter(is_term, phrases), None):
                yield place, "genus", longest, 1
