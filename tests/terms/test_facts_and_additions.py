"""What is published about a term, terms beyond `vocabulary.size`, and those that editors add."""

import re

import pytest

from tests.projects import documents, write_documents, write_project
from thesaurus import Thesaurus


def term(thesaurus, label):
    rows = thesaurus.sql("SELECT * FROM thesaurus.term")
    return next((row for row in rows if row["term"] == label), None)


def test_a_term_has_its_probability_documents_and_kind(built):
    found = term(built, "millet")
    assert found["documents"] == sum("millet" in each["text"] for each in documents())
    assert (found["kind"], 0.55 <= found["probability"] <= 1) == ("term", True)


@pytest.mark.parametrize("phrase", ["rusty tractor", "repair the rusty tractor"])
def test_a_term_that_an_editor_adds_is_counted_and_related_by_the_next_build(built, phrase):
    assert term(built, phrase) is None
    built.add(phrase, "truck", "related")
    assert {each.related for each in built.similar(phrase).relations} == {"truck"}
    assert built.build().changed
    uses = sum(each["text"].count(phrase) for each in documents())
    assert term(built, phrase)["frequency"] == uses > 0
    assert {"bus", "car", "van"} & {each.related for each in built.similar(phrase).relations}
    assert not built.build().changed


def test_a_decision_about_published_terms_calls_for_no_build(built):
    built.add("Dogs", "wheat", "related")
    assert not built.build().changed


@pytest.mark.parametrize("profile", ["default", "corpus-only"])
def test_other_names_do_not_count_against_the_size(tmp_path, database, profile):
    config = write_project(tmp_path, f'profile = "{profile}"', "[vocabulary]\nsize = 40")
    texts = [re.sub("truck|van|bus", "grey loader", each["text"]) for each in documents()]
    texts = [re.sub("spade|hoe|sickle", "garden trench fork", text) for text in texts]
    texts[:40] = [text.replace("grey", "gray", 1) for text in texts[:40]]
    for number in range(3, 20, 4):
        texts[number] += " We sharpen the garden trench fork (GTF), and wield the GTF."
    write_documents(tmp_path / "farm.jsonl", [{"text": text} for text in texts])
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        rows = thesaurus.sql("SELECT term, concept FROM thesaurus.term")
        assert len({row["concept"] for row in rows}) <= 40 < len(rows)
        assert term(thesaurus, "GTF")["kind"] == "acronym"
        for name, other in (("GTF", "garden trench fork"), ("gray loader", "grey loader")):
            entry = thesaurus.similar(name)
            assert entry.concept == thesaurus.similar(other).concept
            assert {each.type for each in entry.relations} >= {"synonym", "related"}
        assert "brackets" in thesaurus.explain("garden trench fork", "GTF").reason
