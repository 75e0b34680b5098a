import subprocess
import sys
from collections import Counter

import pytest

from thesaurus_etl.text import languages
from thesaurus_etl.text.languages.language import FunctionWords, Language
from thesaurus_etl.text.lemma_exceptions import learn_normaliser
from thesaurus_etl.text.morphology import last_parts
from thesaurus_etl.text.normaliser import Normaliser, stop_words
from thesaurus_etl.text.variants import head, rearranged


def test_importing_the_languages_loads_nothing_slow():
    script = "import sys, thesaurus_etl.text.languages; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "thesaurus_etl.text.languages.english" in loaded
    assert not {"numpy", "numba", "regex", "simplemma"} & set(loaded)


def test_a_language_without_a_stop_list_is_read_as_an_unknown_one():
    assert stop_words("sv") == frozenset()
    assert rearranged("formation of star", "sv") is None


def test_a_language_without_a_module_gets_no_rule_of_another():
    assert head("czarna dziura", "pl") == "czarna dziura"
    assert Normaliser("pl").spelling("PSNe") == "PSNe"
    assert last_parts("bundesbehörde", "nl") == []
    uses = Counter(masses=9, mass=99, blazar=9, blazars=9)
    assert learn_normaliser("nl", uses, uses).exceptions == {}


@pytest.mark.parametrize(
    ("language", "label", "expected"),
    [
        ("es", "agujeros negros", "agujero"),
        ("es", "aves de corral", "ave"),
        ("fr", "droits de l'homme", "droit"),
        ("it", "qualità dell'acqua", "qualità"),
        ("pt", "buraco negro", "buraco"),
        ("de", "zuständige Landesbehörden", "behörde"),
        ("de", "Meerestier", "tier"),
        ("de", "Gesellschaft", "gesellschaft"),
    ],
)
def test_the_head_follows_the_language(language, label, expected):
    assert head(Normaliser(language).key(label), language) == expected


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("de", "Land Landes Ländern"),
        ("de", "Recht Rechts Rechte"),
        ("de", "Ware Waren"),
        ("de", "Ausschuss Ausschuß Ausschüssen"),
        ("de", "Prüfungsausschuss Prüfungsausschusses Prüfungsausschüsse"),
        ("de", "Moorlebensraum Moorlebensräume Moorlebensräumen"),
        ("de", "fallbezogene fallbezogenen fallbezogenes"),
        ("es", "fruta frutas"),
        ("es", "ONG ONGs"),
        ("fr", "État États état"),
    ],
)
def test_the_forms_of_a_word_share_a_key(language, spellings):
    uses = Counter(dict.fromkeys(spellings.split(), 20))
    normaliser = learn_normaliser(language, uses, uses)
    assert len({normaliser.key(each) for each in uses}) == 1


@pytest.mark.parametrize("words", ["Daten Datum", "Pauschale pauschal", "Waren waren"])
def test_german_words_that_look_alike_do_not(words):
    uses = Counter(dict.fromkeys(words.split(), 20))
    assert len({*map(learn_normaliser("de", uses, uses).key, uses)}) == 2


def test_a_registered_language_turns_its_rules_on(monkeypatch):
    galician = Language(
        name="Galician",
        function_words=FunctionWords(linking_prepositions="de"),
        head_first=True,
        drops_accents=True,
    )
    assert Normaliser("gl").spelling("órbita") == "órbita"
    monkeypatch.setitem(languages.LANGUAGES, "gl", galician)
    assert Normaliser("gl").spelling("órbita") == "orbita"
    assert head("estrela anana de carbono", "gl") == "estrela"
