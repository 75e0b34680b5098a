"""Decides which pairs are synonyms, and which are only likely to be."""

from typing import NamedTuple

import numpy as np

from thesaurus.learning.correction import Features
from thesaurus.learning.trees import Trees
from thesaurus.model.designations import differ_in_number_or_sign
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import SURE, Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus.relations.synonyms.candidates import candidate_pairs
from thesaurus.relations.synonyms.features import pair_features
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.relations.synonyms.wording import NO_CLIPPING, Wording
from thesaurus.store.stages import Result, Stage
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


class Classified(NamedTuple):
    """The arrays have an item for each likely pair. Only `left` may lie beyond the vocabulary."""

    left: Ints
    right: Ints
    types: Ints
    reasons: Ints  # places in REASONS
    probabilities: Floats
    is_clipped: Flags  # one is short for the other

    @classmethod
    def of(cls, stage: Stage) -> "Classified":
        """Read the stage of `classify_synonyms`."""
        *pairs, thousandths, is_clipped = np.array(stage.run().details, int).reshape(-1, 6).T
        return cls._make([*pairs, thousandths / 1000, is_clipped > 0])

    def where(self, chosen: Flags) -> "Classified":
        return Classified._make(column[chosen] for column in self)

    def joined(self, others: "Classified") -> "Classified":
        return Classified._make(map(np.concatenate, zip(self, others, strict=True)))

    def shorter(self, lexicon: Lexicon) -> Ints:
        lengths = np.array([*map(len, lexicon.keys)])
        return np.where(lengths[self.left] <= lengths[self.right], self.left, self.right)

    def clippings(self, lexicon: Lexicon) -> Pairs:
        """Lead from each short form to its long ones, with the probabilities."""
        short = self.shorter(lexicon)
        pairs = Pairs(short, self.left + self.right - short, self.probabilities)
        return pairs.where(self.is_clipped).distinct()


def classify_synonyms(witnesses: Witnesses, trees: Trees) -> Result:
    """List the likely pairs, as `Classified` has them, with the probabilities in thousandths."""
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
    types = np.where(is_sure, Type.SYNONYM, Type.LIKELY_SYNONYM)
    is_clipped |= features["corpus definitions"] > 0
    table = np.column_stack(
        [left, right, types, reasons, (1000 * probabilities).round(), is_clipped]
    )
    return Result(table[probabilities >= PROPOSED].astype(int).tolist())


def predict_synonyms(classified: Classified) -> list[Prediction]:
    left, right, types, reasons, probabilities, _ = classified
    predictions = []
    for type in (Type.SYNONYM, Type.EXPANSION, Type.LIKELY_SYNONYM):
        for number, reason in enumerate(REASONS.values()):
            every = Prediction(reason, type, left, right, probabilities)
            predictions.append(every.where((reasons == number) & (types == type)))
    return predictions


def _probabilities(trees: Trees, features: Features) -> Floats:
    """Ask the trees, unless the terms are spelling variants or opposites."""
    are_opposite = (features["dictionary antonym"] > 0) | (features["part dictionary antonym"] > 0)
    known = [are_opposite, features["respelt"] > 0]
    return np.select(known, [0, RESPELT], trees.probabilities(features))
