"""What the first release's manual shows still works, on a project that the release built."""

import json
import re
import shlex
import tomllib
from itertools import combinations, product
from pathlib import Path

import pytest
from msgspec import to_builtins

from tests.keeping import FARM, PREFIXES
from tests.projects import documents, write_documents
from tests.release.surface import surface
from tests.release.user import known_fields, plain
from thesaurus.config import Config, convert

# These start servers, download, make other projects or need a shell. Their options are compared.
NOT_RUN = re.compile(r"^(serve|demo|init|db start|db stop) ?|--all-measures|\$")
NEEDS_SKOS = re.compile(r"proposals|additions|review\.csv")
SHOWN_REFUSED = "decide add grain einkorn broader"
FARM_WORDS = {
    "WAL": "car",
    "checkpoint": "truck",
    "quasar": "dog",
    "blazar": "cat",
    "black holes": "cars",
    "tonne": "barley",
    "Home": "rake",
}


@pytest.fixture
def manual(release):
    pages = [release.folder / "README.md", *sorted(release.folder.glob("docs/**/*.md"))]
    return "\n".join(page.read_text("utf-8") for page in pages)


def examples(manual, language):
    return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)


def command_lines(manual):
    fenced = "\n".join(examples(manual, "(?:sh|console|text)"))
    lines = re.findall(r"^(?:\$ |uv run )?thesaurus (.+)", fenced, re.MULTILINE)
    lines += re.findall(r"^(?:    |\$ )thesaurus (.+)", manual, re.MULTILINE)
    return [line for line in dict.fromkeys(lines) if not NOT_RUN.search(line)]


def arguments(line):
    words = shlex.split(line.partition(">>")[0], comments=True)
    return [FARM_WORDS.get(word, word) for word in words]


def decide_enough_to_fit(thesaurus):
    with thesaurus.editing() as editor:
        for pair in combinations(["horse", "cow", "sheep", "goat"], 2):
            editor.add(*pair, "related")
        for pair in product(["horse", "cow", "sheep", "goat"], ["hammer", "spade", "van"]):
            editor.reject(*pair)


@pytest.fixture
def files(tmp_path, monkeypatch):
    """The files that the examples name."""
    monkeypatch.chdir(tmp_path)
    rated = "dog,cat,3\ndog,car,1\ncar,bus,4\n"
    Path("cranfield/qrels").mkdir(parents=True)
    write_documents(
        Path("cranfield/corpus.jsonl"), [{"_id": d["id"], "text": d["text"]} for d in documents(8)]
    )
    for name, content in {
        "ratings.csv": rated,
        "rg.csv": rated,
        "pairs.tsv": rated.replace(",", "\t"),
        "mine.tsv": rated.replace(",", "\t"),
        "bless.csv": "dog,cat,coord\ndog,animal,hyper\ndog,car,random\n",
        "reference.ttl": PREFIXES + FARM,
        "cranfield/queries.jsonl": '{"_id": "1", "text": "dogs"}',
        "cranfield/qrels/test.tsv": "1\tfarm-1-0\t1\n",
    }.items():
        Path(name).write_text(content, "utf-8")


def test_every_command_option_method_and_route_is_there_with_its_default(release):
    then = set(json.loads(release.run("surface.py")))
    assert {"thesaurus export --max-rank = None", "JSON Relation.rank"} < then
    assert then - set(surface()) == set()


@pytest.mark.parametrize(("stored", "fewest"), [("plain", 30), ("skos", 5)], indirect=["stored"])
def test_the_commands_run(manual, old, files, run, fewest):
    has_vocabulary = Path("kept.ttl").exists()
    lines = [x for x in command_lines(manual) if bool(NEEDS_SKOS.search(x)) == has_vocabulary]
    assert len(lines) >= fewest
    if not has_vocabulary:
        old.build()
    for line in lines:
        if line.startswith("publish"):
            old.rollback()
        if line.startswith("fit"):
            decide_enough_to_fit(old)
        ran = run(*arguments(line))
        assert ran.code == (line == SHOWN_REFUSED), (line, ran.err)


def test_the_sql_runs(manual, old):
    old.sql("CREATE TABLE article AS SELECT 1 AS id, 'A fast automobile' AS body")
    queries = [example for example in examples(manual, "sql") if example.startswith("SELECT")]
    assert len(queries) == 11
    assert [query for query in queries if not old.sql(query)] == []


def test_the_read_only_role_can_be_made(manual, built):
    (grants,) = [example for example in examples(manual, "sql") if "CREATE ROLE" in example]
    grants = grants.replace("thesaurus_reader", "first_release_reader")  # roles span the server
    reading = "SET LOCAL ROLE first_release_reader; SELECT thesaurus.find('Cars') AS term"
    assert built.sql(f"{grants} {reading}") == [{"term": "car"}]


def test_the_python_runs(manual, old, files, capsys):
    scripts = examples(manual, "python")
    assert len(scripts) == 4
    for script in sorted(scripts, key=lambda script: "build()" not in script):
        before = set(Path().iterdir())
        exec(script, {})
        assert capsys.readouterr().out or set(Path().iterdir()) > before, script


def test_the_settings_are_accepted(manual):
    tables = [*map(tomllib.loads, examples(manual, "toml"))]
    assert len(tables) == 18
    for table in tables:
        config = convert(table, Config, "The manual")
        assert known_fields(plain(to_builtins(config)), table) == table
