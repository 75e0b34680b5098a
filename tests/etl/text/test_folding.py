from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpora import TextCorpus
from thesaurus_etl.text.lemma_exceptions import learn_normaliser
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.normaliser import Normaliser, lemmas

WORDS = "Galaxies galaxy AGNs SNe X-rays C++ XR-500 U.S. naïve of the masses found Paintings"
LABELS = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "Gamma-Ray Bursts", "gamma ray burst"),
        ("en", "active galactic nuclei", "Active Galactic Nucleus"),
        ("en", "AGNs", "AGN"),
        ("en", "CCSNe", "CCSN"),
        ("en", "Alfvén waves", "Alfven wave"),
        ("en", "Earth (planet)", "earth"),
        ("de", "Schwarze Löcher", "schwarzes Loch"),
        ("fr", "trous noirs", "trou noir"),
    ],
)
def test_spellings_of_one_term_share_a_key(language, one, other):
    assert Normaliser(language).key(one) == Normaliser(language).key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("A stars", "a star"), ("C++", "C#"), ("XR-500", "XR-550"), ("painting", "paint")],
)
def test_different_terms_do_not(one, other):
    assert Normaliser("en").key(one) != Normaliser("en").key(other)


def test_a_qualifier_is_no_part_of_a_headword():
    assert Normaliser("en").headwords("Earth (planet)") == {"earth"}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_key_is_its_own_key(language):
    normaliser = Normaliser(language)
    keys = [normaliser.key(word) for word in sorted(lemmas(language))[::23] if word.isalpha()]
    assert [key for key in keys if normaliser.key(key) != key] == []


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(LABELS, min_size=1, max_size=4))
def test_a_label_is_found_where_the_corpus_writes_it(labels):
    corpus = TextCorpus([f"we saw {label} , too" for label in labels])
    index, (block,) = corpus.index, corpus.map(lambda block: block, "")
    matcher = Matcher([index.normaliser.key(label) for label in labels], index.ids)
    assert set(matcher.find(block.words).terms) == set(range(len(labels)))


def test_a_corpus_teaches_its_plurals_names_and_acronyms():
    uses = Counter(blazar=9, blazars=9, Wales=9, US=9, us=9, develop=9, developing=2, developed=5)
    normaliser = learn_normaliser("en", uses, uses)
    keys = [normaliser.key(text) for text in ("blazars", "Wales", "US", "us", "developed")]
    assert keys == ["blazar", "wales", "US", "us", "develop"]


def test_a_term_does_not_hide_those_inside_it():
    matcher = Matcher(["a b c", "b c", "b", "c x", "b c"], {"a": 3, "b": 4, "c": 5})
    found = matcher.find(np.array([3, 4, 5, 0], np.int32))
    assert np.transpose(found).tolist() == [[0, 0, 3], [2, 1, 2], [1, 1, 3], [4, 1, 3]]
