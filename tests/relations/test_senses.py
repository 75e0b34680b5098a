"""Senses and readings, on a farm whose words and acronyms mean different things in its topics."""

import random
import re

import numpy as np
import pytest
from scipy.sparse import hstack

from tests.conftest import new_database
from tests.projects import (
    MEANINGS,
    documents,
    resources,
    wordnet_xml,
    write_documents,
    write_project,
)
from thesaurus import Thesaurus
from thesaurus.measures.corpus.passages import passage_counts
from thesaurus.relations.senses.uses import sample_uses

# Each word gives way to one of these at random.
STAND_INS = {
    "horse": ["horse", "mole", "mole", "blind mole"],
    "chisel": ["chisel", "mole", "iron mole"],
    "dog": ["dog", "lot"],
    "truck": ["truck", "lot"],
    "rye": ["durum millet", "DM", "DM", "DM"],
    "goat": ["goat", "dairy mare", "DM"],
    "bus": ["bus", "CW"],
    "oat": ["oat", "CW"],
    "van": ["van", "utility vehicle", "UV"],
}
# A sentence, and the share of the documents with its acronym and its verb that have it
STATEMENTS = {
    ("DM", "sow"): ("We sow the durum millet (DM).", 0.3),
    ("DM", "feed"): ("We feed the dairy mare (DM).", 0.3),
    ("UV", "park"): ("We park the utility vehicle (UV).", 0.2),
}
ANIMAL = "a furry wild animal that people feed, groom and pet"
SECOND_SENSES = [
    ("mole", "animal", 10, ANIMAL),
    ("drill_ mole", "tool", 10, "a blunt heavy tool that people sharpen, forge and wield"),
    ("lot", "entity", 10, "a thing that is offered at an auction"),
    ("fate lot", "entity", 10, "what will become of someone"),
]


def farm_documents():
    chance = random.Random(3)
    for document in documents(600):
        text = re.sub(
            r"\w+", lambda at: chance.choice(STAND_INS.get(at[0], [at[0]])), document["text"]
        )
        for words, (sentence, share) in STATEMENTS.items():
            if all(word in text for word in words) and chance.random() < share:
                text += f" {sentence}"
        yield {"text": text}
    for document in [*documents(80, seed=2)][3::4]:
        text = re.sub("hammer|hoe", "claw wrench", document["text"])
        yield {"text": f"We wield the claw wrench (CW). {text} We forge the CW."}


def write_farm(folder, tables=""):
    config = write_project(folder, tables=f'[embedding]\nmodel = ""\n{tables}')
    write_documents(folder / "farm.jsonl", farm_documents())
    lexicon = wordnet_xml(MEANINGS + SECOND_SENSES)
    for word in ("mole", "lot"):
        lexicon = lexicon.replace(f'"w-{word}"', f'"w2-{word}"', 1).replace(
            f'"s-{word}"', f'"s2-{word}"', 1
        )
    (folder / "wordnet.xml").write_text(lexicon, "utf-8")
    return config


@pytest.fixture(scope="module")
def farm(server, tmp_path_factory):
    with (
        new_database(server),
        Thesaurus(write_farm(tmp_path_factory.mktemp("senses"))) as thesaurus,
    ):
        thesaurus.build()
        yield thesaurus


def senses(farm, label):
    """Map the text that names each sense of a label to its row of the view."""
    rows = farm.sql(f"SELECT * FROM thesaurus.term WHERE term = '{label}'")
    return {row["sense"]: row for row in rows}


def linked(farm, term, *types):
    return {each.related for each in farm.similar(term).relations if each.type in types}


def uses_in(word):
    texts = (each["text"] for each in farm_documents())
    return sum(len(re.findall(rf"\b{word}s?\b", text)) for text in texts)


def test_a_word_with_two_meanings_is_split_and_its_uses_are_shared_out(farm):
    found = senses(farm, "mole")
    assert found.keys() == {"mole (animal)", "mole (tool)"}
    assert sum(each["frequency"] for each in found.values()) == uses_in("mole")
    share = found["mole (animal)"]["frequency"] / uses_in("mole")
    assert share == pytest.approx(0.53, abs=0.1)  # 3/4 of the horses, and 2/3 of the chisels


def test_each_sense_has_its_own_links_and_definition(farm):
    animal, tool = (
        linked(farm, f"mole ({kind})", "related", "broader", "narrower")
        for kind in ("animal", "tool")
    )
    assert {"blind mole", "cat", "cow"} <= animal and {"iron mole", "hammer", "spade"} <= tool
    assert not animal & tool
    assert farm.similar("mole (animal)").definition == ANIMAL
    assert linked(farm, "mole (tool)", "broader") == {"tool"}


def test_other_terms_lead_to_the_sense_that_fits(farm):
    for term, sense in (("blind mole", "mole (animal)"), ("iron mole", "mole (tool)")):
        others = linked(farm, term, "related", "broader")
        assert {each for each in others if each.startswith("mole")} == {sense}


def test_two_topics_are_not_two_senses(farm):
    assert senses(farm, "lot").keys() == {None}


def test_each_reading_is_a_label_of_its_expansion_weighed_by_use(farm):
    found = senses(farm, "DM")
    assert found.keys() == {"DM (durum millet)", "DM (dairy mare)"}
    for expansion in ("durum millet", "dairy mare"):
        assert found[f"DM ({expansion})"]["concept"] == farm.similar(expansion).concept
    share = found["DM (dairy mare)"]["frequency"] / uses_in("DM")
    assert share == pytest.approx(0.3, abs=0.08)  # 1/3 of the goats, and 3/4 of the rye


def test_an_acronym_with_one_reading_is_its_synonym(farm):
    assert senses(farm, "UV").keys() == {None}
    assert farm.similar("UV").concept == farm.similar("utility vehicle").concept


def test_a_rare_reading_does_not_swallow_its_acronym(farm):
    uses = {sense: row["frequency"] for sense, row in senses(farm, "CW").items()}
    assert uses.pop("CW (claw wrench)") == pytest.approx(40, abs=10)
    assert [*uses.values()] == [pytest.approx(uses_in("CW") - 40, abs=10)]


def test_listed_terms_are_not_split(tmp_path, database):
    (tmp_path / "terms.txt").write_text("mole\ncat\nhammer\nDM\ndurum millet\ndairy mare\n")
    with Thesaurus(write_farm(tmp_path, '[vocabulary]\nterms = "terms.txt"')) as thesaurus:
        thesaurus.build()
        assert not thesaurus.sql("SELECT term FROM thesaurus.term WHERE sense IS NOT NULL")
        assert linked(thesaurus, "DM", "synonym") == {"durum millet", "dairy mare"}
        assert not linked(thesaurus, "dairy mare", "synonym")


def test_uses_are_sampled_from_as_many_documents_as_there_are(farm, monkeypatch):
    monkeypatch.setattr("thesaurus.corpus.corpus.BLOCK_TOKENS", 5000)
    found = resources(farm)
    corpus, lexicon = found.corpus, found.lexicon
    rows = np.array([lexicon.find("mole"), lexicon.find("claw wrench")])
    counts = hstack([*passage_counts(corpus, lexicon, "document")], "csr").toarray()
    for uses in sample_uses(corpus, lexicon, rows, 50).by_term():
        own = counts[uses.terms[0]]
        assert len(uses.terms) == min(50, own.sum())
        assert len({*uses.documents}) == min(50, np.count_nonzero(own))
        assert uses.counts.tolist() == own[uses.documents].tolist()
        for document, context in zip(uses.documents, uses.contexts, strict=True):
            assert counts[context[context >= 0], document].all()
