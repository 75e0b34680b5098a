"""Times each usable measure of a built project: preparing it, scoring pairs and the search.

    python benchmarks/every_measure.py thesaurus.toml [--measure NAME...] [--terms 2000] [-k 20]

Prints Markdown. Times are CPU seconds, PostgreSQL's aside, except in the last column. Counts and
vectors are made anew, but cached embeddings are used. What several measures share, such as
reading WordNet, is charged to the first. A fusion is not charged for members listed above it.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from experiments import measure_arguments, scratch_stages, usable_measures

from thesaurus.measures.planned import Planned


def cpu_seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def print_times(measures: list[Planned], k: int, pairs: int) -> None:
    terms = measures[0].lexicon.vocabulary
    left, right = np.random.default_rng(0).integers(len(terms), size=(2, pairs), dtype=np.int32)
    print(f"| Measure | Preparing | {pairs:,} pairs | Nearest {k} of {len(terms):,} | Elapsed |")
    print("|---|---|---|---|---|")
    for measure in measures:
        start = time.perf_counter()
        preparing = cpu_seconds(measure.prepare, terms)
        score = measure.prepare(terms).score
        preparing += cpu_seconds(score, left[:1], right[:1])  # some prepare on first use
        scoring = cpu_seconds(score, left, right)
        searching = cpu_seconds(measure.neighbours, k)
        times = (preparing, scoring, searching, time.perf_counter() - start)
        print("|", " | ".join([measure.name, *(f"{each:.2f}" for each in times)]), "|", flush=True)


def main() -> None:
    parser = measure_arguments(__doc__)
    parser.add_argument("--pairs", type=int, default=100_000, help="random ones to score")
    options = parser.parse_args()
    with scratch_stages(options.config, options.terms) as (_, resources):
        print_times(usable_measures(resources, options.measure), options.k, options.pairs)


if __name__ == "__main__":
    main()
