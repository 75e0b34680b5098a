"""Measures how much nightly builds change and cost, and how far they end from a full build.

    python benchmarks/calm.py CONFIG [--nights 20] [--rewordings 3] [--judge COMMAND]

A seeded sample of the documents is held back from the first build. Then one phrase is reworded at a
time, and then each night adds 1% of the text. `--judge` is run on the CSV export after the last
night, and again after a full build. Build the configuration once beforehand, so that no download
and no compilation is timed.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
import tempfile
from bisect import bisect
from itertools import accumulate, pairwise
from pathlib import Path

from timed_build import build, corpora, read_project, texts

from thesaurus import Thesaurus

RELATIONS = "SELECT term, related, type FROM thesaurus.relation"


def write(file, documents):
    file.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))


def reworded(text):
    words = text.split(" ")
    middle = len(words) // 2
    return " ".join([*words[:middle], "put in another way", *words[middle + 3 :]])


def parts(documents, nights):
    """Split off so many hundredths of what remains. That comes first."""
    ends = [*accumulate(map(len, documents))]
    cuts = [bisect(ends, ends[-1] * (100 + night) / (100 + nights)) for night in range(nights + 1)]
    return [documents[start:end] for start, end in pairwise([0, *cuts])]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config")
    parser.add_argument("--nights", type=int, default=20)
    parser.add_argument("--rewordings", type=int, default=3)
    parser.add_argument("--judge", metavar="COMMAND", help="to be given the path of a CSV export")
    options = parser.parse_args()
    project = read_project(options.config)
    random.Random(0).shuffle(documents := [*texts(project)])
    first, *nights = parts(documents, options.nights)
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "documents")).mkdir()
        sources = {k: v for k, v in project.config.sources.items() if k not in corpora(project)}
        sources["documents"] = {"kind": "corpus", "path": str(folder)}
        os.environ["THESAURUS_HOME"] = home = str(Path(scratch, "home"))

        def run(full=False):
            seconds = build(project, home, full=full, sources=sources).seconds
            with Thesaurus(project.file) as thesaurus:
                return seconds, {tuple(row.values()) for row in thesaurus.sql(RELATIONS)}

        def step(name, before, full=False):
            seconds, after = run(full)
            changed, entries = ({row[0] for row in rows} for rows in (before ^ after, before))
            then, now = ({row[:2] for row in rows} for rows in (before, after))
            print(
                f"{name:14}{seconds:6.1f} s, {first_seconds / seconds:4.1f} times as fast;"
                f" entries changed {len(changed) / len(entries):7.2%},"
                f" pairs withdrawn {len(then - now) / len(then):6.2%},"
                f" added {len(now - then) / len(then):6.2%}"
            )
            return after

        def judge():
            if options.judge:
                with Thesaurus(project.file) as thesaurus:
                    thesaurus.export("csv", file := Path(scratch, "relations.csv"))
                subprocess.run([*shlex.split(options.judge), file], check=True)

        write(folder / "first.jsonl", first[options.rewordings :])
        write(folder / "edited.jsonl", edited := first[: options.rewordings])
        first_seconds, relations = run()
        print(f"{'first build':14}{first_seconds:6.1f} s, {len(relations):,} relations")
        for number, text in enumerate(edited):
            edited[number] = reworded(text)
            write(folder / "edited.jsonl", edited)
            relations = step("one phrase", relations)
        for number, added in enumerate(nights, 1):
            write(folder / f"{number}.jsonl", added)
            relations = step(f"night {number}", relations)
        judge()
        step("full build", relations, full=True)
        judge()


if __name__ == "__main__":
    main()
