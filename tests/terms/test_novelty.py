from itertools import product

import pytest

from tests.corpora import TextCorpus, ranker, write_texts
from thesaurus.config import Vocabulary
from thesaurus.terms.extraction import Candidates, learn_parts_of_speech
from thesaurus.terms.novelty import new_terms
from thesaurus_etl.records import ListedTerm

MODIFIERS = (
    "bark stag ground water dung leaf carpet rose tiger pine oak wood soldier flea fire timber"
    " potato flour grain seed"
)
HEADS = ("beetle", "fence")
OTHERS = ["colour chart", "soil sensor", "disk harrow"]


@pytest.fixture(scope="module")
def ranking():
    things = [*map(" ".join, product(MODIFIERS.split(), HEADS)), *OTHERS]
    texts = write_texts(
        ["We {verb} the {thing} of the {thing}.", "They {verb} a {thing} with the {thing}."],
        thing=", ".join(things),
        verb="observe, examine, describe, compare",
    )
    corpus = TextCorpus(texts)
    return ranker().rank(Candidates(corpus, learn_parts_of_speech(corpus), 1000, 5), Vocabulary())


@pytest.mark.parametrize(("head", "other"), [HEADS, HEADS[::-1]])
def test_phrases_like_the_kept_ones_come_first(ranking, head, other):
    words = MODIFIERS.split()
    kept = [ListedTerm(f"{word.title()} {head}s") for word in words[4:]]
    terms, likeness = new_terms(ranking, kept, 100)
    assert sum(term.key.endswith(f" {head}") for term in terms) == 4
    assert all(likeness[f"{word} {head}"] > likeness[f"{word} {other}"] for word in words[:4])


def test_only_a_label_in_use_may_have_its_variant_proposed(ranking):
    kept = [
        ListedTerm("Disc harrows"),
        ListedTerm("Color charts", deprecated=True),
        ListedTerm("Soil-sensors", preferred=False, hidden=True),
    ]
    for listed, expected in (([], OTHERS), (kept, ["disk harrow"])):
        labels = {term.label for term in new_terms(ranking, listed, 100)[0]}
        assert [each for each in OTHERS if each in labels] == expected


def test_the_plain_wording_of_an_inverted_label_is_no_new_term():
    sentences = ["We {verb} the {thing} with the {thing}.", "They {verb} a {thing} of the {thing}."]
    texts = write_texts(sentences, thing=", ".join(OTHERS), verb="observe, examine, compare")
    corpus = TextCorpus(texts, listed=["Sensors, Soil"])
    found = ranker().rank(Candidates(corpus, learn_parts_of_speech(corpus), 100, 5), Vocabulary())
    labels = {term.label for term in new_terms(found, [ListedTerm("Sensors, Soil")], 100)[0]}
    assert labels & {*OTHERS} == {"colour chart", "disk harrow"}
