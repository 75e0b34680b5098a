import bz2
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etl.dbpedia import DBpedia, unescape
from etl.errors import UserError
from etl.records import Meaning, Sense, WordLink
from etl.source import Reading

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
