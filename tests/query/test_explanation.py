import pytest

from tests.operating import add_documents
from thesaurus import Thesaurus


def test_stored_scores_are_those_that_the_measures_give(built):
    pair = "dog", built.similar("dog").relations[-1].related
    scores = built.explain(*pair).scores
    assert len(scores) > 10
    assert scores == pytest.approx({name: built.score([pair], name)[0] for name in scores})


def test_what_was_read_of_one_build_is_not_used_for_the_next(built):
    pairs = [("dog", "cat"), ("rye", "van")]
    before = built.score(pairs)
    assert built.score(pairs) == before
    add_documents(built, count=100)
    built.build(force=True)
    with Thesaurus(built.project.file) as fresh:
        assert built.score(pairs) == fresh.score(pairs) != before
