"""Decides which pairs are synonyms, and which are only likely to be."""

import numpy as np

from thesaurus.learning.correction import Features
from thesaurus.learning.trees import Trees
from thesaurus.model.designations import differ_in_number_or_sign
from thesaurus.model.pairs import SURE, Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus.relations.synonyms.candidates import candidate_pairs
from thesaurus.relations.synonyms.features import pair_features
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.relations.synonyms.wording import NO_CLIPPING, Wording
from thesaurus.store.stages import Result, Stage
from thesaurus.terms.head_words import swapped, swaps_of
from thesaurus.terms.variants import term_variants
from thesaurus_etl.arrays import Flags, Floats, Ints

PUBLISHED, PROPOSED, RESPELT = 0.8, 0.4, 0.99  # probabilities
# The first of these features that a pair has gives the reason.
REASONS = {
    "respelt": "They are spelling variants.",
    "corpus definitions": "The corpus defines the acronym so.",
    "rephrased": "They differ only by a variant or an acronym.",
    "corpus alias": "The corpus calls one by the other.",
    "corpus bracket": "The corpus puts one in brackets after the other.",
    "is clipped": "One is short for the other.",
    "same roots in any order": "They are made of the same words.",
    "dictionary synonym": "A dictionary gives them the same sense.",
    "dictionary listed": "A dictionary lists one under the other.",
    "part dictionary synonym": "They differ only by a synonym.",
    "roots included": "One leaves out a word that it implies.",
    "always": "They are alike in meaning and in use.",
}


def classify_synonyms(witnesses: Witnesses, trees: Trees) -> Result:
    """List the likely pairs: their rows, type, reason and probability in thousandths."""
    wording = Wording(witnesses.lexicon.language)
    left, right = candidate_pairs(witnesses, wording)
    if not len(left):
        return Result([])
    features: Features = pair_features(witnesses, wording, left, right)
    probabilities, is_clipped = _probabilities(trees, features), features["clipping"] < NO_CLIPPING
    labels = witnesses.lexicon.labels
    for pair in np.flatnonzero(probabilities >= PROPOSED).tolist():
        probabilities[pair] *= not differ_in_number_or_sign(labels[left[pair]], labels[right[pair]])
    signs = {**features, "is clipped": is_clipped, "always": np.ones(len(left))}
    reasons = np.array([signs[name] > 0 for name in REASONS]).argmax(axis=0)
    # Siblings are the closest terms of all, so closeness alone must be surer.
    is_sure = probabilities >= np.where(reasons == len(REASONS) - 1, SURE, PUBLISHED)

    # An ambiguous acronym leads to each of its readings, and shares a concept with none.
    is_reading, is_backwards, is_stray = _readings(witnesses, left, right, is_clipped)
    is_sure &= ~is_stray & ~(is_reading & (left >= witnesses.lexicon.size))
    types = np.select([~is_sure, is_reading], [Type.LIKELY_SYNONYM, Type.EXPANSION], Type.SYNONYM)
    left, right = np.where(is_backwards & is_sure, [right, left], [left, right])
    # To accept a rare reading would make it a label of the acronym's concept.
    is_likely = (probabilities >= PROPOSED) & (is_sure | ~(is_backwards | is_stray))
    table = np.column_stack([left, right, types, reasons, (1000 * probabilities).round()])
    return Result(table[is_likely].astype(int).tolist())


def predict_synonyms(classified: Stage) -> list[Prediction]:
    """Read the stage of `classify_synonyms`."""
    table = np.array(classified.run().details, int).reshape(-1, 5)
    left, right, types, reasons, thousandths = table.T
    predictions = []
    for type in (Type.SYNONYM, Type.EXPANSION, Type.LIKELY_SYNONYM):
        for number, reason in enumerate(REASONS.values()):
            every = Prediction(reason, type, left, right, thousandths / 1000)
            predictions.append(every.where((reasons == number) & (types == type)))
    return predictions


def _probabilities(trees: Trees, features: Features) -> Floats:
    """Ask the trees, unless the terms are spelling variants or opposites."""
    are_opposite = (features["dictionary antonym"] > 0) | (features["part dictionary antonym"] > 0)
    known = [are_opposite, features["respelt"] > 0]
    return np.select(known, [0, RESPELT], trees.probabilities(features))


def _readings(
    witnesses: Witnesses, left: Ints, right: Ints, is_clipped: Flags
) -> tuple[Flags, Flags, Flags]:
    """Tell which pairs give one reading of an acronym, and which of those have it on the right.

    Last, tell which spell out an acronym that the corpus usually spells out in other words.
    """
    lexicon = witnesses.lexicon.widened
    variants = term_variants(witnesses.acronyms, lexicon)
    sole, senses = Pairs.marking(*variants.acronyms), Pairs.marking(*variants.acronym_senses)
    # "DM halo" has one sense, though "DM" has several. "GC mass" has as many as "GC".
    phrases = Pairs.marking(*swapped(lexicon, swaps_of(lexicon, senses.ends)))
    readings = Pairs.join(senses, phrases.where(np.bincount(phrases.left)[phrases.left] > 1))
    ambiguous, readings = np.setdiff1d(readings.left, sole.left), readings.distinct()
    is_forwards, is_backwards = (
        np.isin(short, ambiguous) | (readings.look_up(short, long) > 0)
        for short, long in ((left, right), (right, left))
    )
    usual = Pairs.join(sole, senses, sole.reversed(), senses.reversed()).distinct()
    is_defined = np.isin([left, right], np.r_[sole.left, senses.left])
    is_stray = is_clipped & is_defined.any(axis=0) & (usual.look_up(left, right) == 0)
    return is_forwards | is_backwards, is_backwards, is_stray
