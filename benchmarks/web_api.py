"""Times every route of `thesaurus serve`, idle and during a rebuild.

    python benchmarks/web_api.py thesaurus.toml [--rebuild]

One client asks one thing at a time, about terms from all over the vocabulary. A slow route is
asked less often than a quick one. Each decision is withdrawn at once.

--rebuild adds a one-sentence document, so that every count and vector is made and published again.
A second build then takes it out. Both stay in the project's history.
"""

import argparse
import multiprocessing
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import httpx
import numpy as np
from experiments import proposed_pairs
from msgspec.structs import replace

from thesaurus import Thesaurus
from thesaurus.web.build_routes import Download

PAUSE = 0.02  # between requests
TURN = 0.1  # what a request costs its route, beyond its own time, when the next route is chosen


def visits(has_history):
    """By name, the requests of a visit. Each is a method, a path and its arguments, for a pair."""

    def get(path, **fixed):
        return lambda a, b: [
            ("GET", path, {"params": {key: text.format(a, b) for key, text in fixed.items()}})
        ]

    return {
        "suggest, one letter": get("suggest", q="{0:.1}"),
        "suggest, four letters": get("suggest", q="{0:.4}"),
        **{path: get(path, term="{0}") for path in ("entry", "graph", "examples")},
        "tree, top": get("tree"),
        "tree, a branch": get("tree", term="{0}"),
        **{path: get(path, term="{0}", other="{1}") for path in ("evidence", "explain")},
        "expand": get("expand", q="{0} {1}"),
        "review/relations, related": get("review/relations", type="related"),
        **{path: get(path) for path in ("review/relations", "review/terms", "decisions")},
        **{path: get(path) for path in ("status", "builds", *["diff"] * has_history)},
        **{f"export/{format}": get(f"export/{format}") for format in get_args(Download)},
        "decide, or withdraw": lambda a, b: [
            ("POST", "decisions", {"json": {"action": "reject", "term": a, "related": b}}),
            ("DELETE", "decisions", {"params": {"term": a, "related": b}}),
        ],
    }


def measure(client, routes, pairs, goes_on):
    """Seconds by route. `goes_on` is told how much of its turns the most neglected one has had."""
    seconds, asked = defaultdict(list), {name: cycle(pairs) for name in routes}

    def spent(name):
        return sum(seconds[name]) + TURN * len(seconds[name])

    while goes_on(spent(name := min(routes, key=spent))):
        for method, path, arguments in routes[name](*next(asked[name])):
            time.sleep(PAUSE)
            answer = client.request(method, path, **arguments)
            if answer.is_error:
                raise SystemExit(f"{method} {answer.url}: {answer.status_code} {answer.text}")
            seconds[name].append(answer.elapsed.total_seconds())
    return seconds


@contextmanager
def served(config):
    line = [sys.executable, "-m", "thesaurus", "serve", "--port", "0", "--config", config]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]
            with httpx.Client(base_url=f"{address}api/", timeout=None, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def build(config, document=None):
    with Thesaurus(config) as thesaurus:
        if document:
            settings = thesaurus.project.config
            sources = settings.sources | {"one-more": {"kind": "corpus", "path": document}}
            thesaurus.project = replace(
                thesaurus.project, config=replace(settings, sources=sources)
            )
        thesaurus.build(force=True)


@contextmanager
def rebuilding(config):
    with TemporaryDirectory() as folder:
        document = Path(folder, "more.txt")
        document.write_text(f"This document was added at {time.time_ns()}.")
        builder = multiprocessing.get_context("spawn").Process(
            target=build, args=(config, str(document))
        )
        builder.start()
        try:
            yield builder
        finally:
            builder.join()
            build(config)
    if builder.exitcode:
        raise SystemExit("The rebuild failed.")


def figures(seconds):
    if not seconds:
        return f"{0:8}{'':18}"
    median, slow = 1000 * np.percentile(seconds, [50, 95])
    return f"{len(seconds):8}{median:9,.0f}{slow:9,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config")
    parser.add_argument("--rebuild", action="store_true")
    parser.add_argument("--seconds", type=float, default=10, help="for each route, when idle")
    options = parser.parse_args()
    with Thesaurus(options.config) as thesaurus, served(options.config) as client:
        pairs = proposed_pairs(thesaurus, 200)
        routes = visits(sum(each.terms is not None for each in thesaurus.builds()) > 1)
        timed = {path.split("/")[0] for each in routes.values() for _, path, _ in each("", "")}
        listed = {path.split("/")[2] for path in client.get("openapi.json").json()["paths"]}
        if untimed := listed - timed:
            print("Not timed:", *sorted(untimed))
        first = measure(client, routes, pairs[-1:], lambda spent: not spent)
        phases = {"idle": measure(client, routes, pairs, lambda spent: spent < options.seconds)}
        if options.rebuild:
            with rebuilding(options.config) as builder:
                phases["rebuilding"] = measure(client, routes, pairs, lambda _: builder.is_alive())
    print(f"{'milliseconds':36}", *(f"{phase:>26}" for phase in phases), sep="")
    print(f"{'route':28}{'first':>8}", f"{'count':>8}{'median':>9}{'95%':>9}" * len(phases), sep="")
    for name in routes:
        cells = (figures(seconds[name]) for seconds in phases.values())
        print(f"{name:28}{1000 * first[name][0]:8,.0f}", *cells, sep="")


if __name__ == "__main__":
    main()
