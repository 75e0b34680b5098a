import pytest

from thesaurus.evaluate.evaluation import evaluate, evaluate_score_file
from thesaurus_etl.errors import UserError


def test_each_kind_of_gold_is_told_from_its_file(tiny, gold):
    rated, typed, entries = evaluate(tiny, [gold.rated, gold.typed, gold.entries])
    assert rated[:2] == ("rated.csv", "published")
    assert rated.figures["spearman"] == pytest.approx(1)
    assert (typed.figures["pairs"], typed.figures["p50"], typed.figures["r20"]) == (8, 1, 0.5)
    assert entries.figures == {
        "terms": 2,
        "coverage": 0.5,
        "p@1": 0.5,
        "p@5": 0.2,
        "p@10": 0.1,
        "broader_precision": 0.5,
        "broader_coverage": 0.5,
    }


def test_each_available_measure_is_asked_once_for_the_distinct_pairs(tiny, gold):
    results = evaluate(tiny, [gold.rated, gold.typed], all_measures=True)
    assert [(m, len(pairs)) for m, pairs in tiny.asked] == [
        ("backwards", 8),
        ("silent", 8),
        (None, 8),
    ]
    assert [result.figures["spearman"] for result in results[:3]] == pytest.approx([-1, None, 1])


def test_a_measure_cannot_be_judged_by_a_gold_thesaurus_alone(tiny, gold):
    with pytest.raises(UserError, match="gold pairs"):
        evaluate(tiny, [gold.entries], ["backwards"])


def test_a_score_file_matches_exactly_or_else_whatever_the_case(gold, tmp_path):
    scores = tmp_path / "scores.tsv"
    scores.write_text(
        "term\trelated\tscore\ncat\tdog\t2\nCAT\tdog\t9\nCat\tAnimal\t1\ncat\ttax\t\noak\ttree\t3\n"
    )
    [result] = evaluate_score_file(scores, [gold.rated])
    assert (result.measure, result.figures["coverage"]) == ("scores.tsv", 0.75)
    assert result.figures["spearman"] == pytest.approx(1)


def test_misplaced_files_are_refused(gold):
    with pytest.raises(UserError, match="the score of 'cat', 'dog' is 'coord'"):
        evaluate_score_file(gold.typed, [gold.rated])
    with pytest.raises(UserError, match="judges a built thesaurus"):
        evaluate_score_file(gold.rated, [gold.entries])


def test_skos_gold_is_read_in_the_projects_language(tiny, tmp_path):
    (tmp_path / "gold.ttl").write_text(
        """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
        <urn:cat> s:prefLabel "cat"@de, "feline"@en; s:broader <urn:animal> .
        <urn:animal> s:prefLabel "animal"@de, "beast"@en ."""
    )
    [result] = evaluate(tiny, [tmp_path / "gold.ttl"])
    assert (result.figures["broader_precision"], result.figures["broader_coverage"]) == (0.5, 1)
