import numpy as np
import pytest

from thesaurus_etl.text.definitions import DefinitionReader
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.patterns import Patterns
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import tokenise

ENGLISH = DefinitionReader("en")


def statements(text, terms, language="en"):
    forms, [document] = tokenise([text])
    block = np.append(np.frombuffer(document, np.int32) + 1, 0).astype(np.int32)
    index = TokenIndex(["", *forms], lambda: [block], language)
    words = index.words(block)
    mentions = Matcher([index.normaliser.key(term) for term in terms], index.ids).find(words)
    found = Patterns(index).find(words, mentions)
    return {name: {(terms[a], terms[b]) for a, b in pairs.T} for name, pairs in found.items()}


SKY = ["compact object", "object", "white dwarf", "dwarf", "pulsar", "quasar", "galaxy"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (
            "We see compact objects such as white dwarfs, pulsars, and quasars.",
            {(each, "compact object") for each in ("white dwarf", "pulsar", "quasar")},
        ),
        (
            "There are pulsars, quasars and other objects.",
            {("pulsar", "object"), ("quasar", "object")},
        ),
        ("A quasar is a very distant galaxy.", set()),
        ("A quasar is a distant galaxy with jets.", {("quasar", "galaxy")}),
        ("We see objects such as pulsar winds.", set()),
        ("We see objects. Such as pulsars, they say.", set()),
    ],
)
def test_kinds(text, kinds):
    assert statements(text, SKY)["kind"] == kinds


def test_a_spanish_phrase_starts_with_its_head():
    terms = ["cereal", "secundario", "cebada", "avena", "trigo", "anual", "planta"]
    text = "Hay cereales tales como la cebada y la avena. El trigo es una planta anual."
    expected = {("cebada", "cereal"), ("avena", "cereal"), ("trigo", "planta")}
    assert statements(text, terms, "es")["kind"] == expected
    assert not statements("Hay cereales secundarios tales como la cebada.", terms, "es")["kind"]


def test_siblings_and_aliases():
    found = statements("Pulsars and the quasars. A dwarf, also known as a white dwarf.", SKY)
    assert found["sibling"] == {("pulsar", "quasar")}
    assert found["alias"] == {("dwarf", "white dwarf")}


def test_german_and_french():
    german = statements("Er mag Tiere wie Hunde und Katzen.", ["Tier", "Hund", "Katze"], "de")
    assert german["kind"] == {("Hund", "Tier"), ("Katze", "Tier")}
    french = statements(
        "Des fruits tels que la pomme et l'orange.", ["fruit", "pomme", "orange"], "fr"
    )
    assert french["kind"] == {("pomme", "fruit"), ("orange", "fruit")}


@pytest.mark.parametrize(
    ("definition", "is_sentence", "words"),
    [
        ("Any of various small stars having a high density.", False, ["small", "stars"]),
        ("(astronomy) a type of variable star that pulsates", False, ["variable", "star"]),
        ("A pulsar is a neutron star emitting beams.", True, ["neutron", "star"]),
        ("A large and bright star.", False, []),
        ("Pulsars rotate quickly.", True, []),
    ],
)
def test_genus(definition, is_sentence, words):
    assert ENGLISH.genus(definition, is_sentence) == words


def test_equivalents_are_only_the_clauses_that_are_terms():
    definition = "Lacking all warmth of feeling; aloof, distant."
    assert ENGLISH.equivalents(definition) == ["aloof", "distant"]
    assert ENGLISH.equivalents("A small, round fruit of the vine.") == []
