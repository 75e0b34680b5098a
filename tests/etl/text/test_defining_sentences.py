import numpy as np
import pytest

from thesaurus_etl.text.defining_sentences import DefinitionFinder
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import tokenise

TERMS = ["silo", "combine harvester", "CH", "threshing", "Speicher", "silo à grains", "granero"]


def found(*texts, language="en"):
    """List each candidate's term, its text as rebuilt from its span, and whether it is an entry."""
    forms, documents = tokenise(texts)
    forms = ["", *forms]
    block = np.concatenate([[*np.frombuffer(each, np.int32) + 1, 0] for each in documents])
    index = TokenIndex(forms, lambda: [block], language)
    terms = {index.normaliser.key(label): term for term, label in enumerate(TERMS)}
    words = index.words(block)
    mentions = Matcher([*terms], index.ids).find(words)
    candidates = DefinitionFinder(index).find(
        block, words, mentions, lambda name: terms.get(index.normaliser.key(name), -1)
    )
    return [
        (
            TERMS[each.term],
            "".join(forms[f] for f in block[each.start : each.end]).strip(),
            each.is_entry,
        )
        for each in candidates
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "A silo is a tower that holds grain.",
        "Silos are tall towers for grain.",
        "In farming, a silo is a tower that holds grain.",
        "The term silo refers to a tower for grain.",
        "A silo, also called a bin, is defined as a tower for grain.",
        "A tower that holds grain is called a silo.",
        'A silo is a tower for what farmers call "corn."',
        "A silo is a tower like that of Dr. J. Smith, for grain.",
    ],
)
def test_a_defining_sentence_is_quoted_whole(sentence):
    assert found("We farm.", f"It rained. {sentence} Then it snowed.") == [
        ("silo", sentence, False)
    ]


def test_a_sentence_defines_each_name_that_it_gives():
    sentence = "A combine harvester (CH) is a machine that reaps."
    assert found(sentence) == [("combine harvester", sentence, False), ("CH", sentence, False)]


def test_a_label_before_a_sentence_is_not_quoted():
    sentence = "A silo is a tower for grain."
    assert found(f"Threshing: {sentence}") == [("silo", sentence, False)]


@pytest.mark.parametrize(
    "text",
    [
        "Silo\n\nA tower that holds grain. It is tall.",
        "Silo (building)\n\nA tower that holds grain.",
        "Silo: A tower that holds grain.",
        "Silo – A tower that holds grain.",
        "Silo. A tower that holds grain.",
        "Silo A tower that holds grain.",
        "(12) Silo : A tower that holds grain.",
    ],
)
def test_a_glossary_entry_gives_its_first_sentence(text):
    assert found(f"We farm.\n\n{text}") == [("silo", "A tower that holds grain.", True)]


def test_a_laws_list_of_terms_is_a_glossary():
    entry = "‘silo’ means a tower for grain"
    assert found(f"These apply:\n\n(a) {entry};\n\n(b) more") == [("silo", entry, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Silos\n\nA silo is a tower for grain.",
        "Silos\n\nThe farm has three of them.",
        "silo(height)\n\nThe tower of some height.",
        "silo\n\nReturns the tallest tower.",
    ],
)
def test_a_heading_or_a_signature_makes_no_glossary_entry(text):
    assert [is_entry for *_, is_entry in found(text)] == [False]


@pytest.mark.parametrize(
    "text",
    [
        "The silo is filled in autumn.",
        "The cost of a silo is a burden on farms.",
        "However, a silo is a tower for grain.",
        "A silo is a tower of this kind.",
        "A silo is one of the following towers.",
        "A silo is a tower that holds:",
        "A silo is a tower (for grain. Or hay.)",
        "A silo is a tower of height $h$ for grain.",
        "A Silo is a Tower for Grain",
        "Silos - towers for grain - burn easily.",
        "Silo: a tower for grain\nThreshing: the beating of grain",
        "Silo\n\nIt holds the grain.",
        "Silo\n\nSee the entry for granary.",
    ],
)
def test_what_is_no_definition_or_cannot_stand_alone_is_passed_over(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "above",
    [
        "class farm.store.Silo(height, width=3, *, is_dry=True, is_sealed=False, **options)",
        "exception Silo",
        "farm.silo",
        "Tower *silo(int height)",
        "silo ( height integer ) → tower",
        "Farm.silo(height: int) → Tower[source]",
        "silo(height)\n\nDefault: None\n\nNew in version 3.2.",
    ],
)
@pytest.mark.parametrize("summary", ["A tower for grain.", "This class stands for a tower."])
def test_a_signature_is_defined_by_its_summary(above, summary):
    assert found(f"{above}\n\n{summary} It is tall.") == [("silo", summary, False)]


def test_a_signature_does_not_take_the_next_ones_summary():
    assert (
        found("Farm.silo(height, width)\n\nFarm.barn(height, width, depth)\n\nBuild a barn.") == []
    )


@pytest.mark.parametrize(
    ("title", "is_entry"),
    [
        ("Definitions", True),
        ("Farm glossary", True),
        ("§ 2 Definitions", False),
        ("Table definitions", False),
    ],
)
def test_only_a_documents_own_title_makes_all_of_it_a_glossary(title, is_entry):
    meaning = "Stores grain for the winter."
    assert found(f"{title}\n\n{'We farm. ' * 150}\n\nSilo\n\n{meaning}") == [
        ("silo", meaning, is_entry)
    ]


def test_a_headword_does_not_reach_into_the_next_document():
    assert found("Silo", "A tower that holds grain.") == []


@pytest.mark.parametrize(
    ("language", "term", "sentence"),
    [
        (
            "de",
            "Speicher",
            "Speicher im Sinne dieses Gesetzes sind Bauten nach Abs. 2 des Anhangs.",
        ),
        ("de", "Speicher", "Unter Speicher versteht man einen Bau für Korn."),
        ("fr", "silo à grains", "Un silo à grains est une tour qui garde le blé."),
        ("fr", "silo à grains", "On entend par «silo à grains» une tour qui garde le blé."),
        ("es", "granero", "El granero es un edificio que guarda el trigo."),
        ("es", "granero", "Se entiende por granero un edificio que guarda el trigo."),
    ],
)
def test_each_language_has_its_own_wording(language, term, sentence):
    assert [each[:2] for each in found(sentence, language=language)] == [(term, sentence)]
    assert found(sentence, language="en") == []


def test_a_language_with_no_wording_has_only_the_shapes_of_entries():
    text = "A silo is a tower for grain.\n\nSilo: een toren voor graan."
    assert [each[1] for each in found(text, language="nl")] == ["een toren voor graan."]
