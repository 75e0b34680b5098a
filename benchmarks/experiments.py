"""What the experiments on measures share: a project of their own, and a table of figures."""

import argparse
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any
from unittest.mock import patch

from thesaurus import Thesaurus
from thesaurus.build.pipeline import resources_of
from thesaurus.build.published import Published, read_published
from thesaurus.config import Project
from thesaurus.measures.planned import Planned
from thesaurus.measures.resources import Resources
from thesaurus.publish.pruning import prune
from thesaurus.store.advisory import only_build
from thesaurus.store.database import connect
from thesaurus.store.stages import Stages
from thesaurus_etl.sources.pairs import read_pairs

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


def measure_arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("config", help="of a built project")
    parser.add_argument("--measure", nargs="+", default=[], help="by default, all that are usable")
    parser.add_argument("--terms", type=int, help="take only this many, the commonest")
    parser.add_argument("-k", type=int, default=20, help="neighbours of each term")
    return parser


@contextmanager
def scratch_stages(config: str, terms: int | None) -> Iterator[Published]:
    """A built project's sources and terms. Its stages are made anew, and removed at the end."""
    project = Project.read(config)
    with connect(project) as engine, only_build(engine) as locked:
        try:
            project, found = read_published(engine, project)
            lexicon = replace(
                found.lexicon, size=min(terms or found.lexicon.size, found.lexicon.size)
            )
            chosen = lexicon, found.parses.sample_id
            # Stages are filed under their lexicon, and pruned if no build has that one.
            stages = Stages(engine, lexicon_id=-os.getpid())
            yield Published(
                project, resources_of(project, found.sources, stages, found.workers, chosen)
            )
        finally:
            prune(locked)


def usable_measures(resources: Resources, wanted: Sequence[str]) -> list[Planned]:
    """Members come before their fusions. Those that would ask a search engine are left out."""
    catalogue = resources.catalogue
    measures = map(resources.measure, wanted or filter(catalogue.is_usable, catalogue.recipes))
    offline = {each.name: each for each in measures if not each.live_sources}
    members = {name: map(catalogue.name, each.recipe.uses()) for name, each in offline.items()}
    return [offline[name] for name in TopologicalSorter(members).static_order() if name in offline]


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
