import tomllib

import numpy as np
import pytest
from msgspec.structs import asdict
from scipy.special import expit, logit

from tests.projects import TOPICS, write_project
from thesaurus import Thesaurus, UserError
from thesaurus.config import convert_named
from thesaurus.learning.fitting import TrainingSet, fit
from thesaurus.learning.weights import USUAL_SIZE, Weights
from thesaurus.measures.fusions.learned import Learned
from thesaurus.measures.registry import FAMILIES

MODEL = Weights(members={"a": 3, "b": 1}, clues={"c": 2}, slope=1.5, intercept=-2)


def test_a_member_that_cannot_judge_is_left_out_and_a_missing_clue_adds_nothing():
    features = {
        "a": np.array([1, np.nan, np.nan]),
        "b": np.array([5, 5, np.nan]),
        "c": np.array([np.nan, 0.5, 1]),
    }
    odds = MODEL.log_odds(features, USUAL_SIZE)
    np.testing.assert_allclose(odds, [-2 + 1.5 * 2, -2 + 1.5 * 5 + 1, np.nan])


def test_fitting_finds_the_weights_that_made_the_examples():
    chance = np.random.default_rng(1)
    features = {name: chance.normal(1, 1, 40_000) for name in "ab"} | {"c": chance.random(40_000)}
    features["a"][::5] = np.nan
    labels = chance.random(40_000) < expit(MODEL.log_odds(features, 500))
    start = Weights(members={"a": 1, "b": 1, "absent": 0.5}, clues={"c": 0})
    found = fit(start, [TrainingSet(features, labels * 1.0, 500)], l2_strength=0.1)
    assert found.members["a"] / found.members["b"] == pytest.approx(3, rel=0.15)
    assert found.members["absent"] == 0.5
    assert (found.slope, found.intercept, found.clues["c"]) == pytest.approx((1.5, -2, 2), abs=0.2)


def test_ratings_on_any_scale_give_the_weights_their_proportions():
    chance = np.random.default_rng(2)
    features = {name: chance.normal(1, 1, 5000) for name in "ab"} | {"c": chance.random(5000)}
    ratings = 7 + 3 * MODEL.log_odds(features) + chance.normal(size=5000)
    start = Weights(members={"a": 1, "b": 1}, clues={"c": 0})
    found = fit(start, [TrainingSet(features, ratings, is_rated=True)], l2_strength=0.1)
    assert found.members["a"] / found.members["b"] == pytest.approx(3, rel=0.05)
    assert found.clues["c"] / found.slope == pytest.approx(2 / 1.5, rel=0.05)


def test_the_printed_table_reads_back():
    table = tomllib.loads(MODEL.as_toml('my "own".fusion'))["measures"]['my "own".fusion']
    assert convert_named(table, "family", FAMILIES, "") == Learned(**asdict(MODEL))


def test_scores_are_chances_that_do_not_depend_on_the_other_pairs(built):
    pairs = [("car", "automobile"), ("car", "truck"), ("car", "wheat"), ("puppy", "dog")]
    together = built.score(pairs)
    assert 1 > together[0] > together[1] > together[2] > 0
    assert together == pytest.approx([built.score([pair[::-1]])[0] for pair in pairs], rel=1e-4)
    published = {each.related: each.score for each in built.similar("car").relations}
    assert published["truck"] == pytest.approx(together[1], rel=1e-4)


def test_synonymy_puts_a_synonym_above_a_sibling(built):
    synonym, sibling = built.score([("car", "automobile"), ("car", "truck")], "synonymy")
    assert logit(synonym) > logit(sibling) + 1


def test_decisions_refit_the_fusion(built):
    with pytest.raises(UserError, match="at least 10 related pairs"):
        built.fit()
    animals, grains = (TOPICS[topic][0].split() for topic in ("animal", "grain"))
    contrary = [f"accept,{a},{b},related" for a in animals for b in grains[:3]]
    contrary += [f"reject,{a},{b}," for a in animals for b in animals if a < b]
    file = built.project.folder / "decisions.csv"
    file.write_text("\n".join(["action,term,related,type", *contrary]))
    built.import_decisions(file)
    pairs = [("dog", "cat"), ("dog", "wheat")]
    before = built.score(pairs)

    with Thesaurus(write_project(built.project.folder, tables=built.fit())) as refitted:
        refitted.build()
        after = refitted.score(pairs)
    assert after[0] < before[0]
    assert after[1] > before[1]


def test_own_vectors_are_a_measure(tmp_path, database):
    (tmp_path / "own.vec").write_text("Dog 9 9 9\ndog 1 0 0\nwheat 1 0.1 0\ncat 0 1 0\nsea 0 0 1\n")
    tables = '[sources.own]\nkind = "vectors"\npath = "own.vec"'
    with Thesaurus(write_project(tmp_path, 'profile = "corpus-only"', tables)) as thesaurus:
        thesaurus.build()
        pairs = [("dogs", "wheat"), ("dog", "cat"), ("sea cat", "sea"), ("dog", "horse")]
        near, far, phrase, unknown = thesaurus.score(pairs, "Own-Vectors")
        assert thesaurus.explain("dog", "wheat").scores["Own-Vectors"] == pytest.approx(near)
    assert near > 0.9 > phrase > 0.5 > far
    assert unknown is None
