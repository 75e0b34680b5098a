"""Imports run one way, and the heavy ones wait until they are needed."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from tests.operating import command

ROOT = Path(__file__).parents[1]
HEAVY = {"alembic", "matplotlib", "nltk", "numba", "onnxruntime", "scipy", "spacy"}
THIN = ("thesaurus.cli", "thesaurus.web", "thesaurus.api")
FORBIDDEN = {
    "etl": ("thesaurus",),
    "thesaurus/store": (*THIN, "thesaurus.load", "thesaurus.measures", "thesaurus.build"),
    "thesaurus/load": (*THIN, "thesaurus.measures", "thesaurus.relations", "thesaurus.build"),
    "thesaurus/measures": (*THIN, "thesaurus.relations", "thesaurus.build"),
    "thesaurus/growth": (*THIN, "thesaurus.kept", "thesaurus.build"),
    "thesaurus/relations": (*THIN, "thesaurus.build"),
    "thesaurus/kept": (*THIN, "thesaurus.build"),
    "thesaurus/build": THIN,
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_no_layer_imports_a_later_one(layer):
    found = [(file.name, name) for file in (ROOT / layer).rglob("*.py") for name in imports(file)]
    assert found
    assert [each for each in found if each[1].startswith(FORBIDDEN[layer])] == []


def test_the_command_and_the_packages_start_without_heavy_libraries():
    files = [file for top in ("etl", "thesaurus") for file in (ROOT / top).rglob("__init__.py")]
    packages = [".".join(file.parent.relative_to(ROOT).parts) for file in files]
    script = f"import sys, thesaurus.cli.app, {', '.join(packages)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "typer" in loaded
    assert HEAVY.isdisjoint(loaded)


def test_an_entry_is_shown_without_sqlalchemy_or_numpy(built):
    shown = command(built, "similar", "dog", python=("-X", "importtime"))
    loaded = {line.rpartition("|")[2].strip() for line in shown.stderr.splitlines()}
    assert ("cat" in shown.stdout, "psycopg" in loaded) == (True, True)
    assert loaded.isdisjoint({"sqlalchemy", "numpy"})
