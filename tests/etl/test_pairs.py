import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.pairs import ScoredPairs, read_pairs
from thesaurus_etl.sources.source import Reading


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("cup;mug;3.5  \r\n", 3.5),
        ("cup;mug;coord\n", "coord"),
        ("cup\tmug\n", None),
        ("cup mug\n", None),
        ("term,related,score\ncup,mug,\n", None),
        ("term,related,cosine\ncup,mug,0.5\n", 0.5),
        ("word1\tword2\tPOS\tSimLex999\tconcQ\ncup\tmug\tN\t8.5\t4\n", 8.5),
        ("WORD1 WORD2 POS TYPE AVG_SCORE SCORES..\ncup mug N syn 5.5 5 6 5 6\n", 5.5),
    ],
)
def test_published_forms(tmp_path, text, value):
    (tmp_path / "p").write_text(text)
    assert read_pairs(tmp_path / "p") == [("cup", "mug", value)]


def test_order_and_repeats_are_kept(tmp_path):
    (tmp_path / "p").write_text("b,a,1\na,b,n/a\nb,a,1\n")
    assert read_pairs(tmp_path / "p") == [("b", "a", 1), ("a", "b", None), ("b", "a", 1)]


def test_a_word_among_numbers_is_refused(tmp_path):
    (tmp_path / "p").write_text("a,b,1\nc,d,high\n")
    with pytest.raises(UserError, match="line 2: 'high' is not a number"):
        read_pairs(tmp_path / "p")


def test_scored_pairs_have_finite_scores(tmp_path):
    (tmp_path / "p").write_text("a;b;-0,5\na;c;\na;d;inf\na;e;high\na;f;0\n")
    reading = Reading(tmp_path)
    assert list(ScoredPairs(path="p").records(reading)) == [("a", "b", -0.5), ("a", "f", 0)]
    assert reading.rejects.examples == [f"{tmp_path}/p, line 4: the score 'high' is not a number"]
