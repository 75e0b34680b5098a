import os
from pathlib import Path

import pytest

from tests.projects import documents, write_project
from thesaurus.cli.starter import DEMO_TITLE
from thesaurus.config import Project
from thesaurus.ingest.sources import jobs
from thesaurus_etl.sources.source import Reading


def files_of(config="thesaurus.toml"):
    project = Project.read(config)
    return jobs(project)[0].source.files(Reading(project.folder))


@pytest.mark.parametrize(
    "name", ["my notes", 'Ann\'s "best"', "notes [2024]", "Café 東京 🌾", "a\\b{0}", "a\x7f\n#"]
)
def test_init_takes_any_name(run, tmp_path, name):
    Path(name).mkdir()
    Path(name, "a.txt").write_text("Text.")
    assert run("init", name).code == 0
    assert files_of() == [tmp_path / name / "a.txt"]


def test_init_keeps_a_glob_and_makes_paths_relative_to_the_configuration(run, tmp_path):
    for name in ("a.txt", "b.md", "c.csv"):
        Path(name).write_text("Text.")
    assert run("init", "*.txt", tmp_path / "b.md", "--config", "sub/own.toml").code == 0
    Path("later.txt").write_text("Text.")
    assert files_of("sub/own.toml") == [tmp_path / n for n in ("a.txt", "later.txt", "b.md")]


def test_init_writes_nothing_after_a_mistake(run):
    Path(odd := os.fsdecode(b"caf\xe9.txt")).write_text("Text.")
    assert "nowhere does not exist" in run("init", "nowhere").error
    assert "is not UTF-8" in run("init", odd).error
    assert "unknown `language` 'german'" in run("init", "--language", "german").error
    assert not Path("thesaurus.toml").exists()


def test_init_never_overwrites(run):
    assert run("init", "--language", "de").code == 0
    assert "exists already" in run("init").error
    config = Project.read().config
    assert (config.language, list(config.sources)) == ("de", ["documents"])


def test_a_projects_own_files_are_not_its_documents(run, database, tmp_path, monkeypatch):
    for number, document in enumerate(documents()):
        Path(f"{number}.txt").write_text(document["text"])
    assert run("init", ".").code == 0
    file = Path("thesaurus.toml")
    text = file.read_text().replace('[sources.wordnet]\nkind = "wordnet"', "")
    text = text.replace('# terms = "terms.txt"', 'terms = "terms.txt"')
    exports = '[[exports]]\nformat = "terms"\npath = "out/terms.md"\n'
    file.write_text(f'profile = "corpus-only"\n{text}\n{exports}')
    Path("terms.txt").write_text("dog\ncat\ncar\nbus\n")
    monkeypatch.setenv("THESAURUS_HOME", "home")
    for folder in ("out", "home/postgres", ".thesaurus"):
        Path(folder).mkdir(parents=True)
    for log in ("home/postgres/log.txt", ".thesaurus/log.txt"):
        Path(log).write_text("Started.")
    first = run("build", "--quiet")
    assert (first.code, first.err) == (0, "")

    for export in ("solr synonyms.txt", "skos a.ttl", "csv a.csv", "terms b.csv", "jsonl a.jsonl"):
        assert run("export", *export.split()).code == 0
    Path("gold.tsv").write_text("dog\tcat\t3\ndog\tcar\t1\ncar\tbus\t4\n")
    assert run("report", "report.html", "gold.tsv").code == 0
    assert run("build").out.startswith("Nothing has changed")
    names = run("sql", "SELECT name FROM thesaurus_store.source_document", "--json").json
    assert {row["name"] for row in names} == {f"{number}.txt" for number in range(240)}


def test_the_demo_replaces_no_other_thesaurus(run, built):
    (folder := Path("thesaurus-demo")).mkdir()
    write_project(folder, f'title = "{DEMO_TITLE}"')
    assert "The database holds another thesaurus" in run("demo").error
    assert "is another project's" in run("demo", ".").error
    assert [build.id for build in built.builds()] == [1]


def test_the_demo_shows_entries_and_writes_skos(run, database):
    write_project(Path(), f'title = "{DEMO_TITLE}"\nprofile = "corpus-only"')
    assert "barley" in run("demo", ".").out
    assert "skos:Concept" in Path("thesaurus.ttl").read_text()
    assert run("demo", ".").out.startswith("Nothing has changed")


def test_fetch_lists_and_suggests(run):
    assert {"wordnet", "reuters"} < {row["name"] for row in run("fetch", "--json").json}
    assert run("fetch", "wordent").error.endswith("Did you mean 'wordnet'?")
