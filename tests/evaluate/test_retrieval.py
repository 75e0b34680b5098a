from math import log, log2

import numpy as np
import pytest

from tests.projects import documents, write_documents, write_project
from thesaurus import Thesaurus
from thesaurus.evaluate.gold import read_golds
from thesaurus.evaluate.retrieval import average_precision, ndcg
from thesaurus.evaluate.search_engine import SearchEngine
from thesaurus.query.bm25 import ranking
from thesaurus_etl.errors import UserError

TEXTS = ["The cars", "an automobile, a car", "motor vehicles", "a motor for boats"]
QRELS = "query-id\tcorpus-id\tscore\nq\t0\t1\nq\t2\t1\nq\t3\t0\n"


def write_collection(folder, texts=TEXTS, query="car", qrels=QRELS):
    (folder / "qrels").mkdir(parents=True)
    records = [{"_id": str(number), "text": text} for number, text in enumerate(texts)]
    write_documents(folder / "corpus.jsonl", records)
    queries = [{"_id": "q", "text": query}, {"_id": "unjudged", "text": "boat"}]
    write_documents(folder / "queries.jsonl", queries)
    (folder / "qrels/test.tsv").write_bytes(qrels.encode())
    return folder


def saturated(count, length):
    return count / (count + 1.2 * (0.25 + 0.75 * length / 1.75))


@pytest.fixture
def engine():
    return SearchEngine(TEXTS, "en")


def test_bm25_by_hand(engine):
    car, boat = log(1 + 2.5 / 2.5), log(1 + 3.5 / 1.5)
    expected = [car * saturated(1, 1), car * saturated(1, 2), 0, 0.5 * boat * saturated(1, 2)]
    assert engine.search([("the CAR", 1), ("boats zyzzyva", 0.5)]) == pytest.approx(expected)


def test_synonyms_of_one_word_count_as_one_word(engine):
    found = engine.search_with_synonyms("automobiles", engine.read_rules(["automobile, car"]))
    assert found == pytest.approx([log(2) * saturated(1, 1), log(2) * saturated(2, 2), 0, 0])


def test_a_longer_synonym_needs_all_its_words_and_a_rule_may_go_one_way(engine):
    rules = engine.read_rules([r"car => car, motor\, vehicle"])
    assert np.flatnonzero(engine.search_with_synonyms("car", rules)).tolist() == [0, 1, 2]
    assert np.flatnonzero(engine.search_with_synonyms("motor vehicle", rules)).tolist() == [2, 3]


def test_ranking_leaves_out_what_does_not_match_and_keeps_ties_in_order():
    scores = np.array([0, 2, 3, -1, 2, 2.0])
    assert (ranking(scores).tolist(), ranking(scores, 3).tolist()) == ([2, 1, 4, 5], [2, 1, 4])


def test_figures_of_a_ranking():
    ranked, grades = ["a", "x", "b"], {"a": 1, "b": 2, "missed": 1}
    assert average_precision(ranked, grades) == pytest.approx((1 + 2 / 3) / 3)
    assert ndcg(ranked, grades) == pytest.approx((1 + 2 / 2) / (2 + 1 / log2(3) + 1 / 2))
    assert (average_precision([], grades), ndcg([], grades)) == (0, 0)


@pytest.mark.parametrize(
    "qrels", [QRELS, "\ufeff" + QRELS.replace("\t", ";").replace("\n", "\r\n"), "q\t0\t1\nq\t2\t1"]
)
def test_each_search_has_its_gain(tmp_path, qrels):
    (collection,) = read_golds([write_collection(tmp_path, qrels=qrels)])
    found = collection.figures(lambda query: [(query, 1), ("vehicle", 0.1)], ["car => boat"])
    assert {way: (each["queries"], each["map"]) for way, each in found.items()} == {
        "bm25": (1, 0.5),
        "expand": (1, pytest.approx(5 / 6)),
        "synonyms": (1, 0),
    }
    assert [each["map_gain"] for each in found.values()] == pytest.approx([0, 2 / 3, -1])


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("queries.jsonl", None, "has no queries.jsonl"),
        ("queries.jsonl", '{"_id": "other", "text": "car"}', "judges the query 'q'"),
        ("corpus.jsonl", '{"_id": "0"}', "corpus.jsonl, line 1: .*`text`"),
        ("corpus.jsonl", '{"_id": 0, "text": ""}\n{"_id": "0", "text": ""}', "'0' twice"),
        ("corpus.jsonl", "", "none of the relevant documents"),
        ("qrels/test.tsv", QRELS + "q\t1\tyes\n", "line 5: the score 'yes'"),
        ("qrels/test.tsv", QRELS.replace("\t1\n", "\t0\n"), "calls no document relevant"),
    ],
)
def test_a_flawed_collection_is_refused(tmp_path, file, text, message):
    path = write_collection(tmp_path) / file
    path.unlink() if text is None else path.write_text(text)
    with pytest.raises(UserError, match=message):
        read_golds([tmp_path])[0].figures(lambda query: [], [])


def test_a_built_thesaurus_finds_documents_that_lack_the_query_s_word(built, tmp_path):
    texts = [document["text"] for document in documents(40, seed=2)]
    qrels = "".join(f"q\t{number}\t1\n" for number in range(1, 40, 4))  # those on vehicles
    folder = write_collection(tmp_path / "farm", texts, "lorry", qrels)
    built.add("truck", "lorry", "synonym")
    found = {way: figures["map"] for _, way, figures in built.evaluate([folder])}
    with_trucks = sum("truck" in text for text in texts) / 10
    assert found == pytest.approx({"bm25": 0, "expand": 1, "synonyms": with_trucks})
    built.report(tmp_path / "report.html", [folder])
    page = (tmp_path / "report.html").read_text("utf-8")
    assert '<th scope="row">expand</th><td>1</td>\n<td>1.000</td><td>–</td>' in page
    assert "Published entries" not in page


def test_the_publication_check_refuses_a_collection(tmp_path, database):
    write_collection(tmp_path / "cars")
    file = write_project(tmp_path, tables='[check]\ngold = ["cars"]')
    with Thesaurus(file) as thesaurus, pytest.raises(UserError, match="is a folder"):
        thesaurus.build()
