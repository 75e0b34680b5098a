"""Races `thesaurus build` from nothing against gensim's Word2Vec, on the same text and cores.

    python benchmarks/gensim_race.py CONFIG... [--gold FILE...] [--rebuilds]

The configurations must share their corpus, language and vocabulary size, since the peer runs once.
It lemmatises on all cores, trains with gensim's defaults from a file (its fastest input), and finds
the 50 nearest of as many words as the vocabulary has, in batches. Our time includes creating and
starting the database. Build each configuration once beforehand, on any text, so that no download
and no compilation is timed.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from gensim.models import Word2Vec
from gensim_peer import Peer, nearest, write_lemmas
from timed_build import build, corpora, read_project, texts

from thesaurus import Thesaurus
from thesaurus.evaluate.evaluation import evaluate
from thesaurus.runtime.workers import Workers
from thesaurus_etl.sources.source import Reading

SIZE = "SELECT pg_size_pretty(pg_database_size(current_database())) AS size"
HEADLINES = ("spearman", "p20", "p50", "p@5", "p@10", "coverage")


def task(project):
    sources, reading = corpora(project).values(), Reading(project.folder)
    files = [file for source in sources for file in source.files(reading)]
    return files, project.config.language, project.config.vocabulary.size


def race_peer(project, scratch, gold):
    times = [time.perf_counter()]
    write_lemmas(texts(project), project.config.language, lemmas := scratch / "lemmas.txt")
    times.append(time.perf_counter())
    vectors = Word2Vec(corpus_file=str(lemmas), workers=Workers().count).wv
    times.append(time.perf_counter())
    neighbours = nearest(vectors.get_normed_vectors()[: project.config.vocabulary.size])
    times.append(time.perf_counter())
    start, lemmatised, trained, end = times
    print(
        f"gensim: {end - start:.1f} s (lemmas {lemmatised - start:.1f}, training"
        f" {trained - lemmatised:.1f}, search {end - trained:.1f}) on {Workers().count} cores"
    )
    show_figures(Peer(project, vectors, neighbours), gold)
    return end - start


def show_figures(thesaurus, gold):
    for name, _, figures in evaluate(thesaurus, gold):
        shown = [f"{key} {figures[key]:.3f}" for key in HEADLINES if figures.get(key) is not None]
        print(f"    {name:20}{', '.join(shown)}")


def write_again(project, file, count):
    """Write one in a hundred of the documents again, less a word so as to be new."""
    chosen = islice(islice(texts(project), 0, None, 100), count)
    file.write_text("".join(json.dumps({"text": each.partition(" ")[2]}) + "\n" for each in chosen))


def race(project, scratch, peer_seconds, options):
    write_again(project, more := scratch / "more.jsonl", 1)  # a new source would not be an update
    sources = project.config.sources | {"more": {"kind": "corpus", "path": str(more)}}

    def run(name):
        seconds, peak, outcome = build(project, scratch / "home", sources=sources)
        speed = f"{seconds:7.1f} s, {peer_seconds / seconds:6.2f} times as fast"
        print(f"  {name:18}{speed}, peak {peak:.2f} GiB. {outcome}")

    print(f"thesaurus, {project.file.name}:")
    run("from nothing")
    with Thesaurus(project.file) as thesaurus:
        show_figures(thesaurus, options.gold)
    if options.rebuilds:
        run("nothing changed")
        write_again(project, more, None)
        run("1% more documents")
        with Thesaurus(project.file) as thesaurus:
            print("  The database takes", thesaurus.sql(SIZE)[0]["size"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("configs", nargs="+", type=Path, metavar="CONFIG")
    parser.add_argument("--gold", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument(
        "--rebuilds", action="store_true", help="also time no change, and 1%% more documents"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the databases, afterwards")
    options = parser.parse_args()
    projects = [*map(read_project, options.configs)]
    if any(task(project) != task(projects[0]) for project in projects):
        sys.exit("The configurations differ in their corpus, language or vocabulary size.")
    with tempfile.TemporaryDirectory() as scratch:
        peer_seconds = race_peer(projects[0], Path(scratch), options.gold)
    for project in projects:
        with tempfile.TemporaryDirectory() as scratch:
            race(project, Path(scratch), peer_seconds, options)
            if options.keep:
                shutil.move(Path(scratch, "home"), options.keep / project.file.stem)


if __name__ == "__main__":
    main()
