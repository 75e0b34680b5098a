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
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil
from gensim.models import Word2Vec
from gensim_peer import Peer, nearest, write_lemmas

from etl.source import Reading
from thesaurus import Thesaurus
from thesaurus.config import Project
from thesaurus.evaluate.evaluation import evaluate
from thesaurus.load.sources import CORPORA, jobs
from thesaurus.workers import Workers

HEADLINES = ("spearman", "p20", "p50", "p@5", "p@10", "coverage")
SAMPLE_SECONDS = 0.5  # reading the PSS of a large process is not free
BUILD_INSTEAD = """
import sys
from thesaurus import Thesaurus
from thesaurus.cli.building import report_build
from thesaurus.config import Project
with Thesaurus(sys.argv[1]) as thesaurus:
    thesaurus.project = Project(thesaurus.project.file, Project.read(sys.argv[2]).config)
    report_build(thesaurus.build())
"""


def corpora(project):
    return [job.source for job in jobs(project) if job.kind in CORPORA]


def texts(project):
    reading = Reading(project.folder, project.config.language)
    return (record.text for source in corpora(project) for record in source.records(reading))


def task(project):
    files = [file for source in corpora(project) for file in source.files(Reading(project.folder))]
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


def memory(process):
    """The PSS of a process and its descendants, less PostgreSQL's."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                if each.name() not in ("postgres", "initdb"):
                    total += each.memory_full_info().pss
    return total


def build(name, project, peer_seconds, config=None):
    """`config` stands in for the project's file, whose folder relative paths still start from."""
    command = ["-m", "thesaurus", "build", "--quiet", "--config", project.file]
    line = [sys.executable, *(["-c", BUILD_INSTEAD, project.file, config] if config else command)]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                outcome = process.communicate(timeout=SAMPLE_SECONDS)[0].strip()
                break
            peak = max(peak, memory(process))
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"The build of {project.file} failed.")
    speed = f"{seconds:7.1f} s, {peer_seconds / seconds:6.2f} times as fast"
    print(f"  {name:18}{speed}, peak {peak / 2**30:.2f} GiB. {outcome}")


def with_more_documents(project, scratch):
    """The project, and one in a hundred of its documents again, less a word so as to be new."""
    with (more := scratch / "more.jsonl").open("w") as file:
        for text in islice(texts(project), 0, None, 100):
            print(json.dumps({"text": text.partition(" ")[2]}), file=file)
    source = f'\n[sources.one-per-cent-more]\nkind = "corpus"\npath = {json.dumps(str(more))}\n'
    (config := scratch / "more.toml").write_text(project.file.read_text("utf-8") + source, "utf-8")
    return config


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("configs", nargs="+", type=Path, metavar="CONFIG")
    parser.add_argument("--gold", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument(
        "--rebuilds", action="store_true", help="also time no change, and 1%% more documents"
    )
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    # Never the user's own database; and bytecode, as an installed package has.
    for variable in ("THESAURUS_DATABASE_URL", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    projects = [Project.read(config.resolve()) for config in options.configs]
    if any(task(project) != task(projects[0]) for project in projects):
        sys.exit("The configurations differ in their corpus, language or vocabulary size.")
    if any(project.config.exports or project.config.after_export for project in projects):
        sys.exit("A race must not overwrite your exports. Give configurations without any.")
    with tempfile.TemporaryDirectory() as scratch:
        peer_seconds = race_peer(projects[0], Path(scratch), options.gold)
    for project in projects:
        print(f"thesaurus, {project.file.name}:")
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["THESAURUS_HOME"] = str(Path(scratch, "home"))
            build("from nothing", project, peer_seconds)
            with Thesaurus(project.file) as thesaurus:
                show_figures(thesaurus, options.gold)
            if options.rebuilds:
                build("nothing changed", project, peer_seconds)
                more = with_more_documents(project, Path(scratch))
                build("1% more documents", project, peer_seconds, more)


if __name__ == "__main__":
    main()
