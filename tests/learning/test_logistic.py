import numpy as np
import pytest
from scipy.special import expit

from thesaurus.learning.correction import Correction


def corrected(count, guess=0.0):
    """The log odds at -2, 0 and 2, learned from examples in which they are |x| - 1."""
    chance = np.random.default_rng(0)
    x = chance.normal(size=count)
    labels = chance.random(count) < expit(abs(x) - 1)
    model = Correction.fit({"x": x, "constant": np.ones(count)}, labels, np.full(count, guess))
    return guess + model.odds({"x": np.array([-2, 0, 2]), "constant": np.ones(3)})


@pytest.mark.parametrize("guess", [0.0, -20.0])
def test_many_examples_overrule_the_guess_and_bend_the_line(guess):
    assert corrected(20_000, guess) == pytest.approx([1, -1, 1], abs=0.15)


def test_few_examples_change_it_little():
    features, labels = {"x": np.array([-1, 1])}, np.array([0, 1])
    # The weight w of x settles where 10 w = 2 (1 - expit(w)), at 0.095; its bend adds a little.
    assert np.diff(Correction.fit(features, labels, np.zeros(2)).odds(features)) == pytest.approx(
        0.24, abs=0.01
    )
