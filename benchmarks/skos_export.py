"""Times the Turtle export of a published thesaurus against rdflib.

    THESAURUS_CONFIG=... python benchmarks/skos_export.py [--triples 200000]

Our time runs from the database to a synced file. rdflib is handed ready-made triples, and only the
first part of them, since it is no faster on more.
"""

import argparse
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pyoxigraph
import rdflib

from thesaurus import Thesaurus


def for_rdflib(node):
    if isinstance(node, pyoxigraph.Literal):
        datatype = None if node.language else node.datatype.value
        return rdflib.Literal(node.value, node.language, datatype, normalize=False)
    return rdflib.URIRef(node.value)


def rate(name, triples, work):
    started, cpu = time.perf_counter(), time.process_time()
    work()
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    print(f"{name:20} {triples:>10,} triples {seconds:6.2f} s ({cpu:.2f} CPU s in Python)")
    return triples / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triples", type=int, default=200_000, help="how many rdflib writes")
    size = parser.parse_args().triples
    with TemporaryDirectory() as scratch, Thesaurus() as thesaurus:
        out = Path(scratch, "ours.ttl")
        thesaurus.export("skos", out)
        count = sum(1 for _ in pyoxigraph.parse(path=out))
        ours = rate("thesaurus", count, lambda: thesaurus.export("skos", out))

        first = [quad.triple for quad in islice(pyoxigraph.parse(path=out), size)]
        triples, graph = [tuple(map(for_rdflib, triple)) for triple in first], rdflib.Graph()
        adding = rate("rdflib, adding", len(triples), lambda: graph.__iadd__(triples))
        writing = rate("rdflib, serialising", len(triples), lambda: graph.serialize(out, "turtle"))
        if {quad.triple for quad in pyoxigraph.parse(path=out)} != set(first):
            raise SystemExit("rdflib's file has other triples than ours.")
    whole = 1 / (1 / adding + 1 / writing)
    print(f"{ours:,.0f} triples/s against {whole:,.0f}: {ours / whole:.1f} times as fast")
    print(f"Against serialising alone: {ours / writing:.1f} times")


if __name__ == "__main__":
    main()
