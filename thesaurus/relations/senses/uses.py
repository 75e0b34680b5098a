"""Samples the uses of some terms from as many documents as it can, with the terms around each."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.measures.corpus.passages import MOST_BLOCKS
from thesaurus.model.lexicon import Lexicon
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes
from thesaurus_etl.hashing import mixed
from thesaurus_etl.text.matching import Mentions
from thesaurus_etl.text.token_index import DOCUMENT_END, SENTENCE_END

WIDTH = 20  # how many mentions of terms, on each side, make a use's context


class Uses(NamedTuple):
    """The arrays have an item for each use, in order of term."""

    terms: Ints  # rows of the lexicon
    turns: Ints  # a document's first use is sampled before any document's second
    documents: Ints
    counts: Ints  # of the term in that document
    contexts: Ints  # a row of terms, padded with -1
    words: Ints  # the word before the use and the word after it
    forms: Ints  # of its last word; 0 at the start of a sentence, where a capital says nothing
    is_free: Flags  # it is not part of a longer term

    def where(self, chosen: Ints | Flags | slice) -> "Uses":
        return Uses._make(column[chosen] for column in self)

    def by_term(self) -> Iterator["Uses"]:
        starts = np.flatnonzero(np.diff(self.terms, prepend=-1, append=-1)).tolist()
        return (self.where(slice(*ends)) for ends in pairwise(starts))

    @property
    def shares(self) -> Floats:
        """The share of the term's uses that each stands for, if these are of one term."""
        _, places, sampled = np.unique(self.documents, return_inverse=True, return_counts=True)
        uses = self.counts / sampled[places]
        return np.asarray(uses / uses.sum())


def sample_uses(corpus: Corpus, lexicon: Lexicon, rows: Ints, most: int) -> Uses:
    """Take up to `most` uses of each of these terms."""
    matcher, is_wanted = corpus.matcher(lexicon), np.isin(np.arange(len(lexicon)), rows)

    def sample(block: Block) -> tuple[Uses, int]:
        uses = _in_block(block, matcher.find(block.words), is_wanted, most)
        return uses, int(np.count_nonzero(block.words == DOCUMENT_END))

    parts = corpus.map(sample, "senses", MOST_BLOCKS)
    uses, documents = next(parts)
    for part, count in parts:
        part = part._replace(documents=part.documents + documents)
        uses = Uses._make(map(np.concatenate, zip(uses, part, strict=True)))
        uses, documents = uses.where(_first_turns(uses.terms, uses.turns, most)), documents + count
    return uses


def _in_block(block: Block, mentions: Mentions, is_wanted: Flags, most: int) -> Uses:
    terms, starts, ends = mentions
    documents = np.cumsum(block.words == DOCUMENT_END, dtype=np.int32)[starts]
    is_free = np.diff(starts, append=-1) != 0
    is_free[1:] &= np.maximum.accumulate(ends)[:-1] < ends[1:]

    # A document's uses take their turns in a scrambled order, so that contexts seldom overlap.
    own = np.flatnonzero(is_wanted[terms])
    own = own[np.argsort(mixed(own.astype(np.uint64)))]
    own = own[np.argsort(pair_codes(terms[own], documents[own]), kind="stable")]
    codes = pair_codes(terms[own], documents[own])
    firsts, lasts = np.searchsorted(codes, codes), np.searchsorted(codes, codes, "right")
    turns = np.arange(len(own)) - firsts
    chosen = _first_turns(terms[own], turns, most)
    own = own[chosen]

    around = np.add.outer(own, np.r_[-WIDTH:0, 1 : WIDTH + 1], dtype=np.int32)
    around.clip(0, len(terms) - 1, out=around)
    is_context = (documents[around] == documents[own, None]) & (terms[around] != terms[own, None])
    words = block.words[np.column_stack([starts[own] - 1, ends[own]])]
    forms = block.forms[ends[own] - 1] * (words[:, 0] > SENTENCE_END)
    contexts, counts = np.where(is_context, terms[around], -1), (lasts - firsts)[chosen]
    about = documents[own], counts, contexts, words, forms, is_free[own]
    return Uses(terms[own], turns[chosen], *about)


def _first_turns(terms: Ints, turns: Ints, most: int) -> Ints:
    order = np.argsort(pair_codes(terms, turns), kind="stable")
    return order[np.arange(len(order)) - np.searchsorted(terms[order], terms[order]) < most]
