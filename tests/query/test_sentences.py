import pytest

from tests.projects import write_documents
from thesaurus.query import sentences

RYE_BREAD = "We bake rye bread in the old oven."
BOTH = "Our rye bread is made from our own rye."
GEESE = "The geese woke the whole farm at dawn."


@pytest.fixture
def farm(built):
    texts = [RYE_BREAD, BOTH, f"Hush. {GEESE}", "Two geese.", f"The geese {'hiss and ' * 40}bite."]
    records = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    write_documents(built.project.folder / "farm-more.jsonl", records)
    built.build(full=True)
    return built


def test_sentences_are_whole_readable_and_about_the_terms(farm):
    assert [each.sentence for each in farm.examples("geese")] == [GEESE]
    assert {each.sentence for each in farm.examples("Rye-Breads")} == {RYE_BREAD, BOTH}
    assert [each.sentence for each in farm.explain("rye", "rye bread").examples] == [BOTH]
    apart = farm.explain("geese", "oven").examples
    assert [(each.terms, each.sentence) for each in apart] == [
        (["goose"], GEESE),
        (["oven"], RYE_BREAD),
    ]
    assert farm.examples("") == farm.examples("%") == []


def test_pages_and_samples_of_documents(built, monkeypatch):
    whole = built.explain("dog", "goat").examples
    monkeypatch.setattr(sentences, "PAGES", (1,) * 100)
    assert built.explain("dog", "goat").examples == whole
    monkeypatch.setattr(sentences, "MOST_MENTIONS", 1)
    assert built.examples("dog") == []
