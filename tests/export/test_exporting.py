import csv
import json
import re
import subprocess
import sys

import pytest
from hypothesis import example, given

from tests.drafts import SKY, random_links
from tests.export.awkward import AWKWARD, labels, quick
from tests.published import column, republish
from thesaurus import Thesaurus
from thesaurus.export import skos
from thesaurus.export.running import export
from thesaurus.model.exports import FORMATS, OF_PROPOSALS, Export
from thesaurus.store.database import NotBuiltError, connect
from thesaurus_etl.errors import UserError


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, strict=True))


def unguarded(cell):
    """As docs/reference/exports.md says to."""
    return re.sub(r"^'(?='*(?:[\t\r\n]|\s*[-=+@－＝＋＠]))", "", cell)


def command(thesaurus, *arguments, **options):
    start = [sys.executable, "-m", "thesaurus", "export", "--config", thesaurus.project.file]
    return subprocess.run([*start, *arguments], stderr=subprocess.PIPE, **options)


def test_csv_lists_relations_by_term_and_rank(built, tmp_path):
    republish(built, SKY)
    assert built.export("csv", tmp_path / "out.csv", min_score=0.8).written == 6
    assert [",".join(row[:6]) for row in table(tmp_path / "out.csv")] == [
        "term,related,type,rank,score,status",
        "DM,dark matter,synonym,1,0.85,proposed",
        "automobile,car,synonym,1,0.9,proposed",
        "automobile,vehicle,broader,2,0.8,proposed",
        "car,automobile,synonym,1,0.9,proposed",
        "car,vehicle,broader,2,0.8,proposed",
        "vehicle,car,narrower,1,0.8,proposed",
    ]


def test_filters_combine(built, tmp_path):
    republish(built, SKY)
    built.sql("UPDATE thesaurus_store.relation SET status = 'accepted' WHERE term = 'car'")
    filters = {"statuses": ["accepted"], "types": ["broader", "narrower"], "max_rank": 1}
    built.export("jsonl", tmp_path / "out", **filters)
    query = "SELECT * FROM thesaurus.relation WHERE (term, related) = ('car', 'vehicle')"
    assert [json.loads((tmp_path / "out").read_text())] == built.sql(query)


@pytest.mark.parametrize("name", ["skos", "solr", "csv", "jsonl"])
@pytest.mark.parametrize("limit", [{"min_score": 0.5}, {"max_rank": 1}])
def test_score_and_rank_only_hold_guesses_back(built, tmp_path, name, limit):
    links = [("dog", "expansion", "pooch", 0.9), ("dog", "expansion", "mutt", 0.1)]
    republish(built, [*links, ("dog", "synonym", "hound", 0.2)])
    built.sql("UPDATE thesaurus_store.relation SET status = 'accepted' WHERE related = 'hound'")
    built.export(name, tmp_path / "out", **limit)
    text = (tmp_path / "out").read_text()
    if name == "skos":  # which has every concept under any filter
        assert 'skos:altLabel "hound"' in text
    else:
        assert ("pooch" in text, "hound" in text, "mutt" in text) == (True, True, False)


@quick
@given(labels)
@example(AWKWARD)
def test_any_label_comes_back_and_none_is_a_formula(built, tmp_path, terms):
    republish(built, random_links(terms, 0), terms)
    for name in ("csv", "terms", "jsonl"):
        built.export(name, tmp_path / name)
    stored = built.sql("SELECT * FROM thesaurus.relation")
    stored.sort(key=lambda row: (row["term"], row["rank"]))
    lines = (tmp_path / "jsonl").read_text("utf-8").splitlines()
    assert list(map(json.loads, lines)) == stored
    relations, listed = table(tmp_path / "csv")[1:], table(tmp_path / "terms")[1:]
    pairs = [(unguarded(row[0]), unguarded(row[1])) for row in relations]
    assert pairs == [(row["term"], row["related"]) for row in stored]
    assert [unguarded(row[0]) for row in listed] == sorted(terms)
    assert not any(cell.startswith(tuple("=+-@\t\r")) for row in relations + listed for cell in row)


def test_the_order_of_stored_rows_changes_no_byte(built, tmp_path):
    names = [name for name in FORMATS if name not in OF_PROPOSALS]

    def files():
        for name in names:
            built.export(name, tmp_path / name)
        return [(tmp_path / name).read_bytes() for name in names]

    republish(built, random_links(AWKWARD, 1))
    first = files()
    for name in ("relation", "term", "concept"):
        built.sql(f"""
            WITH taken AS (DELETE FROM thesaurus_store.{name} RETURNING *)
            INSERT INTO thesaurus_store.{name} SELECT * FROM taken ORDER BY md5(taken::text)""")
    assert all(first) and files() == first


def test_a_publication_in_mid_export_is_not_seen(built, tmp_path, monkeypatch):
    republish(built, SKY)
    built.export("skos", tmp_path / "before.ttl")
    query = skos._concepts

    def interrupted(*arguments):
        republish(built, [("new", "related", "newer", 0.5)])
        return query(*arguments)

    monkeypatch.setattr(skos, "_concepts", interrupted)
    built.export("skos", tmp_path / "during.ttl")
    assert column(built, "SELECT count(*) FROM thesaurus.term") == [2]
    assert (tmp_path / "during.ttl").read_bytes() == (tmp_path / "before.ttl").read_bytes()


def test_a_path_in_settings_starts_at_the_project(built, monkeypatch, tmp_path_factory):
    monkeypatch.chdir(elsewhere := tmp_path_factory.mktemp("elsewhere"))
    with connect(built.project) as engine:
        export(engine, built.project, Export("terms", "a.csv"))
    built.export("terms", "b.csv")
    assert table(built.project.folder / "a.csv") == table(elsewhere / "b.csv")


@pytest.mark.parametrize("out", ["-", "/dev/stdout"])
def test_stdout_is_appended_to_in_utf8(built, tmp_path, monkeypatch, out):
    republish(built, [("тень", "synonym", "shade", 0.9), *SKY[1:]])
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (log := tmp_path / "log").write_text("before\n")
    with log.open("a") as file:
        done = command(built, "solr", out, "--type=synonym,related", "--min-score=0.9", stdout=file)
    assert log.read_text("utf-8") == "before\n# Generated by thesaurus.\nshade, тень\n"
    assert b"Wrote 1 rule " in done.stderr


def test_mistakes_are_named_and_leave_the_old_file(built, tmp_path):
    (out := tmp_path / "out").write_text("old")
    for name, options, message in [
        ("cvs", {}, "unknown format 'cvs'. Did you mean 'csv'"),
        ("csv", {"types": ["synonyms"]}, "Did you mean 'synonym'"),
        ("csv", {"max_rank": 0}, "max_rank"),
        ("csv", {"min_score": float("nan")}, "finite"),
        ("csv", {"max_rules": 5}, "only for the format 'solr'"),
        ("skos", {"syntax": "ttl"}, "Did you mean 'turtle'"),
        ("terms", {"min_score": 0.5}, "only for the formats skos, solr"),
        ("solr", {"stop_words": "missing"}, "Cannot read"),
    ]:
        with pytest.raises(UserError, match=message):
            built.export(name, out, **options)
    assert out.read_text() == "old"
    with pytest.raises(UserError, match="is the configuration"):
        built.export("csv", built.project.file)


def test_nothing_is_written_before_a_build(config, tmp_path):
    with Thesaurus(config) as thesaurus:
        thesaurus.upgrade()
        with pytest.raises(NotBuiltError):
            thesaurus.export("csv", tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").exists()
