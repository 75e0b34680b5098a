"""A small search engine that scores as Lucene does, for measuring what expansion gains."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
import regex
from nltk.stem.snowball import SnowballStemmer
from scipy.sparse import csr_array

from thesaurus.query.bm25 import Bm25
from thesaurus_etl.arrays import Floats
from thesaurus_etl.text.normaliser import stop_words

Words = tuple[str, ...]
Rules = dict[Words, dict[Words, None]]  # the alternatives, in order, that some words map to

SNOWBALL = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nl": "dutch",
    "nb": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}
_WORD = regex.compile(r"\w+")
_ESCAPED = re.compile(r"\\.")


class SearchEngine:
    def __init__(self, documents: Iterable[str], language: str) -> None:
        self._stops = stop_words(language)
        self._stem: Callable[[str], str] = (
            cache(SnowballStemmer(SNOWBALL[language]).stem) if language in SNOWBALL else str
        )
        self._rows = {"": 0}  # an empty row, for the words that no document has
        rows, counts, ends = array("i"), array("f"), array("q", [0])
        for document in documents:
            found = Counter(self.analyse(document))
            rows.extend(self._rows.setdefault(word, len(self._rows)) for word in found)
            counts.extend(found.values())
            ends.append(len(rows))
        cells = (np.asarray(counts), np.asarray(rows), np.asarray(ends))
        self._bm25 = Bm25(csr_array(cells, (len(ends) - 1, len(self._rows))).T.tocsr())

    def analyse(self, text: str) -> Words:
        words = _WORD.findall(text.lower())
        return tuple(self._stem(word) for word in words if word not in self._stops)

    def search(self, terms: Iterable[tuple[str, float]]) -> Floats:
        """Score each document. Every word of a term has the term's weight."""
        return self._scores([(word, weight) for t, weight in terms for word in self.analyse(t)])

    def read_rules(self, lines: Iterable[str]) -> Rules:
        """Read the rules of a synonym file that `export solr` wrote."""
        rules: Rules = defaultdict(dict)
        for line in (line for line in lines if not line.startswith("#")):
            sides = _ESCAPED.sub(" ", line).split("=>")  # the analyser drops punctuation anyway
            left, right = ([*filter(None, map(self.analyse, sides[i].split(",")))] for i in (0, -1))
            for words in left:
                rules[words] |= dict.fromkeys(right)
        return dict(rules)

    def search_with_synonyms(self, query: str, rules: Rules) -> Floats:
        """Score each document for a query, as Lucene does behind a synonym filter.

        Single words that are synonyms count as one word. If any alternative has several words,
        each alternative scores on its own, in the documents that have all of its words.
        """
        scores = self._scores([])
        for alternatives in _alternatives(self.analyse(query), rules):
            if all(len(words) == 1 for words in alternatives):
                rows = np.array([self._rows.get(word, 0) for (word,) in alternatives])
                scores += self._bm25.blended_scores(rows)
                continue
            for words in alternatives:
                parts = np.array([self._scores([(word, 1)]) for word in words])
                scores += parts.sum(axis=0) * parts.all(axis=0)
        return scores

    def _scores(self, words: list[tuple[str, float]]) -> Floats:
        rows = np.array([self._rows.get(word, 0) for word, _ in words], int)
        return self._bm25.scores(rows, np.array([weight for _, weight in words], float))


def _alternatives(words: Words, rules: Rules) -> Iterator[list[Words]]:
    """Apply the rules from left to right. The longest match wins."""
    while words:
        size = next((size for size in range(len(words), 1, -1) if words[:size] in rules), 1)
        yield list(rules.get(words[:size], [words[:size]]))
        words = words[size:]
