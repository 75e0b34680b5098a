"""Each mistake gets one message and exit code 1, and leaves the published thesaurus as it was."""

import socket
from pathlib import Path

import pytest
from psycopg.conninfo import make_conninfo

from tests.operating import command, reconfigure
from tests.projects import write_project

URL = "THESAURUS_DATABASE_URL"


@pytest.fixture
def published(built):
    everything = "SELECT * FROM thesaurus.relation ORDER BY term, rank"
    before = built.sql(everything)
    yield built
    assert built.sql(everything) == before != []


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_missing_configuration(run):
    assert "thesaurus.toml does not exist. Write one with `thesaurus init" in run("build").error


def test_a_missing_file(run, published, tmp_path):
    Path("wordnet.xml").unlink()
    expected = f"Source 'wordnet': {tmp_path}/wordnet.xml does not exist. Check the path."
    assert run("build").error == expected
    assert "pairs.tsv: No such file" in run("score", "pairs.tsv").error


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "farm*.jsonl holds no text."),
        ('{"text": " "}\n', "farm*.jsonl holds no text."),
        ('{"text": "A dog barks."}\n', "The corpus has 3 words, too few"),
    ],
)
def test_an_empty_or_tiny_corpus(run, published, content, expected):
    Path("farm.jsonl").write_text(content)
    assert expected in run("build").error


@pytest.mark.parametrize(
    ("settings", "tables", "expected"),
    [
        ("titel = 'Farm'", "", "Did you mean 'title'?"),
        ("language = 'xx'", "", "unknown `language` 'xx'"),
        ("", "[sources.a]\nkind='terms'", "Source 'a': It needs a `path`"),
        ("", "pth = 'a'", "[sources.wordnet]: unknown key 'pth'"),
        ("", "[measures.mine]\nfamily = 'window'\nwindw = 2", "mine]: unknown key 'windw'"),
        ("relations.measure = 'WN-Resnick'", "", "Did you mean 'WN-Resnik'?"),
    ],
)
def test_a_bad_configuration(run, published, tmp_path, settings, tables, expected):
    write_project(tmp_path, settings, tables)
    assert expected in run("build").error


def test_an_unknown_source(run, published):
    assert run("load", "fram").error.endswith("has no source 'fram'. Did you mean 'farm'?")


@pytest.mark.parametrize(
    "arguments",
    [
        "similar dog",
        "score pairs.tsv",
        "export csv out.csv",
        "sql TABLE thesaurus.term",
        "diff",
        "decide block dog",
    ],
)
def test_a_database_that_was_never_built(run, config, arguments):
    Path("pairs.tsv").write_text("dog\tcat\n")
    words = arguments.split(maxsplit=1 if arguments.startswith("sql") else -1)
    assert run(*words).error.endswith("Run `thesaurus build`.")


def test_a_database_that_was_only_loaded(run, config):
    assert run("load").code == 0
    assert run("similar", "dog").error == "No thesaurus is published yet. Run `thesaurus build`."


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hunter2@127.0.0.1:{}/db",
        "postgresql://me:pass@hunter2@127.0.0.1:{}/db",
        "postgresql://me:hunter2/x@127.0.0.1:{}/db",
        "postgresql://me:123/hunter2@127.0.0.1:{}/db",
        "postgresql://me:%hunter2@127.0.0.1:{}/db",
        "me:hunter2@127.0.0.1:{}",
    ],
)
def test_a_malformed_url_is_not_repeated(run, tmp_path, monkeypatch, closed_port, url):
    write_project(tmp_path)
    monkeypatch.setenv(URL, url.format(closed_port))
    message = run("db", "url").error
    assert message.startswith(f"{URL} is not a URL such as") and "hunter2" not in message


def test_an_unreachable_server_from_a_process_of_its_own(published, monkeypatch, closed_port):
    monkeypatch.setenv(URL, f"postgresql://me:hunter2@127.0.0.1:{closed_port}/db")
    done = command(published, "build")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert line.startswith("Error: Cannot reach the database: ") and "hunter2" not in line


@pytest.mark.parametrize(
    ("wrong", "expected"),
    [({"password": "hunter2"}, "authentication failed"), ({"dbname": "gone"}, "does not exist")],
)
def test_a_wrong_password_or_database(run, tmp_path, monkeypatch, separate_server, wrong, expected):
    write_project(tmp_path)
    monkeypatch.setenv(URL, make_conninfo(separate_server[1], **wrong))
    message = run("build").error
    assert expected in message and "hunter2" not in message


def test_a_job_that_lost_its_environment(run, built, monkeypatch):
    reconfigure(built, 'database = "external"')
    monkeypatch.delenv(URL)
    assert run("build").error.endswith(f"but {URL} is not set.")
    assert not Path(".thesaurus").exists()
