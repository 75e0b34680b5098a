"""The terms of the two kinds of corpus that the ranker was not trained for.

In general language every everyday word is a term. So it is in a catalogue or in generated reports,
whose few words are all about the subject, and whose statistics are nothing like those of prose.
"""

import numpy as np

from thesaurus.learning.correction import Features
from thesaurus.terms.extraction import Candidates
from thesaurus_etl.arrays import Flags, Floats
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind

# Each pair is a figure for a corpus that is surely of that kind, and one for prose of a field.
SPECIFICITIES = (0.6, 0.8)  # the mean of the most widely used words
DIFFERENT_WORDS = (300, 600)  # content words that occur in a dictionary
COMMON_WORDS = 200
PRESUMED, DOUBTED = 0.9, 0.5  # probabilities
MOSTLY, OFTEN = 0.9, 0.3  # shares of a candidate's uses


def generality(candidates: Candidates, features: Features) -> float:
    """Give 1 to a corpus of general language, and 0 to that of a field."""
    words = np.flatnonzero(~candidates.is_phrase)
    common = words[np.argsort(-candidates.usage.passages[words], kind="stable")[:COMMON_WORDS]]
    specificity = features["head specificity"][common].mean() if len(common) else np.nan
    return float(np.nan_to_num(np.interp(specificity, SPECIFICITIES, (1, 0))))


def probability_bounds(
    candidates: Candidates, features: Features, general: float
) -> tuple[Floats, Floats]:
    """Find each candidate's least and greatest probability: 0 and 1 in the prose of a field."""
    guesser, parts = candidates.guesser, candidates.parts_of_speech
    is_participle = [key.endswith(guesser.language.participle_endings) for key in candidates.keys]
    is_word = ~candidates.is_phrase & (parts != PartOfSpeech.ADVERB)
    is_word &= ~((parts == PartOfSpeech.VERB) & is_participle)
    is_everyday = is_word & guesser.in_dictionary[candidates.first] & (parts != PartOfSpeech.NAME)

    different = np.sum(guesser.in_dictionary & (candidates.index.kinds == Kind.CONTENT))
    narrowness = np.interp(different, DIFFERENT_WORDS, (1, 0))
    is_unit = (features["after number"] >= MOSTLY) & ~guesser.in_dictionary[candidates.last]
    is_unit |= features["after markup"] >= MOSTLY
    is_whole = (is_word | _are_set_phrases(candidates, features)) & (features["enclosed"] < MOSTLY)
    weights = general * is_everyday, narrowness * (is_whole & ~is_unit)
    least = PRESUMED * np.maximum(*weights)
    return least, np.maximum(least, 1 - narrowness * (1 - DOUBTED))


def _are_set_phrases(candidates: Candidates, features: Features) -> Flags:
    """Find the noun phrases that account for many uses of one of their words."""
    cohesion = np.exp(np.maximum(features["head cohesion"], features["modifier cohesion"]))
    is_set = (cohesion >= OFTEN) & (features["whole"] >= OFTEN) & (features["sighted"] >= OFTEN)
    is_description = (features["modifier vague"] > 0) | (features["modifier predicative"] > 0.1)
    is_clause = features["modifier plural"] >= MOSTLY  # "results show"
    is_clause &= features["modifier part of speech"] != PartOfSpeech.ADJECTIVE
    return np.asarray(candidates.is_phrase & is_set & ~is_description & ~is_clause)
