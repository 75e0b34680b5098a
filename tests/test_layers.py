"""Imports run one way, and the heavy ones wait until they are needed."""

import ast
import subprocess
import sys
from pathlib import Path

from tests.operating import command

ROOT = Path(__file__).parents[1]
HEAVY = {"alembic", "matplotlib", "nltk", "numba", "onnxruntime", "scipy", "spacy"}
# Each may import from its own layer and from those before it.
LAYERS = [
    "etl",
    "atomic bm25 cluster config fingerprints garbage logistic spool timing workers",
    "store",
    "load",
    "evidence loaded terms",
    "hits measures",
    "growth relations",
    "kept",
    "build evaluate expansion export lookup",
    "api",
    "__init__",
    "web",
    "cli __main__",
]
LAYER_OF = {part: number for number, layer in enumerate(LAYERS) for part in layer.split()}
EXCEPTIONS = {
    ("thesaurus/config.py", "export"),  # the settings of [[exports]]
    ("thesaurus/evidence.py", "measures"),  # for annotations
    ("thesaurus/kept/reports.py", "export"),  # the kinds of proposal
    ("thesaurus/load/loading.py", "hits"),  # a file of hit counts goes into the cache
    ("thesaurus/load/records.py", "loaded"),  # information content is stored with a wordnet
    ("thesaurus/relations/decision_file.py", "export"),  # the writer of spreadsheets
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(module):
    """The package or module at the top of `thesaurus` that has this name in it."""
    part = module.removeprefix("thesaurus.").partition(".")[0]
    return part if part in LAYER_OF else "__init__"


def test_no_layer_imports_a_later_one():
    backward = set()
    for file in [*ROOT.glob("etl/**/*.py"), *ROOT.glob("thesaurus/**/*.py")]:
        path = file.relative_to(ROOT)
        layer = LAYER_OF["etl" if path.parts[0] == "etl" else Path(path.parts[1]).stem]
        parts = [part_of(name) for name in imports(file) if name.split(".")[0] == "thesaurus"]
        backward |= {(path.as_posix(), part) for part in parts if LAYER_OF[part] > layer}
    assert backward == EXCEPTIONS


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
