"""Prints, as Markdown, each measure's figures on files of gold pairs, or what each source adds.

    python benchmarks/measure_tables.py general.toml gold/*.tsv [--parse] [--measure NAME...]
    python benchmarks/measure_tables.py general.toml gold/*.tsv --sources

Nothing is published, so this is quicker than a build for each row. Use a scratch THESAURUS_HOME.
"""

import argparse

import numpy as np
from msgspec.structs import replace

from thesaurus.build.pipeline import resources_of
from thesaurus.config import Embedding, Parsing, Project
from thesaurus.evaluate.figures import Cutoffs
from thesaurus.evaluate.gold import read_golds
from thesaurus.ingest.loading import load_sources
from thesaurus.measures.asking import SearchEngines
from thesaurus.measures.registry import published_measure
from thesaurus.query.scoring import score_pairs
from thesaurus.runtime.workers import Workers
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Stages

SHOWN = ("spearman", "p20", "p50")


def print_row(title, measure, golds):
    pairs = [pair for gold in golds for pair in gold.pairs]
    scores = np.array(score_pairs(measure, SearchEngines({}), pairs), float)
    parts = np.split(scores, np.cumsum([len(gold.pairs) for gold in golds])[:-1])
    figures = [gold.figures(part, Cutoffs()) for gold, part in zip(golds, parts, strict=True)]
    cells = [f"{each[name] or 0:.3f}" for each in figures for name in SHOWN if name in each]
    print("|", " | ".join([title, *cells]), "|", flush=True)


def by_measure(engine, project, sources, golds, names):
    resources = resources_of(project, Sources(engine, sources), Stages(engine), Workers())
    for measure in filter(
        None, map(resources.optional_measure, names or resources.catalogue.recipes)
    ):
        if not measure.live_sources:
            print_row(measure.name, measure, golds)


def by_source(engine, project, sources, golds):
    """The default fusion, given the corpus, then the embedding model, then each dictionary."""
    plain = Project(project.file, replace(project.config, embedding=Embedding(model="")))
    kinds = ["corpus"]
    for step in ("corpus", "embedding model", "wordnet", "wiktionary", "dbpedia"):
        kinds.append(step)
        current, used = plain if step == "corpus" else project, Sources(engine, sources).of(*kinds)
        resources = resources_of(current, used, Stages(engine), Workers())
        print_row(f"+ {step}", resources.measure(published_measure(current.config)), golds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("config")
    parser.add_argument("gold", nargs="+")
    parser.add_argument("--measure", nargs="+", default=[])
    parser.add_argument("--parse", action="store_true", help="parse a sample, for the SDA rows")
    parser.add_argument("--sources", action="store_true")
    arguments = parser.parse_args()
    project, golds = Project.read(arguments.config), read_golds(arguments.gold)
    if arguments.parse:
        project = Project(project.file, replace(project.config, parsing=Parsing()))
    print("Columns:", ", ".join(gold.name for gold in golds))
    with connect(project) as engine:
        upgrade(engine)
        sources = load_sources(engine, project, {})
        if arguments.sources:
            by_source(engine, project, sources, golds)
        else:
            by_measure(engine, project, sources, golds, arguments.measure)


if __name__ == "__main__":
    main()
