"""Chooses the sentences worth parsing: about as many for each term, or all of a rare one's.

Order a term's sentences by their hash, read as a number from 0 to 1. A sentence's place in that
order is then about its hash times the term's frequency, which takes no sorting and hardly moves as
the corpus grows. The sample is the sentences whose best place, over their terms, is earliest.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus_etl.arrays import Floats, Ints, ranges
from thesaurus_etl.hashing import Hashes, mixed
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import SENTENCE_END

SHORTEST, LONGEST = 3, 100  # tokens; what lies outside is mostly headings, lists and tables


class Sentences(NamedTuple):
    hashes: Hashes
    places: Floats
    lengths: Ints
    forms: Ints  # of all of them, one after another

    def earliest(self, budget: int) -> "Sentences":
        """Keep the distinct sentences, in order of place, until they reach the budget."""
        distinct = np.unique(self.hashes, return_index=True)[1]
        order = distinct[np.argsort(self.places[distinct], kind="stable")]
        order = order[np.cumsum(self.lengths[order]) - self.lengths[order] < budget]
        ends = np.cumsum(self.lengths)[order]
        forms = self.forms[ranges(ends - self.lengths[order], ends)]
        return Sentences(self.hashes[order], self.places[order], self.lengths[order], forms)


def sample_sentences(
    blocks: Callable[[], Iterable[tuple[Ints, Ints]]],
    form_hashes: Hashes,
    matcher: Matcher,
    frequencies: Ints,
    budget: int,
) -> dict[int, list[int]]:
    """Choose at most `budget` tokens of sentences, and return their forms by signed hash.

    A block is its forms and its words.
    """

    def mentions() -> Iterator[tuple[Sentences, Ints, Ints, Floats]]:
        for forms, words in blocks():
            ends = np.flatnonzero(words <= SENTENCE_END) + 1
            lengths = np.diff(ends, prepend=0)
            positions = ranges(np.zeros_like(lengths), lengths).astype(np.uint64)
            marks = np.add.reduceat(mixed(form_hashes[forms] + positions), ends - lengths)
            terms, starts, _ = matcher.find(words)
            owners = np.repeat(np.arange(len(ends)), lengths)[starts]
            fits = ((lengths >= SHORTEST) & (lengths <= LONGEST))[owners]
            sentences = Sentences(marks, np.full(len(ends), np.inf), lengths, forms)
            yield sentences, terms[fits], owners[fits], marks[owners[fits]] / 2.0**64

    firsts = np.ones(len(frequencies))
    for _, terms, _, draws in mentions():
        np.minimum.at(firsts, terms, draws)
    sample = Sentences(np.empty(0, np.uint64), np.empty(0), *np.empty((2, 0), np.int32))
    for sentences, terms, owners, draws in mentions():
        uses, lead = np.maximum(frequencies[terms], 1), draws - firsts[terms]
        # Every term's first sentence comes before any term's second, the rarest term's first.
        np.minimum.at(sentences.places, owners, np.where(lead > 0, lead * uses, -1 / uses))
        sample = Sentences._make(map(np.concatenate, zip(sample, sentences, strict=True)))
        sample = sample.earliest(budget)

    bounds = pairwise(np.cumsum([0, *sample.lengths[np.isfinite(sample.places)]]).tolist())
    return {
        mark: sample.forms[start:end].tolist()
        for mark, (start, end) in zip(sample.hashes.view(np.int64).tolist(), bounds, strict=False)
        if end <= budget
    }
