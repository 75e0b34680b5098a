"""Each profile, and each mix of sources, builds what it can."""

import pytest

from tests.projects import TOPICS, write_project
from thesaurus import Thesaurus
from thesaurus_etl.models.encoder import Encoder


def nearest(thesaurus, term, count):
    return {relation.related for relation in thesaurus.similar(term, count).relations}


def test_the_papers_profile_publishes_untyped_shares_of_votes(tmp_path, database):
    config = write_project(tmp_path, 'profile = "paper"')
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        assert thesaurus.sql("SELECT DISTINCT type FROM thesaurus.relation") == [
            {"type": "related"}
        ]
        scores = {each.related: each.score for each in thesaurus.similar("car").relations}
    assert scores["automobile"] == 1


def test_corpus_only_uses_no_dictionary_and_no_model(tmp_path, database, monkeypatch):
    monkeypatch.delattr(Encoder, "__init__")
    with Thesaurus(write_project(tmp_path, 'profile = "corpus-only"')) as thesaurus:
        thesaurus.build()
        assert nearest(thesaurus, "wheat", 3) <= set(" ".join(TOPICS["grain"]).split())
        assert thesaurus.similar("wheat").definition is None
        assert thesaurus.score([("puppy", "dog")]) == [None]


@pytest.mark.parametrize("model", ["", '[embedding]\nmodel = ""'])
def test_a_list_of_terms_needs_no_corpus(tmp_path, database, model):
    (tmp_path / "terms.txt").write_text("Dogs\nPuppies\nCats\nWheat\nBarley\nHammers\nRakes\n")
    config = write_project(tmp_path, tables=f'[vocabulary]\nterms = "terms.txt"\n{model}')
    config.write_text(
        config.read_text().replace('[sources.farm]\nkind = "corpus"\npath = "farm*.jsonl"', "")
    )
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        assert nearest(thesaurus, "wheat", 1) == {"Barley"}
        assert thesaurus.similar("puppy").definition == "a young dog"
        assert thesaurus.explain("dog", "puppy").examples == []
