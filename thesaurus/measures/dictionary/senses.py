"""Weighs dictionary senses by their fit to the corpus.

A sense fits if the words of its definition are commoner in the corpus than in the dictionary, and
are used as the term is. Astronomy abstracts are full of "celestial" and "hydrogen", near "star";
they have no "actor" at all.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import source_places
from thesaurus.measures.engines.dense import DenseRows, stored_vectors
from thesaurus.model.lexicon import Terms
from thesaurus.runtime.memo import memoised
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, Stage
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse
from thesaurus_etl.text.content import ContentWords

# What makes a sense e times less plausible: this much off its words' mean log ratio of
# frequencies, or off their mean cosine with the term.
FREQUENCY_STEP, COSINE_STEP = 0.8, 0.05
# The share of the definitions' words that a corpus all but lacks: if general, and if specialised.
FOREIGN_SHARES = (0.15, 0.3)
LEAST_FIT = -1.5
MOST_TELLING = 4  # no one word's log ratio counts for more
NEUTRAL_WORDS = 2  # added to each definition, so that a terse one is not judged on a word or two


@memoised
def gloss_words(dictionaries: Dictionaries, terms: Terms) -> tuple[Sparse, Terms]:
    """Return the meanings in the terms' glossary by their content words, and those words."""
    lexicon, glosses = dictionaries.lexicon, glossary(dictionaries, terms).glosses
    words = ContentWords.of((gloss.text for gloss in glosses), lexicon.normaliser)
    rows = np.array([*map(lexicon.find, words.keys)], np.int64)
    return words.counts(), Terms(words.keys, words.keys, rows)


def count_gloss_words(dictionaries: Dictionaries) -> Result:
    """Count the words of the vocabulary's definitions."""
    bags, words = gloss_words(dictionaries, dictionaries.lexicon.vocabulary)
    return Result(dict(zip(words.keys, bags.sum(axis=0).astype(int).tolist(), strict=True)))


@dataclass(frozen=True, eq=False)
class SenseModel:
    """Its arrays have an item for each sense in some terms' glossary."""

    dictionaries: Dictionaries
    gloss_counts: Stage  # of `count_gloss_words`
    usage_vectors: Sequence[Stage]  # none without a corpus
    workers: Workers

    @memoised
    def weights(self, terms: Terms) -> Floats:
        """Weigh the senses, from 1 for a term's most plausible down to 0."""
        senses = glossary(self.dictionaries, terms)
        scores = np.log(senses.priors) + self.fits(terms)
        best = np.full(len(terms), -np.inf)
        np.maximum.at(best, senses.terms, scores)
        weights: Floats = np.exp(scores - best[senses.terms]).astype(np.float32)
        return weights

    def fitting(self, terms: Terms) -> Flags:
        """Tell which senses the corpus bears out. The dictionaries may lack the one in use."""
        owners = glossary(self.dictionaries, terms).terms
        # The more senses a term has, the likelier one is to seem to fit by chance.
        least = LEAST_FIT + np.log(np.bincount(owners)[owners]) / 2
        return (self.fits(terms) >= least) | (not self.usage_vectors)

    def shares(self, terms: Terms) -> Floats:
        """Find each sense's part of the weight of its term's senses in the same dictionary."""
        senses, weights = glossary(self.dictionaries, terms), self.weights(terms)
        sources = source_places(senses.meanings[senses.places])
        groups = senses.terms * len(self.dictionaries.sources) + sources
        # If none of this dictionary's senses fits as another's does, it lacks the one in use.
        shares: Floats = weights / np.maximum(np.bincount(groups, weights), 0.5)[groups]
        return shares

    @cached_property
    def specialisation(self) -> float:
        """From 0 for a corpus of general language to 1 for that of one field."""
        if not self.usage_vectors or not self.dictionaries:
            return 0
        counts = self._gloss_counts
        rows = np.array([*map(self.dictionaries.lexicon.find, counts)], np.int64)
        is_foreign = self._log_ratios([*counts], rows) < -MOST_TELLING / 2
        share = is_foreign @ np.array([*counts.values()]) / max(counts.total(), 1)
        return float(np.interp(share, FOREIGN_SHARES, (0, 1)))

    @memoised
    def fits(self, terms: Terms) -> Floats:
        """Score the senses: above 0 for one that belongs in this corpus."""
        senses = glossary(self.dictionaries, terms)
        if not (size := len(senses.terms)) or not self.usage_vectors:
            return np.zeros(size)
        bags, words = gloss_words(self.dictionaries, terms)
        places, columns = bags[senses.places].nonzero()
        owners = senses.terms[places]
        is_other = (words.rows[columns] != terms.rows[owners]) | (words.rows[columns] < 0)
        places, columns, owners = places[is_other], columns[is_other], owners[is_other]

        scores = self._log_ratios(words.keys, words.rows)[columns] / FREQUENCY_STEP
        for stage in self.usage_vectors:
            usage = DenseRows(stored_vectors(stage, terms + words), self.workers)
            cosines = np.nan_to_num(usage.score(owners, len(terms) + columns))
            scores += cosines / (len(self.usage_vectors) * COSINE_STEP)
            del usage  # or it would stay while the next is read
        totals, counts = np.bincount(places, scores, size), np.bincount(places, minlength=size)
        # Neutral is the mean over the term's senses.
        usual = np.bincount(senses.terms, totals) / np.bincount(senses.terms, counts).clip(1)
        fits: Floats = (totals + NEUTRAL_WORDS * usual[senses.terms]) / (counts + NEUTRAL_WORDS)
        return fits

    @cached_property
    def _gloss_counts(self) -> Counter[str]:
        return Counter(self.gloss_counts.run().details)

    def _log_ratios(self, keys: Sequence[str], rows: Ints) -> Floats:
        """Tell how much commoner these words are in the corpus than in its terms' definitions."""
        counts, frequencies = self._gloss_counts, self.dictionaries.lexicon.frequencies
        in_corpus = (np.where(rows >= 0, frequencies[rows], 0) + 1) / frequencies.sum()
        in_glosses = (np.array([counts[key] for key in keys]) + 1) / (counts.total() + 1)
        ratios: Floats = np.log(in_corpus / in_glosses).clip(-MOST_TELLING, MOST_TELLING / 2)
        return ratios
