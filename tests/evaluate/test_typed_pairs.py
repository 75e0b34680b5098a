from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus.evaluate.figures import Cutoffs
from thesaurus.evaluate.typed_pairs import TypedPairs
from thesaurus_etl.errors import UserError

CAT = [("cat", "hyper", 4), ("cat", "random", 3), ("cat", "mero", 2), ("cat", "random", 1)]
OAK = [("oak", "hyper", 0.2), ("oak", "random", 0.1)]


def figures(rows, *k, precision=0.8):
    gold = TypedPairs("gold", [(row[0], "x") for row in rows], [row[1] for row in rows])
    return gold.figures(np.array([row[2] for row in rows], float), Cutoffs(k, precision))


def test_targets_are_cut_separately_and_pooled():
    result = figures(CAT + OAK, 10, 75)
    assert (result["p10"], result["r10"], result["f10"]) == pytest.approx((1, 2 / 3, 0.8))
    # 75% of two rows is one and a half, which rounds up.
    assert (result["p75"], result["r75"]) == pytest.approx((3 / 5, 1))


def test_recall_at_a_precision():
    assert figures(CAT + OAK)["recall@0.8"] == pytest.approx(2 / 3)
    assert figures(CAT + OAK, precision=0.75)["recall@0.75"] == 1


def test_a_wrong_ranking_scores_zero_and_never_reaches_the_precision():
    result = figures([("cat", "hyper", None), ("cat", "random", -1)])
    assert (result["p10"], result["f10"], result["recall@0.8"]) == (0, 0, None)


def test_a_constant_score_earns_chance_although_related_rows_come_first():
    assert figures([("cat", "hyper", 0)] + [("cat", "random", 0)] * 3)["p10"] == 0.25


def test_nothing_known_gives_no_figures():
    result = figures([("cat", "hyper", None), ("cat", "random", None)])
    assert {name for name, value in result.items() if value is not None} == {"pairs", "coverage"}


@pytest.mark.parametrize("label", ["RANDOM", "random-n", "false"])
def test_other_spellings_of_random(label):
    assert figures([("cat", "hyper", 1), ("cat", label, 2)])["p10"] == 0


@pytest.mark.parametrize("label", ["hyper", "random"])
def test_gold_of_one_side_is_refused(label):
    with pytest.raises(UserError, match="needs both"):
        figures([("cat", label, 1)])


@pytest.mark.parametrize(("k", "precision"), [(0, 0.8), (101, 0.8), (10, 80), (10, float("nan"))])
def test_impossible_cutoffs_are_refused(k, precision):
    with pytest.raises(UserError, match="Give"):
        figures(CAT, k, precision=precision)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([None, 0, 1]), min_size=5, max_size=5),
    st.integers(1, 4),
    st.integers(1, 100),
)
def test_a_tie_earns_the_mean_over_every_way_of_breaking_it(scores, related, k):
    types = ["hyper"] * related + ["random"] * (5 - related)
    rows = [("cat", label, score) for label, score in zip(types, scores, strict=True)]
    kept = max(1, int(k / 20 + 0.5))
    tops = [
        sorted(order, key=lambda row: 9 if row[2] is None else -row[2])[:kept]
        for order in permutations(rows)
    ]
    expected = np.mean([[row[1] == "hyper" for row in top] for top in tops])
    known = any(score is not None for score in scores)
    assert figures(rows, k)[f"p{k}"] == (pytest.approx(expected) if known else None)
