"""What is published about a term, terms beyond `vocabulary.size`, and those that editors add."""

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


def test_a_term_that_an_editor_adds_is_counted_and_related_by_the_next_build(built):
    assert term(built, "rusty tractor") is None
    built.add("Rusty tractors", "truck", "related")
    assert term(built, "Rusty tractors")["frequency"] == 0
    assert built.build().changed
    uses = sum(each["text"].count("rusty tractor") for each in documents())
    assert term(built, "Rusty tractors")["frequency"] == uses > 0
    assert "van" in {each.related for each in built.similar("rusty tractor").relations}
    assert built.score([("rusty tractor", "van")]) > built.score([("rusty tractor", "oat")])
    assert not built.build().changed


def test_a_decision_about_published_terms_calls_for_no_build(built):
    built.add("Dogs", "wheat", "related")
    assert not built.build().changed


@pytest.mark.parametrize("profile", ["default", "corpus-only"])
def test_other_names_do_not_count_against_the_size(tmp_path, database, profile):
    config = write_project(tmp_path, f'profile = "{profile}"', "[vocabulary]\nsize = 40")
    texts = [each["text"].replace("tool", "hand implement") for each in documents()]
    for number in range(3, 20, 4):
        texts[number] += " We sharpen the hand implement (HI), and wield the HI."
    texts = [text.replace("animal", "grey beast") for text in texts]
    texts[:12] = [text.replace("grey", "gray") for text in texts[:12]]
    write_documents(tmp_path / "farm.jsonl", [{"text": text} for text in texts])
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        rows = thesaurus.sql("SELECT term, concept FROM thesaurus.term")
        assert len({row["concept"] for row in rows}) <= 40 < len(rows)
        assert term(thesaurus, "HI")["kind"] == "acronym"
        for name, other in (("HI", "hand implement"), ("gray beast", "grey beast")):
            entry = thesaurus.similar(name)
            assert entry.concept == thesaurus.similar(other).concept
            assert {each.type for each in entry.relations} >= {"synonym", "related"}
        assert "defines the acronym" in thesaurus.explain("hand implement", "HI").reason
