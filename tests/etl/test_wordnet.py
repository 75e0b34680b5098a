import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Meaning, MeaningLink, Sense, WordLink
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.wordnet import WordNet
from thesaurus_etl.sources.wordnet.database import split_gloss

DATABASE = {
    "data.noun": """\
  1 A licence | with a bar
00000010 03 n 01 world 0 001 ~i 00000020 n 0000 | a body that orbits a star
00000020 03 n 03 Earth 0 earth 1 blue_marble 0 003 @i 00000010 n 0000 ;c 00000030 n 0000 \
;u 00000040 n 0000 | our world; "far from Earth"; "the earth moved"- A. Poet
00000030 03 n 01 astronomy 0 001 -c 00000020 n 0000 | the study of stars
00000040 03 n 01 colloquialism 0 000 | a chatty word
""",
    "data.verb": "00000010 29 v 01 ground 0 001 + 00000020 n 0102 01 + 02 00 | connect\n",
    "data.adj": """\
00000010 00 a 01 many 0 001 & 00000020 s 0000 | numerous
00000020 00 s 01 galore(ip) 0 001 & 00000010 a 0000 | in plenty
""",
    "data.adv": "",
    "index.sense": """\
astronomy%1:03:00:: 00000030 1 0
blue_marble%1:03:00:: 00000020 1 0
colloquialism%1:03:00:: 00000040 1 0
earth%1:03:00:: 00000020 2 51
galore%5:00:00:many:00 00000020 1 4
ground%2:29:00:: 00000010 3 1
many%3:00:00:: 00000010 1 0
world%1:03:00:: 00000010 1 7
""",
    "noun.exc": "bases base basis\ngas gas\n",
}

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "absent.dtd">
<LexicalResource>
<Lexicon id="en" language="en">
  <LexicalEntry id="e"><Lemma writtenForm="hot" partOfSpeech="a"/><Sense id="e1" synset="x"/>
  </LexicalEntry>
</Lexicon>
<Lexicon id="de" language="de-DE">
  <LexicalEntry id="a"><Lemma writtenForm="heiß" partOfSpeech="a"/><Form writtenForm="heißer"/>
    <Sense id="a1" synset="warm"><SenseRelation relType="antonym" target="b1"/>
      <Count>3</Count><Count>4</Count></Sense>
    <Sense id="a2" synset="physik"/></LexicalEntry>
  <LexicalEntry id="b"><Lemma writtenForm="kalt" partOfSpeech="a"/><Sense id="b1" synset="kalt"/>
  </LexicalEntry>
  <LexicalEntry id="c"><Lemma writtenForm="Physik" partOfSpeech="n"/>
    <Sense id="c1" synset="physik"/></LexicalEntry>
  <Synset id="warm" partOfSpeech="s"><Definition>sehr
    warm</Definition><!-- a comment --><Example>"heißer Tee"</Example>
    <SynsetRelation relType="domain_topic" target="physik"/></Synset>
  <Synset id="physik" members="c a" partOfSpeech="n"/>
</Lexicon>
</LexicalResource>
"""


def read(folder, files, language="en"):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    reading = Reading(folder, language)
    return list(WordNet(path=".").records(reading)), reading.rejects


def test_database_gives_meanings_senses_and_links(tmp_path):
    records, rejects = read(tmp_path, DATABASE)
    earth = 100000020
    examples = ["far from Earth", "the earth moved"]
    for expected in [
        Meaning(earth, "noun", "our world", examples, ["astronomy"], ["colloquial"]),
        Meaning(300000020, "adjective", "in plenty", [], [], []),
        Sense("Earth", earth, 2, 51),
        Sense("earth", earth, 2, 0),
        Sense("blue marble", earth, 1, 0),
        Sense("galore", 300000020, 1, 4),
        Sense("ground", 200000010, 3, 1),
        MeaningLink(earth, "instance_hypernym", 100000010),
        MeaningLink(100000010, "instance_hyponym", earth),
        MeaningLink(earth, "domain", 100000030),
        MeaningLink(300000010, "similar", 300000020),
    ]:
        assert expected in records
    assert [record for record in records if isinstance(record, WordLink)] == [
        WordLink("ground", "derivation", "earth"),
        WordLink("bases", "lemma", "base"),
        WordLink("bases", "lemma", "basis"),
    ]
    assert rejects.count == 0


def test_windows_line_ends_change_nothing(tmp_path):
    saved = {
        name: "\ufeff" + text.replace("\n", "\r\n") + "\r\n" for name, text in DATABASE.items()
    }
    assert read(tmp_path, saved) == read(tmp_path, DATABASE)


def test_malformed_line_is_reported_with_its_place(tmp_path):
    files = DATABASE | {"data.noun": DATABASE["data.noun"].replace("001 -c", "001 -c x")}
    records, rejects = read(tmp_path, files)
    assert sum(isinstance(record, Meaning) for record in records) == 6
    assert rejects.count == 1
    assert "data.noun, line 4" in rejects.examples[0]


@pytest.mark.parametrize("name", ["data.noun", "index.sense"])
def test_database_that_lost_its_end_fails(tmp_path, name):
    kept = "".join(DATABASE[name].splitlines(keepends=True)[:-1])
    with pytest.raises(UserError, match="cut short"):
        read(tmp_path, DATABASE | {name: kept})


@pytest.mark.parametrize(
    ("text", "gloss", "examples"),
    [
        ('a call, as in "duty"', 'a call, as in "duty"', []),
        ('fast; quick: "run"; "hop', "fast; quick", ["run", "hop"]),
        ('a sign (e.g., "x"); "an x"', 'a sign (e.g., "x")', ["an x"]),
    ],
)
def test_gloss_is_split_from_examples(text, gloss, examples):
    assert split_gloss(text) == (gloss, examples)


def test_princeton_is_english_only(tmp_path):
    with pytest.raises(UserError, match="English only"):
        WordNet().records(Reading(tmp_path, "de"))


def test_other_wordnets_do_not_claim_princetons_licence():
    assert "Princeton" in WordNet().licence
    assert "Princeton" not in WordNet(path="odenet.xml").licence


def test_lmf_lexicon_is_chosen_by_language(tmp_path):
    records, _ = read(tmp_path, {"wn.xml": LMF}, "de")
    assert records == [
        WordLink("heißer", "lemma", "heiß"),
        Sense("heiß", 1, 1, 7),
        Sense("heiß", 2, 2, 0),
        Sense("kalt", 3, 1, 0),
        Sense("Physik", 2, 1, 0),
        MeaningLink(1, "domain", 2),
        Meaning(2, "noun", "", [], [], []),
        Meaning(1, "adjective", "sehr warm", ["heißer Tee"], ["Physik"], []),
        WordLink("heiß", "antonym", "kalt"),
    ]


@pytest.mark.parametrize(
    ("text", "language", "message"),
    [
        (LMF, "fr", r"no words in the language 'fr' \(found: de-de, en\)"),
        (LMF[:600], "de", "cut short"),
        (LMF.replace(' synset="kalt"', ""), "de", "LexicalEntry 'b'.*no 'synset'"),
        ("<html/>", "en", "starts with <html>"),
        ("word,gloss\n", "en", "does not look like a wordnet"),
    ],
)
def test_unusable_lmf_fails(tmp_path, text, language, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, {"wn.xml": text}, language)


@pytest.mark.parametrize("first", [0, 1])
def test_lmf_senses_are_ranked_by_their_numbers(tmp_path, first):
    """The first entry alone cannot show where the numbers start."""
    text = f"""<LexicalResource><Lexicon id="x" language="en">
      <LexicalEntry id="a"><Lemma writtenForm="God" partOfSpeech="n"/>
        <Sense id="a1" synset="p" n="{first + 1}"/></LexicalEntry>
      <LexicalEntry id="b"><Lemma writtenForm="god" partOfSpeech="n"/>
        <Sense id="b1" synset="q" n="{first + 2}"/><Sense id="b2" synset="r" n="{first}"/>
      </LexicalEntry></Lexicon>
      <Lexicon id="y" language="en"><LexicalEntry id="c"><Lemma writtenForm="idol"/>
        <Sense id="c1" synset="q" n="1"/></LexicalEntry></Lexicon></LexicalResource>"""
    (tmp_path / "wn.xml").write_text(text)
    records = WordNet(path="wn.xml").records(Reading(tmp_path, "en"))
    expected = [Sense("God", 1, 2), Sense("god", 2, 3), Sense("god", 3, 1), Sense("idol", 2, 1)]
    assert list(records) == expected
