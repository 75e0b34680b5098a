"""The members are imported scores, so that every figure can be followed."""

from math import tanh

import pytest

CONFIG = """
vocabulary.terms = "terms.txt"
relations.measure = "mean"
[sources.one]
kind = "pairs"
path = "one.csv"
[sources.two]
kind = "pairs"
path = "two.csv"
[measures.mean]
family = "similarity-fusion"
members = ["one", "two", "WN-Resnik"]
"""
# `one` runs from 0 to 1, and `two` from -10 to 10. The project has no wordnet.
ONE = "term,related,score\nant,bee,1\nant,cow,0.5\nant,doe,0.25\nant,elk,0\n"
TWO = "term,related,score\nant,cow,10\nant,bee,0\nant,doe,-10\nbee,cow,5\n"
PAIRS = [("ant", other) for other in ("bee", "cow", "doe", "elk", "fox")]


@pytest.fixture
def fused(project):
    def score(table=""):
        votes = f'[measures.votes]\nfamily = "relation-fusion"\nmembers = ["one", "two"]\n{table}'
        terms = "ant\nbee\ncow\ndoe\nelk\nfox\n"
        thesaurus = project(CONFIG + votes, one_csv=ONE, two_csv=TWO, terms_txt=terms)
        thesaurus.build()
        return thesaurus.score(PAIRS, "votes" if table else "mean")

    return score


def test_similarity_fusion_is_the_mean_of_the_members_that_know(fused):
    both = (tanh(1) + tanh(0.5)) / 2
    assert fused() == pytest.approx([both, both, tanh(0.25) / 2, 0, None])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("k = 1", [0.5, 0.5, 0, 0, None]),
        ("k = 2", [1, 1, 0, 0, None]),
        ("k = 9", [1, 1, 0.5, 0, None]),  # a member's lowest score is never a vote
        ('k = "50%"', [0.5, 1, 0, 0, None]),  # two of four pairs, and one of three
        ("k = 9\nmin_score = 0.6", [0.5, 0.5, 0, 0, None]),
    ],
)
def test_relation_fusion_is_the_share_of_votes(fused, table, expected):
    assert fused(table) == expected


def test_a_percentage_of_the_vocabulary(built):
    built.project.file.write_text(
        built.project.file.read_text()
        + '[measures.tenth]\nfamily = "relation-fusion"\nmembers = ["BDA-3-5000"]\nk = "10%"'
    )
    labels = [row["label"] for row in built.sql("SELECT label FROM thesaurus_store.term")]
    pairs = [("dog", label) for label in labels if label != "dog"]
    with type(built)(built.project.file) as thesaurus:
        scores, votes = thesaurus.score(pairs, "BDA-3-5000"), thesaurus.score(pairs, "tenth")
    ranked = [vote for _, vote in sorted(zip(scores, votes, strict=True), reverse=True)]
    tenth = len(labels) // 10
    assert ranked == [1] * tenth + [0] * (len(pairs) - tenth)
