"""Hides a tenth of a thesaurus's concepts, and reports how many a build proposes again, and where.

    python benchmarks/hidden_concepts.py astronomy.toml UAT.rdf.gz astronomy-terms.txt

The project gives the corpus and the dictionaries. The list names the concepts that may be hidden.
"""

import argparse
import os
import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from unittest.mock import patch

import msgspec
from pyoxigraph import NamedNode, RdfFormat, Triple, parse, serialize
from xopen import xopen

from thesaurus import Thesaurus
from thesaurus.config import Project
from thesaurus_etl.io.files import suffix
from thesaurus_etl.io.rdf import read_statements
from thesaurus_etl.sources.skos.extensions import SKOS
from thesaurus_etl.sources.skos.vocabulary import Vocabulary
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.text.normaliser import Normaliser

HIDDEN_SHARE, OFFERED, CUTOFFS = 0.1, 3, (1_000, 10_000)


class Original:
    """The whole thesaurus. Concepts go by URI."""

    def __init__(self, path, language):
        vocabulary = Vocabulary(read_statements([path], "utf-8", Reading(Path())), language)
        self.path = path
        self.labels = {
            c.uri: c.labels for c in vocabulary.concepts if c.labels and not c.deprecated
        }
        self.parents = defaultdict(set)
        for child, parent in vocabulary.broader():
            self.parents[child].add(parent)

    def choose(self, terms, seed):
        listed = sorted(uri for uri, labels in self.labels.items() if labels[0] in terms)
        return set(random.Random(seed).sample(listed, round(HIDDEN_SHARE * len(listed))))

    def above(self, concept, through):
        """Its parents, those among `through` giving way to their own."""
        found, waiting = set(), [concept]
        while waiting:
            new = self.parents[waiting.pop()] - found
            found |= new
            waiting += new & through
        return found

    def remaining_parents(self, concept, hidden):
        return self.above(concept, hidden) - hidden

    def lower_ancestors(self, concept):
        """Those that are not top concepts."""
        return {each for each in self.above(concept, set(self.labels)) if self.parents[each]}

    def write_without(self, hidden, out):
        nodes = set(map(NamedNode, hidden))
        with xopen(self.path, "rb") as file:
            quads = parse(file, RdfFormat.from_extension(suffix(self.path)[1:]))
            triples = [q.triple for q in quads if q.subject not in nodes and q.object not in nodes]
        triples += [
            Triple(NamedNode(child), NamedNode(SKOS + "broader"), NamedNode(parent))
            for child in sorted(self.labels.keys() - hidden)
            for parent in sorted(self.remaining_parents(child, hidden) - self.parents[child])
        ]
        serialize(triples, out, RdfFormat.N_TRIPLES)


def add_vocabulary(thesaurus, path):
    file, config = thesaurus.project.file, thesaurus.project.config
    sources = config.sources | {"kept": {"kind": "skos", "path": str(path)}}
    thesaurus.project = Project(file, msgspec.structs.replace(config, sources=sources))


def proposed_again(thesaurus, labels, key):
    """For each concept that has one of these labels proposed: the best such proposal's rows."""
    rows = thesaurus.sql(
        "SELECT rank, term, related_concept FROM thesaurus.proposal WHERE kind = 'concept'"
        " ORDER BY rank, parent_rank"
    )
    by_key = defaultdict(list)
    for row in rows:
        by_key[key(row["term"])].append(row)
    found = {uri: [by_key[k] for k in map(key, own) if k in by_key] for uri, own in labels.items()}
    return {uri: min(own, key=lambda rows: rows[0]["rank"]) for uri, own in found.items() if own}


def offers(thesaurus, original, hidden, proposals, key):
    """The parents that the build offers for each concept, and those that plain rules would."""
    remaining = sorted(original.labels.keys() - hidden)
    by_key = {key(label): uri for uri in remaining for label in original.labels[uri]}
    sizes = Counter(a for uri in remaining for a in sorted(original.lower_ancestors(uri) - hidden))

    def endings(term):
        words = key(term).split()
        return [by_key.get(" ".join(words[start:])) for start in range(1, len(words))]

    def nearest(term):
        query = "SELECT related FROM thesaurus.relation WHERE term = %(term)s ORDER BY rank"
        return [by_key.get(key(row["related"])) for row in thesaurus.sql(query, {"term": term})]

    rules = {
        "offered": lambda rows: [row["related_concept"] for row in rows],
        "baseline: labels that end the term": lambda rows: endings(rows[0]["term"]),
        "baseline: nearest concepts": lambda rows: nearest(rows[0]["term"]),
        "baseline: largest branches": lambda _: [uri for uri, _ in sizes.most_common(OFFERED)],
    }
    for name, rule in rules.items():
        found = {uri: dict.fromkeys(filter(None, rule(rows))) for uri, rows in proposals.items()}
        yield name, {uri: [*parents][:OFFERED] for uri, parents in found.items()}


def show(name, flags):
    print(name, sum(flags), len(flags), f"{sum(flags) / max(len(flags), 1):.3f}", sep="\t")


def report(thesaurus, original, hidden):
    key = Normaliser(thesaurus.project.config.language).key
    print("figure", "hits", "of", "share", sep="\t")
    for name, count in (("its preferred label", 1), ("any label", None)):
        found = proposed_again(
            thesaurus, {uri: original.labels[uri][:count] for uri in hidden}, key
        )
        for cutoff in CUTOFFS:
            within = {uri: rows for uri, rows in found.items() if rows[0]["rank"] <= cutoff}
            show(f"proposed within {cutoff:,}, by {name}", [uri in within for uri in hidden])
    show(
        "has an ancestor below the top",
        [bool(original.lower_ancestors(u) - hidden) for u in within],
    )
    for name, offered in offers(thesaurus, original, hidden, within, key):
        for what, truth, first in (
            (f"ancestor in the first {OFFERED}", original.lower_ancestors, OFFERED),
            (f"parent in the first {OFFERED}", original.parents.get, OFFERED),
            ("parent first", original.parents.get, 1),
        ):
            hits = [not set(own[:first]).isdisjoint(truth(uri)) for uri, own in offered.items()]
            show(f"{name}: {what}", hits)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("config", type=Path)
    parser.add_argument("thesaurus", type=Path, help="a SKOS file")
    parser.add_argument("terms", type=Path, help="preferred labels, one a line")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--home", type=Path, help="a THESAURUS_HOME to reuse; it is built over")
    arguments = parser.parse_args()

    original = Original(arguments.thesaurus, Project.read(arguments.config).config.language)
    hidden = original.choose(set(arguments.terms.read_text("utf-8").splitlines()), arguments.seed)
    with tempfile.TemporaryDirectory() as folder:
        original.write_without(hidden, kept := Path(folder, "kept.nt"))
        home = str(arguments.home or Path(folder, "home"))
        with (
            patch.dict(os.environ, THESAURUS_DATABASE_URL="", THESAURUS_HOME=home),
            Thesaurus(arguments.config) as thesaurus,
        ):
            add_vocabulary(thesaurus, kept)
            thesaurus.build(force=True)
            report(thesaurus, original, hidden)


if __name__ == "__main__":
    main()
