"""Times a build from nothing, and again with a larger corpus or a larger vocabulary.

    python benchmarks/growth.py CONFIG [--times 10] [--terms 200000] [--scratch FOLDER]

The larger corpus is the project's own, and copies of it that are varied as more text would be. In
each, a fifth of the words change places with others about as common, which makes new contexts and
phrases; and as many rare ones are respelt as the original's Heaps' law would add, though not all
come out new. Build once beforehand, on any text, so that no download and no compilation is timed.
"""

import argparse
import json
import math
import random
import re
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import msgspec
from timed_build import build, corpora, read_project, texts
from xopen import xopen

from thesaurus import Thesaurus
from thesaurus.runtime.workers import Workers

FUNCTION_WORDS, SWAPPED_SHARE = 200, 0.2
SIZES = """
SELECT count(*) AS forms, pg_database_size(current_database()) AS bytes FROM thesaurus_store.form
"""
WORD = re.compile(r"\w+")


def write_texts(path, texts):
    with xopen(path, "w", encoding="utf-8", compresslevel=1) as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)


def read_texts(path):
    with xopen(path, encoding="utf-8") as file:
        yield from (json.loads(line)["text"] for line in file)


def survey(path):
    """The runs between spaces, commonest first; and the words in all and in half of the text."""
    counts, half = Counter(), set()
    for number, text in enumerate(read_texts(path)):
        counts.update(runs := text.split(" "))
        if number % 2:
            half.update(runs)
    words = (len({*WORD.findall(" ".join(runs))}) for runs in (counts, half))
    return [run for run, _ in counts.most_common()], *words


def write_copy(folder, ranked, words, exponent, copy):
    chance = random.Random(copy)
    swapped = [run for run in ranked[FUNCTION_WORDS:] if chance.random() < SWAPPED_SHARE]
    changes = dict(zip(swapped, swapped[1:] + swapped[:1], strict=True))
    wanted = round(words * ((copy + 1) ** exponent - copy**exponent))
    mark = "".join(chr(ord("a") + int(digit)) for digit in f"{copy}9")
    for run in chance.sample(ranked[len(ranked) // 3 :], min(wanted, len(ranked) * 2 // 3)):
        changes[run] = run[:1] + mark + run[1:]
    originals = (text.split(" ") for text in read_texts(folder / "0.jsonl.zst"))
    varied = (" ".join(map(changes.get, runs, runs)) for runs in originals)
    write_texts(folder / f"{copy}.jsonl.zst", varied)


def write_corpus(project, folder, times):
    write_texts(folder / "0.jsonl.zst", texts(project))
    ranked, words, in_half = survey(folder / "0.jsonl.zst")
    exponent = math.log2(words / in_half)
    print(f"{words:,} different words, growing as the power {exponent:.2f} of the text")
    write = partial(write_copy, folder, ranked, words, exponent)
    list(Workers().map(write, range(1, times), interpreted=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config")
    parser.add_argument("--times", type=int, default=1, help="copies of the corpus")
    parser.add_argument("--terms", type=int, help="the size of a larger vocabulary")
    parser.add_argument("--scratch", type=Path, help="where the copies are kept, for another run")
    options = parser.parse_args()
    project = read_project(options.config)
    others = {n: s for n, s in project.config.sources.items() if n not in corpora(project)}

    def run(name, files, base=None, **settings):
        sources = others | {"text": {"kind": "corpus", "path": str(folder / f"{files}.jsonl.zst")}}
        with tempfile.TemporaryDirectory() as home:
            timed = build(project, home, sources=sources, **settings)
            with Thesaurus(project.file) as thesaurus:
                (sizes,) = thesaurus.sql(SIZES)
        seconds, peak, _ = base or timed
        print(
            f"{name:20}{timed.seconds:7.1f} s ({timed.seconds / seconds:.2f} times),"
            f" peak {timed.peak:.2f} GiB ({timed.peak / peak:.2f} times), {sizes['forms']:,} forms,"
            f" a database of {sizes['bytes'] / 2**30:.1f} GiB. {timed.outcome}"
        )
        return timed

    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.scratch or Path(scratch)).resolve() / f"{options.times}-copies"
        if not (folder / f"{options.times - 1}.jsonl.zst").exists():
            folder.mkdir(parents=True, exist_ok=True)
            write_corpus(project, folder, options.times)
        base = run("the corpus", "0")
        if options.times > 1:
            run(f"{options.times} times the corpus", "*", base)
        if options.terms:
            vocabulary = msgspec.structs.replace(project.config.vocabulary, size=options.terms)
            run(f"{options.terms:,} terms", "0", base, vocabulary=vocabulary)


if __name__ == "__main__":
    main()
