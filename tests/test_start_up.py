"""Heavy libraries wait until they are needed. import-linter holds the layers."""

import subprocess
import sys
from pathlib import Path

from tests.operating import command

ROOT = Path(__file__).parents[1]
HEAVY = {"alembic", "matplotlib", "nltk", "numba", "onnxruntime", "scipy", "spacy"}


def test_the_command_and_the_packages_start_without_heavy_libraries():
    packages = [
        ".".join(file.parent.relative_to(top.parent).parts)
        for top in (ROOT / "etl/thesaurus_etl", ROOT / "thesaurus")
        for file in top.rglob("__init__.py")
    ]
    script = f"import sys, thesaurus.cli.app, {', '.join(packages)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "typer" in loaded
    assert HEAVY.isdisjoint(loaded)


def test_an_entry_is_shown_without_sqlalchemy_or_numpy(built):
    shown = command(built, "similar", "dog", python=("-X", "importtime"))
    loaded = {line.rpartition("|")[2].strip() for line in shown.stderr.splitlines()}
    assert ("cat" in shown.stdout, "psycopg" in loaded) == (True, True)
    assert loaded.isdisjoint({"sqlalchemy", "numpy"})


def test_the_vouched_labels_are_read_without_numpy():
    script = "import sys, thesaurus.store.decisions; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert ("sqlalchemy" in loaded, "numpy" in loaded) == (True, False)


def test_a_build_with_nothing_to_do_needs_no_numpy(built):
    run = command(built, "build", python=("-X", "importtime"))
    assert "Nothing has changed" in run.stdout
    assert "numpy" not in {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
