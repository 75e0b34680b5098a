"""Weighs dictionary senses by their fit to the corpus.

A sense fits if the words of its definition are commoner in the corpus than in the dictionary, and
are used as the term is. Astronomy abstracts are full of "celestial" and "hydrogen", near "star";
they have no "actor" at all.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import source_places
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.corpus import lsa, windows
from thesaurus.model.lexicon import Terms
from thesaurus.store.stages import Result
from thesaurus_etl.arrays import Flags, Floats, Ints, Sparse
from thesaurus_etl.text.content import ContentWords

USAGES = (windows.PRESETS["PPMI-SVD"], lsa.PRESETS["LSA-Tasa"])
# What makes a sense e times less plausible: this much off its words' mean log ratio of
# frequencies, or off their mean cosine with the term.
FREQUENCY_STEP, COSINE_STEP = 0.8, 0.05
# The share of the definitions' words that a corpus all but lacks: if general, and if specialised.
FOREIGN_SHARES = (0.15, 0.3)
LEAST_FIT = -1.5
MOST_TELLING = 4  # no one word's log ratio counts for more
NEUTRAL_WORDS = 2  # added to each definition, so that a terse one is not judged on a word or two


def sense_inputs(evidence: Evidence) -> Any:
    """All that decides the weights, apart from the lexicon."""
    return evidence.contents("corpus", *DICTIONARIES)


def sense_weights(evidence: Evidence, terms: Terms) -> Floats:
    """For each sense in the terms' glossary: 1 for its term's most plausible, down to 0."""

    def weigh() -> Floats:
        senses = glossary(evidence, terms)
        merits = np.log(senses.priors) + sense_fits(evidence, terms)
        best = np.full(len(terms), -np.inf)
        np.maximum.at(best, senses.terms, merits)
        weights: Floats = np.exp(merits - best[senses.terms]).astype(np.float32)
        return weights

    return evidence.remember(("sense weights", terms), weigh)


def fitting_senses(evidence: Evidence, terms: Terms) -> Flags:
    """Which senses the corpus bears out. None may be, if the dictionaries lack the one in use.

    The more senses a term has, the likelier one is to seem to fit by chance.
    """
    owners = glossary(evidence, terms).terms
    is_fitting: Flags = (
        sense_fits(evidence, terms) >= LEAST_FIT + np.log(np.bincount(owners)[owners]) / 2
    )
    return is_fitting if evidence.sources_of("corpus") else np.ones(len(owners), bool)


def sense_shares(evidence: Evidence, terms: Terms) -> Floats:
    """Each sense's part of the weight of its term's senses in the same dictionary."""
    senses, weights = glossary(evidence, terms), sense_weights(evidence, terms)
    sources = source_places(senses.meanings[senses.places])
    groups = senses.terms * len(evidence.sources) + sources
    # If none of this dictionary's senses fits as another's does, it lacks the one in use.
    shares: Floats = weights / np.maximum(np.bincount(groups, weights), 0.5)[groups]
    return shares


def gloss_words(evidence: Evidence, terms: Terms) -> tuple[Sparse, Terms]:
    """The meanings in the terms' glossary by their content words, and those words."""

    def read() -> tuple[Sparse, Terms]:
        texts = (gloss.text for gloss in glossary(evidence, terms).glosses)
        words = ContentWords.of(texts, evidence.lexicon.normaliser)
        rows = np.array([evidence.lexicon.find(key) for key in words.keys], np.int64)
        return words.counts(), Terms(words.keys, words.keys, rows)

    return evidence.remember(("gloss words", terms), read)


def sense_fits(evidence: Evidence, terms: Terms) -> Floats:
    """For each sense in the terms' glossary: above 0 if it belongs in this corpus."""
    size = len(glossary(evidence, terms).terms)
    if not size or not evidence.sources_of("corpus"):
        return np.zeros(size)
    return evidence.remember(("sense fits", terms), lambda: _fits(evidence, terms))


def _fits(evidence: Evidence, terms: Terms) -> Floats:
    senses, (bags, words) = glossary(evidence, terms), gloss_words(evidence, terms)
    places, columns = bags[senses.places].nonzero()
    owners = senses.terms[places]
    is_other = (words.rows[columns] != terms.rows[owners]) | (words.rows[columns] < 0)
    places, columns, owners = places[is_other], columns[is_other], owners[is_other]

    merits = _log_ratios(evidence, words.keys, words.rows)[columns] / FREQUENCY_STEP
    for usage in USAGES:
        cosines = usage.prepare(evidence, terms + words).score(owners, len(terms) + columns)
        merits += np.nan_to_num(cosines) / (len(USAGES) * COSINE_STEP)
    size = len(senses.terms)
    totals, counts = np.bincount(places, merits, size), np.bincount(places, minlength=size)
    # Neutral is the mean over the term's senses.
    usual = np.bincount(senses.terms, totals) / np.bincount(senses.terms, counts).clip(1)
    fits: Floats = (totals + NEUTRAL_WORDS * usual[senses.terms]) / (counts + NEUTRAL_WORDS)
    return fits


def specialisation(evidence: Evidence) -> float:
    """From 0 for a corpus of general language to 1 for that of one field."""
    if not evidence.sources_of("corpus") or not evidence.sources_of(*DICTIONARIES):
        return 0
    return evidence.keep("specialisation", lambda: _specialisation(evidence))


def _specialisation(evidence: Evidence) -> float:
    defined = _defined(evidence)
    rows = np.array([evidence.lexicon.find(key) for key in defined], np.int64)
    is_foreign = _log_ratios(evidence, [*defined], rows) < -MOST_TELLING / 2
    share = is_foreign @ np.array([*defined.values()]) / max(defined.total(), 1)
    return float(np.interp(share, FOREIGN_SHARES, (0, 1)))


def _defined(evidence: Evidence) -> Counter[str]:
    """The words of the vocabulary's definitions."""

    def count() -> Result:
        bags, words = gloss_words(evidence, evidence.lexicon.vocabulary)
        return Result(dict(zip(words.keys, bags.sum(axis=0).astype(int).tolist(), strict=True)))

    def read() -> Counter[str]:
        stage = evidence.stages.run("words", "glosses", sense_inputs(evidence), count)
        return Counter(stage.details)

    return evidence.keep("defined", read)


def _log_ratios(evidence: Evidence, keys: Sequence[str], rows: Ints) -> Floats:
    """How much commoner these words are in the corpus than in the vocabulary's definitions."""
    defined, frequencies = _defined(evidence), evidence.lexicon.frequencies
    in_corpus = (np.where(rows >= 0, frequencies[rows], 0) + 1) / frequencies.sum()
    in_glosses = (np.array([defined[key] for key in keys]) + 1) / (defined.total() + 1)
    ratios: Floats = np.log(in_corpus / in_glosses).clip(-MOST_TELLING, MOST_TELLING / 2)
    return ratios
