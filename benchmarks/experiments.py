"""What the experiments on measures share: a project of their own, and a table of figures."""

import argparse
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from etl.pairs import read_pairs
from thesaurus import Thesaurus

FIGURES = ("coverage", "spearman", "p20", "f50")


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="files or folders of documents")
    parser.add_argument("--gold", required=True, type=Path, help="typed or rated pairs")
    return parser


@contextmanager
def scratch_database() -> Iterator[None]:
    """An experiment must never rebuild the database that the environment names."""
    with patch.dict(os.environ, THESAURUS_DATABASE_URL="", THESAURUS_HOME=""):
        yield


@contextmanager
def built(
    folder: Path, corpus: Sequence[Path], gold: Path, settings: Mapping[str, Any]
) -> Iterator[Thesaurus]:
    """A thesaurus of the gold's terms. `settings` are by dotted key."""
    terms = sorted({term for pair in read_pairs(gold) for term in pair[:2]})
    (folder / "terms.txt").write_text("\n".join(["term", *terms]), "utf-8")
    table = {
        "vocabulary.terms": "terms.txt",
        "relations.measure": "BDA-3-5000",
        "sources.corpus.kind": "corpus",
        "sources.corpus.path": [str(path.absolute()) for path in corpus],
        **settings,
    }
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())
    (folder / "thesaurus.toml").write_text("".join(lines), "utf-8")
    with scratch_database(), Thesaurus(folder / "thesaurus.toml") as thesaurus:
        thesaurus.build()
        yield thesaurus


def print_header(variable: str) -> None:
    print(variable, "measure", *FIGURES, sep="\t")


def print_row(value: int, measure: str, figures: Mapping[str, Any]) -> None:
    cells = ("" if figures.get(name) is None else f"{figures[name]:.3f}" for name in FIGURES)
    print(value, measure, *cells, sep="\t", flush=True)


def proposed_pairs(thesaurus: Thesaurus, count: int) -> list[tuple[str, str]]:
    """Published pairs that no editor has decided on, chosen by hash."""
    query = """
        SELECT term, related FROM thesaurus.relation WHERE rank = 2 AND status = 'proposed'
        ORDER BY md5(term) LIMIT %(count)s"""
    return [(row["term"], row["related"]) for row in thesaurus.sql(query, {"count": count})]
