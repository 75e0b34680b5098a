import bz2
import json
import sys
from xml.sax.saxutils import escape

import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Meaning, Sense, WordLink
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.wiktionary import Wiktionary
from thesaurus_etl.sources.wiktionary.labels import topic_of, usage_in


def read(folder, content, language="en"):
    (folder / "dump").write_bytes(content.encode() if isinstance(content, str) else content)
    reading = Reading(folder, language)
    return list(Wiktionary(path="dump").records(reading)), reading.rejects


def entry(word, *senses, **fields):
    fields = {"word": word, "lang_code": "en", "pos": "noun", "senses": senses} | fields
    return json.dumps(fields) + "\n"


def sense(*glosses, **fields):
    return {"glosses": glosses, **fields}


def page(title, text, namespace=0):
    return (
        f"<page><title>{title}</title><ns>{namespace}</ns>"
        f"<revision><text>{escape(text)}</text></revision></page>\n"
    )


def dump(*pages):
    return ['<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">', *pages, "</mediawiki>"]


def links(records):
    return {record for record in records if isinstance(record, WordLink)}


STAR = entry("star", sense("A sun."))


def test_kaikki_entries_of_a_word_are_merged(tmp_path):
    dwarf = sense(
        "A sun.",
        "A small one.",
        raw_glosses=["(astronomy, dated) A small one."],
        topics=["astronomy", "natural-sciences"],
        tags=["countable", "dated"],
        examples=[{"text": "A dim star.", "ref": "1900"}, {"ref": "1901"}],
        categories=[{"name": "Dwarfs", "orig": "en:Dwarfs"}, {"name": "Pages with entries"}],
        hypernyms=[{"word": "body"}],
    )
    records, rejects = read(
        tmp_path,
        entry(
            "star",
            sense("A sun."),
            dwarf,
            {"tags": ["no-gloss"]},
            categories=["en:Light", "en:Dwarfs", "English nouns"],
            synonyms=[{"word": "sun"}, {"word": "star"}],
        )
        + '{"title": "Star", "redirect": "star"}\n'
        + entry("Star", sense("starling"), lang_code="de", translations=[{"lang_code": "en"}])
        + entry("star", sense("To act."), pos="verb")
        + entry("star", sense("A sun."), sense("An actor.", raw_tags=["film", "US", "now rare"])),
    )
    assert records == [
        Meaning(1, "noun", "A sun.", [], ["light"], []),
        Sense("star", 1, 1),
        Meaning(2, "noun", "A small one.", ["A dim star."], ["astronomy", "dwarfs"], ["dated"]),
        Sense("star", 2, 2),
        WordLink("star", "synonym", "sun"),
        WordLink("star", "hypernym", "body"),
        Meaning(3, "verb", "To act.", [], [], []),
        Sense("star", 3, 1),
        Meaning(4, "noun", "An actor.", [], ["film"], ["rare"]),
        Sense("star", 4, 3),
    ]
    assert rejects.count == 0


@pytest.mark.parametrize(
    ("word", "gloss", "fields", "link"),
    [
        ("geese", "plural of goose", {"form_of": [{"word": "goose"}]}, ("lemma", "goose")),
        ("ran", "simple past tense of run", {}, ("lemma", "run")),
        ("colour", "Commonwealth standard spelling of color.", {}, ("variant", "color")),
        ("packrat", "Alternative form of pack rat (a rodent)", {}, ("variant", "pack rat")),
        ("US", "Alternative spelling of U.S.", {}, ("variant", "U.S.")),
        ("POV", "Initialism of point of view.", {}, ("expansion", "point of view")),
        ("lab", "Short for laboratory: a room.", {}, ("expansion", "laboratory")),
        ("detax", "Synonym of untax", {}, ("synonym", "untax")),
        ("teh", "Misspelling of the.", {"alt_of": [{"word": "the"}]}, None),
        ("ar", "Rare form of a", {"alt_of": [{"word": "found chiefly in the north"}]}, None),
    ],
)
def test_pointing_sense_is_a_link_and_not_a_meaning(tmp_path, word, gloss, fields, link):
    records, _ = read(tmp_path, entry(word, sense(gloss, **fields)))
    assert records == ([WordLink(word, *link)] if link else [])


def test_marginal_form_of_a_word_with_meanings_is_not_a_link(tmp_path):
    past = sense("simple past of bake", tags=["dialectal"], form_of=[{"word": "bake"}])
    text = entry("book", sense("A volume.")) + entry("book", past) + entry("buik", past)
    assert links(read(tmp_path, text)[0]) == {WordLink("buik", "lemma", "bake")}


@pytest.mark.parametrize(
    "gloss",
    ["A form of government.", "Contraction of muscle.", "Clipping of the wool.", "Short of breath"],
)
def test_ordinary_gloss_stays_a_meaning(tmp_path, gloss):
    records, _ = read(tmp_path, entry("x", sense(gloss)))
    assert records == [Meaning(1, "noun", gloss, [], [], []), Sense("x", 1, 1)]


@pytest.mark.parametrize(
    ("label", "topic", "usage"),
    [
        ("Greek mythology", "greek mythology", ()),
        ("Judaism", "judaism", ()),
        ("historical linguistics", "historical linguistics", ()),
        ("maths", "mathematics", ()),
        ("New Zealand", None, ()),
        ("of a person", None, ()),
        ("loosely", None, ()),
        ("obsolete or dialect", None, ("obsolete", "dialectal")),
    ],
)
def test_labels(label, topic, usage):
    assert (topic_of(label), usage_in(label)) == (topic, usage)


def test_malformed_lines_are_reported_with_their_place(tmp_path):
    bad = '{"lang_code": "de", oops}\n' + entry("moon", senses=3)
    records, rejects = read(tmp_path, "\ufeff" + STAR + "\n" + bad + STAR * 2)
    assert len(records) == 2
    assert [example.split(", ")[1][:6] for example in rejects.examples] == ["line 3", "line 4"]


PAGE = """==English==
===Etymology 1===
====Noun====
{{en-noun}}
# {{lb|en|astronomy|_|countable}} A [[sun#Noun|sun]] of {{l|en|gas}}<ref>A book</ref> {{defdate|9}}.
#: {{syn|en|sun<q:loosely>|Thesaurus:star|q1=rare}}
#: {{ux|en|A '''star''' shone.}}
#* {{quote-book|en|year=1900
|passage=Stars &amp; {{w|Moon (body)|moons}}}}
## A dwarf.<!-- check -->
# {{context|slang|lang=en}} An actor.
#* '''1950''', A. Writer, ''A Book''
#*: She was a star.
# {{plural of|sta|lang=en}}
# {{alt sp|en|starr}}
# {{rfdef|en}}
=====Hyponyms=====
* {{sense|sun}} {{l|en|nova}}, [[red giant]], [[w:List of stars]], {{l|de|Stern}}
{{col3|en|title=Kinds
|pulsar|[[white dwarf]] (small)}}
[[Category:en:Light]]
----
==German==
===Noun===
{{de-noun|m}}
# [[starling]]
"""


def test_multistream_xml(tmp_path):
    thesaurus = (
        "==English==\n===Noun===\n===={{ws sense|big}}====\n=====Synonyms=====\n"
        "{{ws beginlist}}\n{{ws|en|giant}}\n{{ws|titan|a god}}\n=====Antonyms=====\n{{ws|dwarf}}"
    )
    parts = dump(page("star", PAGE), page("Thesaurus:giant", thesaurus, 110), page("T:x", PAGE, 10))
    records, _ = read(tmp_path, b"".join(bz2.compress(part.encode()) for part in parts))
    examples = ["A star shone.", "Stars & moons"]
    assert [record for record in records if isinstance(record, Meaning)] == [
        Meaning(1, "noun", "A sun of gas.", examples, ["astronomy", "light"], []),
        Meaning(2, "noun", "A dwarf.", [], ["astronomy"], []),
        Meaning(3, "noun", "An actor.", ["She was a star."], [], ["slang"]),
    ]
    assert links(records) == {
        ("star", "synonym", "sun"),
        ("star", "lemma", "sta"),
        ("star", "variant", "starr"),
        *(("star", "hyponym", word) for word in ("nova", "red giant", "pulsar", "white dwarf")),
        ("giant", "synonym", "titan"),
        ("giant", "antonym", "dwarf"),
    }


def test_xml_section_is_chosen_by_language(tmp_path):
    records, _ = read(tmp_path, "".join(dump(page("Star", PAGE))), "de")
    assert records == [Meaning(1, "noun", "starling", [], [], []), Sense("Star", 1, 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (STAR + STAR[:30], "cut short: line 2"),
        ('{"id": 1, "text": "A document."}\n', "does not look like kaikki"),
        (STAR.replace('"en"', '"fr"'), "no Wiktionary entries in the language 'en'"),
        ("".join(dump(page("star", PAGE))[:-1]), "cut short"),
        ("".join(dump(page("Star", "A star is a sun."))), "no Wiktionary entries"),
        ("<html></html>", "does not look like a Wiktionary XML dump"),
    ],
)
def test_unusable_file_fails(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("target", "word"),
    [
        *((f"{site}:Solar wind", "Solar wind") for site in ("w", "W", ":w", "wikipedia", "w:en")),
        ("w:Solar_wind (physics)#History", "Solar wind"),
        ("species:Felis", "Felis"),
        ("wind#Etymology 2", "wind"),
        ("wind<q:rare><t:moving air>", "wind"),
        ("wind<q:<<rare>>, <<dated>>>", "wind"),
        ("C#", "C#"),
        *((f"{space}:Wind", None) for space in ("Thesaurus", "Appendix", ":Category", "WT", "s")),
        *((page, None) for page in ("fr:vent", "w:fr:Vent", "w:Category:Wind", "#Noun")),
    ],
)
def test_a_target_is_a_word_or_gives_no_link(tmp_path, target, word):
    text = (
        f"==English==\n===Noun===\n# {{{{initialism of|en|{target}}}}}\n"
        f"# A thing.\n#: {{{{syn|en|{target}}}}}\n====Antonyms====\n* {{{{l|en|{target}}}}}"
    )
    lists = {"synonyms": [{"word": target}], "antonyms": [{"word": target}]}
    gloss = f"Initialism of {target}"
    expected = {("SW", link, word) for link in ("expansion", "synonym", "antonym") if word}
    for content in (
        "".join(dump(page("SW", text))),
        entry("SW", sense(gloss), **lists),
        entry("SW", sense(gloss, alt_of=[{"word": target}]), **lists),
    ):
        assert links(read(tmp_path, content)[0]) == expected


@pytest.mark.parametrize("word", ["re:", "c:a", "EU:n", "3:1", "#1 fan", "Mission: Impossible"])
def test_a_word_may_hold_a_colon_or_a_hash(tmp_path, word):
    records, _ = read(tmp_path, entry("x", synonyms=[{"word": word}]))
    assert records == [WordLink("x", "synonym", word)]


def test_a_gloss_shows_no_prefix_or_anchor(tmp_path):
    text = "==English==\n===Noun===\n# A [[wind#Noun]] of the {{l|en|w:Sun}} or [[W:Vega]]."
    records, _ = read(tmp_path, "".join(dump(page("SW", text))))
    assert records[0].gloss == "A wind of the Sun or Vega."


def test_xml_without_its_parser_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "thesaurus_etl.sources.wiktionary.pages", None)
    with pytest.raises(UserError, match="needs the `wikitext` extra"):
        read(tmp_path, "".join(dump(page("star", PAGE))))
