"""The phrases that are made from a term do not fill its entry."""

import numpy as np

from thesaurus.measures.engines.dense import DenseRows
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus.relations.related import _nearest_others, nearest_terms, own_phrases
from thesaurus.runtime.workers import Workers
from thesaurus_etl.text.normaliser import Normaliser

# The nearer to the first term, the earlier; each with the probability that it is a term
TERMHOOD = {
    "magnon": 0.9,
    "magnon model": 0.6,
    "magnon energy": 0.7,
    "acoustic magnon": 0.99,
    "magnon polaron": 0.95,
    "magnonic crystal": 0.9,
    "spin wave theory": 0.8,
    "magnet": 0.9,
    "wave theory": 0.9,
    "spin wave": 0.5,  # beyond the vocabulary
}
LABELS, SIZE = [*TERMHOOD], len(TERMHOOD) - 1
ONES = np.ones(len(LABELS), int)
LEXICON = Lexicon(
    0, Normaliser("en"), LABELS, LABELS, ONES, ONES, (), [*TERMHOOD.values()], SIZE, {}
)
NEAR = Pairs(np.zeros(SIZE - 1, int), np.arange(1, SIZE), np.linspace(0.9, 0.2, SIZE - 1))


def phrases(type=Type.SYNONYM, listed=()):
    synonym = Prediction("", type, np.array([SIZE]), np.array([0]), 0.9)
    return own_phrases(LEXICON, [synonym], np.isin(LABELS[:SIZE], listed))


def of_magnon(pairs):
    return [LABELS[each] for each in pairs.right[pairs.left == 0]]


def test_a_phrase_has_the_stems_of_the_term_or_of_a_sure_synonym():
    assert of_magnon(phrases()) == LABELS[1:7]
    assert of_magnon(phrases(Type.LIKELY_SYNONYM)) == LABELS[1:6]


def test_the_three_that_are_likeliest_to_be_terms_stay_beside_the_narrower_ones():
    narrower = Links.typed(Type.BROADER, NEAR.where([2]).reversed(), np.ones(1))
    found = nearest_terms(LEXICON, NEAR, phrases(), narrower, 4)
    assert of_magnon(found) == ["magnon polaron", "magnonic crystal", "spin wave theory", "magnet"]


def test_listed_phrases_are_terms_like_any_other():
    found = nearest_terms(LEXICON, NEAR, phrases(listed=LABELS), Links.none(), 5)
    assert of_magnon(found) == LABELS[1:6]


def test_the_search_goes_on_beyond_them():
    angles = np.linspace(0, 1, SIZE)
    space = DenseRows(np.c_[np.cos(angles), np.sin(angles)], Workers())
    for k in (2, 50):
        found = _nearest_others(space, np.array([0]), phrases(), k)
        assert of_magnon(found) == ["magnet", "wave theory"]
