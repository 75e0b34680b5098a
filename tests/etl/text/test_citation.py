import numpy as np
import pytest

from tests.corpora import TextCorpus
from thesaurus.terms.extraction import learn_parts_of_speech
from thesaurus_etl.text.citation import agrees, citation_weights, cited
from thesaurus_etl.text.phrases import as_rows
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.tokens import tokenise

GERMAN = """
    Er fragt das Gericht und eine Behörde. Sie nennt einen Grund für einen Vertrag.
    Es gilt wegen des zuständigen Gerichts und der zuständigen Behörde aus technischen Gründen.
    Er kündigt mit einem schriftlichen Vertrag und mit personenbezogenen Daten.
    Wir schützen personenbezogene Daten mit gentechnisch veränderten Behörden.
    Sie leben in Moorlebensräumen. Das ist das Leben, und wir zahlen Steuern in der Europäischen
    Union."""
FRENCH = """
    La prise de risque excessive est un risque. Le risque excessif est dans la base de données.
    Une autorité compétente peut analyser la base de donnée. Il faut analyser les autorités
    compétentes de la base de données. Le juge compétent est une autorité. Le coût est excessif."""


def guesser_of(text, language):
    return learn_parts_of_speech(TextCorpus([text] * 5, language))


def rows_of(guesser, *phrases):
    forms, documents = tokenise(phrases)
    places = (np.frombuffer(each, np.int32) for each in documents)
    return as_rows(tuple(guesser.index.forms.index(forms[at]) for at in each) for each in places)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("zuständigen Gerichts", "zuständiges Gericht"),
        ("zuständigen Behörde", "zuständige Behörde"),
        ("schriftlichen Vertrag", "schriftlicher Vertrag"),
        ("personenbezogenen Daten", "personenbezogene Daten"),
        ("gentechnisch veränderten Behörden", "gentechnisch veränderte Behörden"),
        ("technischen Gründen", "technische Gründe"),
        ("Europäischen Union", "Europäische Union"),
    ],
)
def test_a_german_phrase_is_cited_in_the_nominative(written, expected):
    guesser = guesser_of(GERMAN, "de")
    assert cited(guesser, rows_of(guesser, written)[0].tolist()) == expected


def test_a_german_noun_keeps_its_capital_and_loses_its_case():
    guesser = guesser_of(GERMAN, "de")
    index = guesser.index
    words = np.array([index.ids[key] for key in ("leben", "moorlebensraum", "europäisch")])
    assert index.labels(words) == ["Leben", "Moorlebensraum", "europäisch"]
    assert (guesser.parts_of_speech[words] == PartOfSpeech.NOUN).tolist() == [True, True, False]


def test_an_adjective_must_agree_with_its_noun():
    guesser = guesser_of(FRENCH, "fr")
    right = rows_of(guesser, "risque excessif", "autorités compétentes", "base de données")
    wrong = rows_of(guesser, "risque excessive", "autorité compétentes", "autorité compétent")
    assert agrees(guesser, right).all()
    assert not agrees(guesser, wrong).any()


def test_only_the_head_is_better_in_the_singular():
    guesser = guesser_of(FRENCH, "fr")
    phrases = "autorité compétente", "autorités compétentes", "base de données", "base de donnée"
    singular, plural, one, other = citation_weights(guesser, rows_of(guesser, *phrases))
    assert singular > plural
    assert one == other


def test_an_infinitive_after_a_preposition_is_no_noun():
    guesser = guesser_of("Il convient de mesurer, et de mesurer. Le dossier est un pouvoir.", "fr")
    heads = dict(zip(guesser.index.spellings, guesser.can_head, strict=True))
    assert heads["dossier"]
    assert not heads["mesurer"]
