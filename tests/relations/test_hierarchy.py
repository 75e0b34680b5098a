"""The model of parents, on a corpus of invented words, and what is made of its probabilities."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.conftest import new_database
from tests.projects import write_documents
from thesaurus import Thesaurus
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.hierarchy.prediction import (
    MOST_PROPOSED,
    Hypernyms,
    instances,
    predict_hypernyms,
)

# Each class has its kinds, the one form in which the corpus says so, and its verbs.
CLASSES = {
    "drabbet": ("snorlet quibbet", "{Kind}s are young, slow {kinds}.", "weigh polish paint"),
    "flummox": ("zarnic plovik", "A {kind} is a small {one}.", "boil slice taste"),
    "grindle": ("wexler trommet", "We keep {kinds} such as {kind}s.", "launch steer moor"),
}
USES = ("We {verb} a {noun}.", "They {verb} the {noun}s.", "Some {noun}s are hard to {verb}.")


def invented_documents():
    chance = random.Random(3)
    for name, (kinds, statement, verbs) in [*CLASSES.items()] * 150:
        kind = chance.choice(kinds.split())
        nouns, verbs = [name, name, kind], verbs.split()
        uses = [
            chance.choice(USES).format(verb=chance.choice(verbs), noun=chance.choice(nouns))
            for _ in range(6)
        ]
        said = statement.format(Kind=kind.title(), kind=kind, one=name, kinds=f"{name}s")
        yield {"text": " ".join([said] * (chance.random() < 0.3) + uses)}


@pytest.fixture(scope="module")
def invented(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("invented")
    write_documents(folder / "texts.jsonl", invented_documents())
    terms = [word for name, (kinds, *_) in CLASSES.items() for word in [name, *kinds.split()]]
    (folder / "terms.txt").write_text("\n".join(terms))
    (folder / "thesaurus.toml").write_text(
        '[vocabulary]\nterms = "terms.txt"\n[embedding]\nmodel = ""\n'
        '[sources.texts]\nkind = "corpus"\npath = "texts.jsonl"'
    )
    with new_database(server), Thesaurus(folder / "thesaurus.toml") as thesaurus:
        thesaurus.build()
        yield thesaurus


def test_the_corpus_alone_finds_the_parents_of_words_that_no_dictionary_has(invented):
    rows = invented.sql(
        "SELECT term, related FROM thesaurus.relation WHERE type = 'broader'"
        " UNION SELECT term, related FROM thesaurus.proposal WHERE kind = 'broader'"
    )
    expected = {(kind, name) for name, (kinds, *_) in CLASSES.items() for kind in kinds.split()}
    assert {(row["term"], row["related"]) for row in rows} == expected
    assert invented.explain("zarnic", "flummox").reason == "The corpus says so."


def hypernyms(*probabilities):
    """The first term's possible parents are the others."""
    count = len(probabilities)
    pairs = Pairs(np.zeros(count, int), np.arange(1, count + 1), np.float32(probabilities))
    return Hypernyms(pairs, np.zeros(count, int), np.arange(count + 1), np.ones(count + 1, bool))


def verdicts(*probabilities):
    found = predict_hypernyms(hypernyms(*probabilities))
    types = {parent: each.type for each in found for parent in each.right.tolist()}
    return [types.get(parent) for parent in range(1, len(probabilities) + 1)]


@pytest.mark.parametrize(
    ("probabilities", "expected"),
    [
        ((0.7, 0.75), [Type.LIKELY_BROADER, Type.BROADER]),
        ((0.9, 0.95, 0.3), [Type.BROADER, Type.BROADER, None]),
        ((0.5, 0.1), [Type.LIKELY_BROADER, None]),
    ],
)
def test_a_further_parent_must_be_surer_than_the_first(probabilities, expected):
    assert verdicts(*probabilities) == expected


@given(st.lists(st.integers(1, 99), max_size=9, unique=True))
def test_no_parent_fares_better_than_a_likelier_one(percentages):
    found = verdicts(*np.sort(percentages)[::-1] / 100)
    assert found == sorted(found, key=[Type.BROADER, Type.LIKELY_BROADER, None].index)
    if Type.LIKELY_BROADER in found:
        assert len(found) - found.count(None) <= MOST_PROPOSED


def test_a_term_with_others_under_it_is_no_instance():
    found = hypernyms(0.9, 0.5)
    links = Links.join(*(each.links for each in predict_hypernyms(found)))
    assert instances(found, links).tolist() == [True, False, True]
