import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from tests.projects import write_project
from tests.published import publish_draft
from thesaurus import Thesaurus


def test_similar_finds_any_spelling_and_ranks(run, built):
    entry = run("similar", " CARS ", "--limit", 3, "--json").json
    assert entry["term"] == "car"
    assert [relation["rank"] for relation in entry["relations"]] == [1, 2, 3]
    assert entry["relations"][0]["related"] == "automobile"
    assert run("similar", "car", "--limit", 1).out.endswith("  automobile\n")
    assert run("similar", "car", "--limit", 10**20).code == 2


def test_similar_offers_the_nearest_spelling(run, built):
    expected = "'tracter' is not in the thesaurus. Did you mean 'tractor'?"
    assert run("similar", "tracter").error == expected
    for odd in ("", "%", "'; --", "\udce9", "東京", "x" * 100_000):
        assert run("similar", odd).error.endswith("is not in the thesaurus.")


def test_score_keeps_order_and_repeats_and_leaves_the_unknown_empty(run, built):
    pairs = [["dog", "cat"], ["dog", "zzyzx"], ["Dogs", "hammer"], ["dog", "cat"], ["cat", "dog"]]
    pairs += [['5" nail', "50%"], ["a, b", "東京"], ["C++", "\\N"], ["x" * 300, "it's"]]
    with Path("pairs.tsv").open("w", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t").writerows(pairs)
    printed = run("score", "pairs.tsv", "--measure", "WN-Resnik").out
    header, *rows = csv.reader(io.StringIO(printed), delimiter="\t")
    assert header == ["term", "related", "score"]
    assert [row[:2] for row in rows] == pairs
    close, unknown, distant, again, reverse, *odd = (row[2] for row in rows)
    assert float(close) > float(distant) and close == again == reverse
    assert {unknown, *odd} == {""}
    fused = run("score", "pairs.tsv", "--json").json
    assert [[row["term"], row["related"]] for row in fused] == pairs
    assert fused[0] == fused[3] and fused[0]["score"] > fused[2]["score"]
    assert "Did you mean 'WN-Resnik'?" in run("score", "pairs.tsv", "--measure", "resnik").error


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT 1 WHERE false", []),
        ("", []),
        ("CREATE TABLE t AS SELECT 1 AS n; UPDATE t SET n = 2; TABLE t", [{"n": 2}]),
        ("SELECT 7 % 4 AS n, '%s %(x)s :y' AS t", [{"n": 3, "t": "%s %(x)s :y"}]),
        ("SELECT 1 AS a, 2 AS a, 3 AS a", [{"a": 1, "a_2": 2, "a_3": 3}]),
        ("SELECT 'NaN'::real AS n, 'a'::bytea AS b", [{"n": "NaN", "b": "\\x61"}]),
    ],
)
def test_sql(run, config, query, expected):
    assert run("sql", query, "--json").json == expected


def test_sql_reads_stdin_and_prints_a_safe_table(run, config):
    assert (
        run("sql", "-", stdin="\ufeffSELECT E'a\\x1bb' AS text, NULL AS n").out == "text  n\na b\n"
    )


def test_a_failed_query_is_explained_and_undone(run, config):
    assert "syntax error" in run("sql", "SELEC 1").error
    assert "division by zero" in run("sql", "CREATE TABLE t (); SELECT 1 / 0").error
    assert "NUL" in run("sql", "-", stdin="CREATE TABLE t ()\0").error
    assert '"t" does not exist' in run("sql", "TABLE t").error
    assert "COPY" in run("sql", "COPY (SELECT 1) TO STDOUT").error


@pytest.mark.parametrize(
    "arguments", [("sql", "TABLE thesaurus.term"), ("score", "pairs.tsv", "--measure=WN-Resnik")]
)
def test_a_closed_pipe_is_passed_over_in_silence(built, tmp_path, arguments):
    (tmp_path / "pairs.tsv").write_text("dog\tcat\n")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        line = [sys.executable, "-m", "thesaurus", *arguments, "--quiet"]
        done = subprocess.run(line, cwd=tmp_path, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_db_url_is_usable_and_has_no_password(run, tmp_path, monkeypatch, separate_server):
    write_project(tmp_path)
    monkeypatch.setenv("THESAURUS_DATABASE_URL", url := separate_server[1])
    password, printed = psycopg.conninfo.conninfo_to_dict(url)["password"], run("db", "url").out
    assert password not in printed
    with psycopg.connect(printed.strip(), password=password) as connection:
        assert connection.info.user == "editor"


def test_every_reading_command_prints_json(run, built):
    Path("gold.tsv").write_text("dog\tcat\t3\ndog\tcar\t1\ncar\tbus\t4\n")
    built.block("hoe")
    commands = ["measures", "status", "builds", "diff 1 1", "db url", "decide list", "build"]
    for command in (*commands, "evaluate gold.tsv"):
        assert run(*command.split(), "--json").json


def test_the_option_wins_wherever_it_stands(run, built, tmp_path, monkeypatch):
    Path("thesaurus.toml").rename("farm.toml")
    monkeypatch.setenv("THESAURUS_CONFIG", "other.toml")
    assert "other.toml does not exist" in run("similar", "dog").error
    for line in ("{} similar dog", "similar dog {}", "{} db url", "db url {}", "db {} url"):
        assert run(*line.format("--config farm.toml").split()).code == 0, line


def test_diff_opens_with_what_an_editor_cares_about(run, config):
    with Thesaurus(config) as thesaurus:
        publish_draft(thesaurus, "auto = car, car < vehicle, car ~ road, dog < pet")
        publish_draft(thesaurus, "car = auto, car < vehicle, car ~ bus, dog < animal, dog = hound")
    lines = run("diff").out.splitlines()
    assert lines[1:7] == [
        *("Synonyms gained: 1", "  dog = hound"),
        *("Parents gained: 1", "  dog under animal"),
        *("Parents lost: 1", "  dog under pet"),
    ]
    assert lines[-3:-1] == ["Terms relabelled: 1", "  auto, now car"]
    assert lines[-1].startswith("Relations of all types: ")
    related = run("diff", "--type", "related").out
    assert "car: bus (related)" in related and "hound" not in related
