"""Measures query expansion on test collections, each with a thesaurus of its own documents.

    python benchmarks/query_expansion.py med cranfield cacm --projects /tmp/expansion

A collection is a folder in BEIR's layout. Its thesaurus has the configuration that
`thesaurus init corpus.jsonl` writes, and is kept under --projects, where a second run finds it.
"""

import argparse
import os
import time
from pathlib import Path
from statistics import fmean, median

from thesaurus import Thesaurus
from thesaurus.cli.starter import start_project
from thesaurus.evaluate.retrieval import CORPUS, Collection


def milliseconds(thesaurus, query):
    started = time.perf_counter()
    thesaurus.expand(query)
    return 1000 * (time.perf_counter() - started)


def measure(folder, projects):
    """Prints a collection's figures, and returns each search's gain in MAP."""
    config = projects / folder.name / "thesaurus.toml"
    if not config.exists():
        start_project(config, [str(folder / CORPUS)], "en")
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        results = thesaurus.evaluate([folder])
        queries = Collection(folder.name, folder, "en").queries.values()
        took = median(min(milliseconds(thesaurus, query) for _ in range(3)) for query in queries)
    for name, search, figures in results:
        print(
            f"{name:12}{search:10}MAP {figures['map']:.3f} {figures['map_gain']:+6.1%}"
            f"   nDCG@10 {figures['ndcg@10']:.3f} {figures['ndcg@10_gain']:+6.1%}"
        )
    print(f"{folder.name:12}{len(queries)} queries; the median one is expanded in {took:.1f} ms\n")
    return {search: figures["map_gain"] for _, search, figures in results}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collections", type=Path, nargs="+")
    parser.add_argument("--projects", type=Path, required=True)
    arguments = parser.parse_args()
    # Each collection needs a database of its own, and must not rebuild yours.
    for name in ("THESAURUS_HOME", "THESAURUS_DATABASE_URL"):
        os.environ.pop(name, None)
    gains = [measure(folder.resolve(), arguments.projects) for folder in arguments.collections]
    for search in ("expand", "synonyms"):
        found = [gain[search] for gain in gains]
        print(f"{search:10}mean gain in MAP {fmean(found):+.1%}, least {min(found):+.1%}")


if __name__ == "__main__":
    main()
