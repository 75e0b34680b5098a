import bz2
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Meaning, Sense, WordLink
from thesaurus_etl.sources.dbpedia.source import DBpedia, unescape
from thesaurus_etl.sources.source import Reading

R = "http://dbpedia.org/resource/"
ABSTRACT = "<http://dbpedia.org/ontology/abstract>"
REDIRECT = "<http://dbpedia.org/ontology/wikiPageRedirects>"
MOON = f'<{R}Moon> {ABSTRACT} "A satellite."@en .\n'


def read(folder, content, language="en"):
    (folder / "dump.ttl").write_bytes(content.encode() if isinstance(content, str) else content)
    reading = Reading(folder, language)
    return list(DBpedia(path="dump.ttl").records(reading)), reading.rejects


def test_old_and_new_abstracts(tmp_path):
    records, rejects = read(
        tmp_path,
        rf"""# started 2015-11-02T13:11:52Z
<{R}Io_%28moon%29> <http://dbpedia.org/property/abstract> "\"Io\" caf\u00E9\nC:\\new"@en .
# <BAD URI: x> a b .
<{R}AC/DC_C++> <http://www.w3.org/2000/01/rdf-schema#comment> "Né."@en <http://x.org/?oldid=1> .
<{R}"Al"> {ABSTRACT} "A man."@en .
<{R}Moon> {ABSTRACT} "Ein Mond."@de .
<{R}Io_(disambiguation)> {ABSTRACT} "Io may be:"@en .
# completed 2015-11-02T13:11:53Z
""",
    )
    assert records == [
        Meaning(1, "noun", '"Io" café C:\\new', [], ["moon"], [], R + "Io_%28moon%29"),
        Sense("Io", 1, 2),
        Meaning(2, "noun", "Né.", [], [], [], R + "AC/DC_C++"),
        Sense("AC/DC C++", 2, 1),
        Meaning(3, "noun", "A man.", [], [], [], None),
        Sense('"Al"', 3, 1),
    ]
    assert rejects.count == 0


def test_redirects_link_whole_words_of_the_language(tmp_path):
    german = "http://de.dbpedia.org/resource/"
    text = f"""<{R}Quicksilver> {REDIRECT} <{R}Mercury_(element)> .
<{R}Mercury_(singer)> {REDIRECT} <{R}Freddie_Mercury> .
<{german}Erdmond> {REDIRECT} <{german}Mond> .
"""
    assert read(tmp_path, text)[0] == [WordLink("Quicksilver", "redirect", "Mercury")]
    assert read(tmp_path, text, "de")[0] == [WordLink("Erdmond", "redirect", "Mond")]


def test_malformed_lines_are_reported_with_their_place(tmp_path):
    text = MOON * 3 + MOON.replace("A sat", "\\u00 ") + "junk\n"
    records, rejects = read(tmp_path, text.encode() + b"\xff\n" + MOON.encode())
    assert len(records) == 8
    assert rejects.count == 3
    assert "line 4: broken escape" in rejects.examples[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# started today\n" + MOON, "no '# completed'"),
        (MOON + MOON[:-9], "cut short: line 2"),
        (bz2.compress(MOON.encode())[:-9], "cut short"),
        ("title,abstract\nMoon,A satellite\n", "does not look like a DBpedia dump"),
        (MOON.replace("@en", "@fr"), "no abstracts or redirects in the language 'en'"),
        ("", "no abstracts or redirects"),
        (MOON.replace("\n", "\r") * 2, "does not look like a DBpedia dump"),
    ],
)
def test_unusable_file_fails(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)


@settings(derandomize=True)
@given(st.text(), st.booleans())
def test_unescape_undoes_escaping(text, ascii_only):
    assert unescape(json.dumps(text, ensure_ascii=ascii_only)[1:-1]) == text


def glosses(folder, abstract, title="Title"):
    literal = json.dumps(abstract)
    records, _ = read(folder, f"{MOON}<{R}{title}> {ABSTRACT} {literal}@en .\n")
    return [record.gloss for record in records[2:] if isinstance(record, Meaning)]


@pytest.mark.parametrize(
    "abstract",
    [
        "Mercury may refer to:",
        "Mercury may refer to",
        "Mercury may refer to: Mercury (planet), the nearest to the Sun. Mercury (element).",
        "Mercury most commonly refers to: * Mercury (planet) Mercury may also refer to:",
        "St. Anne or Mt. Anne (French: Sainte-Anne) can refer to any of the following:",
        "Nowa Wieś may refer to the following places in Poland:",
        "Bridge can mean several things.",
        "Bridge has several meanings:",
        "ABC may stand for: Australian Broadcasting Corporation",
        "ABC is an abbreviation for:",
        "Io may be:",
        "Charge is a term that may refer to:",
        "John Smith is the name of:",
        "Newton is the name of several places in England:",
        "Four ships of the Royal Navy have been named HMS Fox:",
        "Miller is an English surname. Notable people with the surname include:",
        "Kim is a given name of Korean origin. It may refer to: Kim Basinger",
        "Foo This disambiguation page lists articles associated with the title Foo.",
        "Bank steht für:",
        "Die Abkürzung ABC steht unter anderem für: * Alphabet",
        "Kiefer (von althochdeutsch kienforha) bezeichnet:",
        "Müller ist der Familienname folgender Personen:",
        "Neustadt ist der Name folgender Orte in Deutschland:",
        "Hans Meier ist der Name von",
        "Neustadt heißen folgende geographische Objekte:",
        "Schloss kann bedeuten:",
        "Der Begriff Feld hat mehrere Bedeutungen:",
        "Ein Läufer ist:",
        "Meier ist ein deutscher Familienname. Bekannte Namensträger sind:",
        "Mercure peut désigner\u00a0:",
        "Le mot grue peut faire référence à : un oiseau ; un engin de levage.",
        "Martin est un nom de famille notamment porté par :",
        "ABC est un sigle qui peut signifier :",
        "Saint-Denis est le nom de plusieurs communes françaises :",
        "Cette page d’homonymie répertorie les différents sujets partageant un même nom.",
    ],
)
def test_a_disambiguation_page_is_no_meaning(tmp_path, abstract):
    assert glosses(tmp_path, abstract) == []


@pytest.mark.parametrize(
    "abstract",
    [
        "Stained glass can refer to coloured glass as a material or to works made of it.",
        "Soil fertility refers to the ability of soil to sustain plants. It has these parts:",
        "A gas turbine is a type of engine. Its main elements are:",
        "A signature matrix is a diagonal matrix of the form:",
        "A laser (the name means: light amplification) is a source of coherent light.",
        "Laser is an acronym for a source of coherent light. Its main parts are:",
        "Ajax redirects here. It may also refer to Ajax the Lesser. Ajax was a Greek hero.",
        "For other uses, see: Boer (disambiguation). The Boers are farmers of South Africa.",
        "Miller is an English surname.",
        "The history of the island is diverse and varied.",
        "Ein Hammer ist ein Werkzeug, das man auch als Schlägel bezeichnet.",
        "Oxidation bezeichnet eine Reaktion, bei der Elektronen abgegeben werden.",
        "Eine Gruppe ist eine Menge, deren Axiome sind:",
        "Pour les articles homonymes, voir Grue. Une grue est un appareil de levage.",
        "Le terme acier désigne un alliage de deux éléments : le fer et le carbone.",
    ],
)
def test_an_article_in_like_words_is_kept_whole(tmp_path, abstract):
    assert glosses(tmp_path, abstract) == [abstract]


def test_a_definition_loses_the_list_that_follows_it(tmp_path):
    definition = "A crane is a machine that lifts loads."
    assert glosses(tmp_path, f"{definition} Crane may also refer to:") == [definition]


@pytest.mark.parametrize("mark", ["disambiguation", "Begriffsklärung", "homonymie"])
def test_a_marked_title_gives_no_meaning_and_no_link(tmp_path, mark):
    assert glosses(tmp_path, "Io is a moon.", f"Io_({mark})") == []
    assert read(tmp_path, f"<{R}IO> {REDIRECT} <{R}Io_({mark})> .\n")[0] == []
