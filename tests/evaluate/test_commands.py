import json

import pytest
import typer
from typer.testing import CliRunner

from thesaurus.cli import evaluate as commands
from thesaurus_etl.errors import UserError


def run(*arguments):
    app = typer.Typer()
    app.command()(commands.evaluate)
    app.command()(commands.report)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def built(tiny, monkeypatch):
    monkeypatch.setattr(commands, "open_thesaurus", lambda: tiny)


def test_a_score_file_needs_no_configuration(gold, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("THESAURUS_CONFIG", raising=False)
    result = run("evaluate", gold.rated, gold.typed, "--scores", gold.rated, "--k", 25, "--json")
    rated, typed = json.loads(result.stdout)
    assert (rated["gold"], rated["spearman"]) == ("rated.csv", pytest.approx(1))
    assert (typed["coverage"], typed["p25"], typed["r25"]) == (0.5, 1, 0.5)


def test_a_score_file_and_a_measure_are_refused_together(gold):
    with pytest.raises(UserError, match="Leave out one"):
        run("evaluate", gold.rated, "--scores", gold.rated, "--measure", "backwards")


def test_each_kind_of_gold_gets_a_table(built, gold):
    result = run("evaluate", gold.rated, gold.typed, gold.entries, "--measure", "backwards")
    rated, typed, entries = result.stdout.split("\n\n")
    assert {"backwards", "-1.000"} <= set(rated.split())
    assert "recall@0.8" in typed
    assert {"published", "0.200"} <= set(entries.split())


def test_report_writes_the_page(built, gold, tmp_path):
    run("report", tmp_path / "out.html", gold.rated, "--measure", "backwards")
    assert "-1.000" in (tmp_path / "out.html").read_text("utf-8")
