"""Decides which pairs are synonyms, and which are only likely to be."""

import numpy as np

from thesaurus.learning.correction import Features
from thesaurus.learning.trees import Trees
from thesaurus.model.designations import differ_in_number_or_sign
from thesaurus.model.pairs import SURE, Type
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
    features = pair_features(witnesses, wording, left, right)
    probabilities = synonym_probabilities(witnesses, trees, features, left, right)
    signs: Features = {
        **features,
        "is clipped": features["clipping"] < NO_CLIPPING,
        "always": left >= 0,
    }
    reasons = np.array([signs[name] > 0 for name in REASONS]).argmax(axis=0)
    # Siblings are the closest terms of all, so closeness alone must be surer.
    least = np.where(reasons == len(REASONS) - 1, SURE, PUBLISHED)
    types = np.where(probabilities >= least, Type.SYNONYM, Type.LIKELY_SYNONYM)

    # An ambiguous acronym leads to each of its readings, and shares a concept with none.
    is_reading, is_backwards = _readings(witnesses, left, right)
    is_sure = (types == Type.SYNONYM) & (left < witnesses.lexicon.size)
    types[is_reading] = np.where(is_sure, Type.EXPANSION, Type.LIKELY_SYNONYM)[is_reading]
    left, right = np.where(is_backwards & is_sure, [right, left], [left, right])
    is_likely = (probabilities >= PROPOSED) & ~(is_backwards & ~is_sure)
    table = np.column_stack([left, right, types, reasons, (1000 * probabilities).round()])
    return Result(table[is_likely].astype(int).tolist())


def synonym_probabilities(
    witnesses: Witnesses, trees: Trees, features: Features, left: Ints, right: Ints
) -> Floats:
    """Ask the trees, but rule out opposites, and terms that differ in a number or a sign."""
    probabilities, labels = trees.probabilities(features), witnesses.lexicon.labels
    probabilities[features["respelt"] > 0] = RESPELT
    probabilities[
        (features["dictionary antonym"] > 0) | (features["part dictionary antonym"] > 0)
    ] = 0
    for pair in np.flatnonzero(probabilities >= PROPOSED).tolist():
        probabilities[pair] *= not differ_in_number_or_sign(labels[left[pair]], labels[right[pair]])
    return probabilities


def predict_synonyms(classified: Stage) -> list[Prediction]:
    """Read the stage of `classify_synonyms`."""
    left, right, types, reasons, thousandths = (
        np.array(classified.run().details, int).reshape(-1, 5).T
    )
    return [
        Prediction(reason, type, left, right, thousandths / 1000).where(
            (reasons == number) & (types == type)
        )
        for type in (Type.SYNONYM, Type.EXPANSION, Type.LIKELY_SYNONYM)
        for number, reason in enumerate(REASONS.values())
    ]


def _readings(witnesses: Witnesses, left: Ints, right: Ints) -> tuple[Flags, Flags]:
    """Tell which pairs have an ambiguous acronym, and in which of those it is on the right."""
    lexicon = witnesses.lexicon.widened
    variants = term_variants(witnesses.acronyms, lexicon)
    # "DM halo" has one sense, though "DM" has several. "GC mass" has as many as "GC".
    phrases = swapped(lexicon, swaps_of(lexicon, variants.acronym_senses))[0]
    ambiguous = np.r_[variants.acronym_senses[0], phrases[np.bincount(phrases)[phrases] > 1]]
    is_backwards = np.isin(right, ambiguous)
    return is_backwards | np.isin(left, ambiguous), is_backwards
