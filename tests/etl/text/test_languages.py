import subprocess
import sys

from thesaurus_etl.text import languages
from thesaurus_etl.text.languages.language import FunctionWords, Language
from thesaurus_etl.text.normaliser import Normaliser, stop_words
from thesaurus_etl.text.variants import head, rearranged


def test_importing_the_languages_loads_nothing_slow():
    script = "import sys, thesaurus_etl.text.languages; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "thesaurus_etl.text.languages.english" in loaded
    assert not {"numpy", "numba", "regex", "simplemma"} & set(loaded)


def test_a_language_without_a_stop_list_is_read_as_an_unknown_one():
    assert stop_words("es") == stop_words("sv") == frozenset()
    assert rearranged("formation of star", "es") is None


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
