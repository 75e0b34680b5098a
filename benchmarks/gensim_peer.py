"""The peer of gensim_race.py: lemmatise, train Word2Vec, and find each common word's nearest."""

import re
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import simplemma

from thesaurus.runtime.workers import Workers, slices

K, SEARCH_ROWS, BATCH_DOCUMENTS = 50, 1000, 500
WORD = re.compile(r"\w+")


@cache
def _lemmatiser(language):
    return cache(lambda word: simplemma.lemmatize(word, language).lower())


def lemmas(text, language):
    return map(_lemmatiser(language), WORD.findall(text))


def _lines(texts, language):
    """A paragraph a line, since gensim cuts a line short at 10,000 words."""
    paragraphs = (paragraph for text in texts for paragraph in text.split("\n\n"))
    return "".join(" ".join(lemmas(paragraph, language)) + "\n" for paragraph in paragraphs)


def write_lemmas(texts, language, path):
    batches = iter(lambda: list(islice(texts, BATCH_DOCUMENTS)), [])
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            Workers().map(partial(_lines, language=language), batches, interpreted=True)
        )


def nearest(unit):
    """Each row's K nearest others, best first."""
    k, found = min(K, len(unit) - 1), []
    for rows in slices(len(unit), SEARCH_ROWS):
        scores = unit[rows] @ unit.T
        np.fill_diagonal(scores[:, rows], -2)
        best = np.argpartition(scores, -k, axis=1)[:, -k:]
        order = np.argsort(-np.take_along_axis(scores, best, 1), axis=1)
        found.append(np.take_along_axis(best, order, 1))
    return np.concatenate(found)


class Relation(NamedTuple):
    related: str
    type: str = "related"


class Entry(NamedTuple):
    relations: list[Relation]
    other_senses: tuple = ()


class Peer:
    """Word vectors in the shape that thesaurus.evaluate takes."""

    def __init__(self, project, vectors, neighbours):
        self.project, self.vectors, self.neighbours = project, vectors, neighbours

    def _row(self, term):
        """By its lemma or, failing that, as written."""
        rows = self.vectors.key_to_index
        lemma = " ".join(lemmas(term, self.project.config.language))
        return rows.get(lemma, rows.get(term.lower()))

    def score(self, pairs, measure=None):
        unit = self.vectors.get_normed_vectors()
        rows = ((self._row(term), self._row(related)) for term, related in pairs)
        return [None if None in pair else float(unit[pair[0]] @ unit[pair[1]]) for pair in rows]

    def similar(self, term, limit):
        row = self._row(term)
        found = (
            self.neighbours[row, :limit] if row is not None and row < len(self.neighbours) else ()
        )
        return Entry([Relation(self.vectors.index_to_key[other]) for other in found])
