"""Types, senses and definitions, on a farm corpus that has each kind of evidence in it."""

import json
import random

import pytest

from tests.conftest import new_database
from tests.projects import MEANINGS, documents, wordnet_xml, write_documents, write_project
from thesaurus import Thesaurus

# Each word gives way to one of these at random, so that they have exactly the same contexts.
STAND_INS = {
    "tractor": ["tractor", "diesel tractor", "XR-500", "XR-550"],
    "spade": ["spade", "grey shovel", "gray shovel"],
    "van": ["van", "utility vehicle", "UV"],
    "rye": ["rye", "durum millet", "DM"],
    "goat": ["goat", "dairy mare", "DM"],
    "dog": ["dog", "collie"],
}
STATEMENTS = {
    "van": "We park the utility vehicle (UV) and fuel the UV.",
    "rye": "We sow the durum millet (DM) and thresh the DM.",
    "goat": "We feed the dairy mare (DM) and groom the DM.",
    "car": "We park the car, also called an automobile.",
    "dog": "We pet dogs such as collies.",
}
SECOND_SENSES = [
    ("libertine rake", "organism", 50, "a dissolute gentleman in fashionable society"),
    ("sickle_ sickle", "entity", 0, "a crescent emblem upon revolutionary banners"),
]


def varied_documents():
    chance = random.Random(2)
    for document in documents(600):
        said = [
            sentence for word, sentence in STATEMENTS.items() if word in document["text"].split()
        ]
        words = [chance.choice(STAND_INS.get(word, [word])) for word in document["text"].split()]
        yield {"text": " ".join(words + chance.sample(said, min(len(said), 1)))}


@pytest.fixture(scope="module")
def farm(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    tables = '[sources.abstracts]\nkind = "dbpedia"\npath = "abstracts.nt"\n[embedding]\nmodel = ""'
    config = write_project(folder, tables=tables)
    write_documents(folder / "farm.jsonl", varied_documents())
    lexicon = wordnet_xml(MEANINGS + SECOND_SENSES)
    lexicon = lexicon.replace('id="w-rake"', 'id="w-rake2"', 1).replace('id="s-rake"', 'id="s2"', 1)
    (folder / "wordnet.xml").write_text(lexicon, "utf-8")
    abstracts = {
        "Barley": "Barley (Hordeum) is a golden grain that people sow and harvest. It is old.",
        "Hammer_(studio)": "Hammer is a British studio famous for Gothic horror films.",
    }
    (folder / "abstracts.nt").write_text(
        "".join(
            f"<http://dbpedia.org/resource/{title}> <http://dbpedia.org/ontology/abstract>"
            f" {json.dumps(text)}@en .\n"
            for title, text in abstracts.items()
        )
    )
    with new_database(server), Thesaurus(config) as thesaurus:
        with pytest.MonkeyPatch.context() as patch:  # so few invented words make no sense sure
            patch.setattr("thesaurus.relations.definitions.choice.LEAST_PROBABILITY", 0.5)
            thesaurus.build()
        yield thesaurus


def of_type(farm, term, kind):
    return {each.related for each in farm.similar(term).relations if each.type == kind}


@pytest.mark.parametrize(
    ("term", "other"),
    [("car", "automobile"), ("grey shovel", "gray shovel"), ("UV", "utility vehicle")],
)
def test_synonyms_share_a_concept(farm, term, other):
    assert of_type(farm, term, "synonym") == {other}
    assert farm.similar(term).concept == farm.similar(other).concept


def test_terms_with_the_same_contexts_are_not_therefore_synonyms(farm):
    assert "XR-550" in of_type(farm, "XR-500", "related")
    assert not any(of_type(farm, term, "synonym") for term in ("XR-500", "cat", "wheat", "collie"))


def test_an_ambiguous_acronym_is_a_label_of_each_expansion_and_joins_no_two(farm):
    assert (
        of_type(farm, "dairy mare", "synonym") == {"DM"} == of_type(farm, "durum millet", "synonym")
    )
    assert farm.similar("dairy mare").concept != farm.similar("durum millet").concept


@pytest.mark.parametrize(
    ("term", "broader", "reason"),
    [("diesel tractor", "tractor", "same head"), ("cow", "animal", "definition says")],
)
def test_wording_and_definitions_make_broader_links(farm, term, broader, reason):
    assert of_type(farm, term, "broader") == {broader}
    assert term in of_type(farm, broader, "narrower")
    assert reason in farm.explain(term, broader).reason


def test_the_corpus_decides_the_sense(farm):
    assert farm.similar("rake").definition == "a blunt tool that people sharpen"
    matches = farm.sql("SELECT label, close_match FROM thesaurus.concept WHERE close_match <> ''")
    assert matches == [{"label": "barley", "close_match": "http://dbpedia.org/resource/Barley"}]


def test_explain_shows_scores_senses_contexts_and_sentences(farm):
    found = farm.explain("Rakes", "hoe")
    assert (found.term, found.relation.type) == ("rake", "related")
    assert found.scores["relatedness"] == pytest.approx(found.relation.score, rel=1e-4)
    assert found.scores["PPMI-SVD"] > 0.5
    tool, libertine = (sense for sense in found.senses if sense.term == "rake")
    assert tool.weight == 1 > 10 * libertine.weight
    assert "sharpen" in found.shared_contexts
    assert [example.terms for example in found.examples] == [["rake", "hoe"]] * 2
    assert all("rake" in each.sentence and "hoe" in each.sentence for each in found.examples)


def test_explain_takes_terms_that_are_unknown(farm):
    found = farm.explain("rake", "zymurgy")
    assert (found.relation, found.scores["relatedness"], found.shared_contexts) == (None, None, [])
    assert {tuple(example.terms) for example in found.examples} == {("rake",)}


def test_a_listed_term_is_merged_with_no_other(tmp_path, database):
    (tmp_path / "terms.txt").write_text("\n".join(["Car", "Automobile", "Rye", "Goat"]))
    config = write_project(tmp_path, tables='[vocabulary]\nterms = "terms.txt"')
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        assert thesaurus.similar("Car").relations[0].related == "Automobile"
        assert not of_type(thesaurus, "Car", "synonym")
