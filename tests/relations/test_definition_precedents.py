import numpy as np

from thesaurus.relations.definitions.precedents import Precedents

SOFTWARE, MUSIC = CENTRES = np.array([[1, 0.1], [0.1, 1]], np.float32)
SENSES = [2**55 + 1, 2**55 + 2, 7]  # of symbols, of gut, and one with no grade
STRING = Precedents(CENTRES, np.array([0, 0, 1, 1]), np.tile(SENSES[:2], 2), np.array([1, 0, 0, 1]))


def test_a_sense_goes_by_its_grade_in_the_fields_like_the_corpus():
    assert np.sign(STRING.scores(SOFTWARE, SENSES)).tolist() == [1, -1, 0]
    assert np.sign(STRING.scores(MUSIC, SENSES)).tolist() == [-1, 1, 0]


def test_distant_fields_say_nothing():
    assert abs(STRING.scores(np.array([1, -2], np.float32), SENSES)).max() < 0.01


def test_without_a_model_the_score_is_unknown():
    assert np.isnan(STRING.scores(None, SENSES)).all()
