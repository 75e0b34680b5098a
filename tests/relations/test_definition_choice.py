"""Definitions from a farm's documents, in each format that can hold a glossary."""

import json

import pytest

from tests.conftest import new_database
from tests.projects import MEANINGS, wordnet_xml, write_project
from thesaurus import Thesaurus

ENTRIES = {
    "barley": "A golden grain that people sow and thresh for brewing.",
    "chisel": "A heavy tool that people sharpen to cut wood.",
    "goat": "A furry animal that people herd for its milk.",
    "hammer": "A heavy tool that people wield to drive nails.",
    "maize": "A ripe grain that people harvest on the cob.",
    "rye": "A dry grain that people mill for dark bread.",
    "sickle": "A curved tool that people forge and sharpen for reaping.",
    "truck": "A rusty vehicle that people drive to carry loads.",
}
SENTENCE = "A tractor is a type of vehicle that people drive and fuel to pull ploughs."
FILES = {
    "terms.html": "<h1>Glossary</h1><dl><dt>barley<dd>{barley} More.<dt>chisel<dd>{chisel}</dl>"
    "<table><tr><td>Goat<td>{goat}</table><p><b>Hammer.</b> {hammer}",
    "terms.rst": "Glossary\n========\n\nmaize\n   {maize}\nrye\n   {rye}\n",
    "terms.md": "# Glossary\n\nSickle\n: {sickle}\n\n- **Truck**: {truck}\n",
    "tractor.txt": f"Tractor\n\n{SENTENCE} We park the tractor and repair the tractor.",
    "api.html": "<h1>Chisel</h1><p>A blunt tool that people sharpen, forge, borrow and wield.",
    "remarks.txt": "The horse is the most important problem, yet many remain. Barley is a grain.",
}


@pytest.fixture(scope="module")
def farm(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("defined")
    (folder / "notes").mkdir()
    for name, text in FILES.items():
        (folder / "notes" / name).write_text(text.format(**ENTRIES), "utf-8")
    tables = '[sources.notes]\nkind = "corpus"\npath = "notes"'
    config = write_project(folder, tables=tables)
    card = ("spade", "entity", 10, "a playing card in the suit that has black figures")
    meanings = [card if each[0] == "spade" else each for each in MEANINGS]
    (folder / "wordnet.xml").write_text(wordnet_xml(meanings), "utf-8")
    with new_database(server), Thesaurus(config) as thesaurus:
        thesaurus.build()
        yield thesaurus


def defined(farm, label):
    columns = "definition, definition_origin, definition_document"
    (row,) = farm.sql(f"SELECT {columns} FROM thesaurus.concept WHERE label = '{label}'")
    return tuple(row.values())


@pytest.mark.parametrize("term", ENTRIES)
def test_a_glossary_comes_before_the_dictionary(farm, term):
    text, origin, document = defined(farm, term)
    assert (text, origin) == (ENTRIES[term], "glossary")
    assert f"{{{term}}}" in FILES[document.rpartition("/")[2]]


def test_a_defining_sentence_is_quoted_with_its_document(farm):
    text, origin, document = defined(farm, "tractor")
    assert (text, origin) == (SENTENCE, "sentence")
    assert document.endswith("tractor.txt")


def test_a_remark_is_no_definition(farm):
    assert defined(farm, "horse") == ("a hungry animal that people feed", "dictionary", None)


def test_a_gloss_that_the_corpus_does_not_bear_out_is_left_out(farm):
    assert defined(farm, "spade") == (None, None, None)


def test_stages_hold_no_quotation(farm):
    stages = farm.sql("SELECT details FROM thesaurus_store.stage WHERE kind = 'definitions'")
    assert len(stages) == 2
    assert "ploughs" not in json.dumps(stages)
