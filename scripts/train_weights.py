"""Fits the weights that ship in thesaurus/measures/weights.toml, and prints that file.

    python scripts/train_weights.py general.toml --thesaurus moby.jsonl \
        --vocabulary unesco.ttl.gz --typed evalution/*.tsv hyperlex.txt --exclude judged/*

The project should be of general language, with every dictionary. Give it a THESAURUS_HOME of its
own, since the vocabulary is loaded into it. No pair that occurs in an excluded file is used.
"""

import argparse
import csv
import json
from contextlib import closing
from pathlib import Path

import msgspec

from etl.pairs import read_pairs
from thesaurus.config import Project
from thesaurus.evaluate.gold import read_golds
from thesaurus.evidence import Evidence
from thesaurus.load.loading import load_sources
from thesaurus.measures.fitting import as_toml, fit
from thesaurus.measures.learned import Learned
from thesaurus.measures.registry import recipes
from thesaurus.refitting import entry_examples, pair_examples
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade

# Model-labelled, from 0 to 9. Thesauri say which pairs are closest, and nothing about the rest.
RATED = Path(__file__).with_name("rated_pairs.tsv")
# Members that the training project lacks keep these weights.
OPTIONAL = {"Counts-SVD": 1.0, "SDA-21-100000": 0.5, "Own-Vectors": 1.0, "Web-NGD": 0.5}
MINOR = ["LSA-Tasa", "PMI-Factiva", "WN-Resnik"]
LINKS = ["Link-Synonym", "Link-Equivalent", "Link-Hypernym", "Link-Antonym", "Link-Other"]
LINKS += ["Link-Path"]
PATTERNS = ["Pattern-Kind", "Pattern-Sibling", "Pattern-Alias"]
FORMS = ["Shared-Head", "Shared-Words", "Shared-Letters", "Same-Name", "Same-Phrase"]
CORE = ["Smoothed", "PPMI-SVD", "Emb-Term", "Emb-Gloss", "Emb-Sense"]
RELATEDNESS = Learned(
    members=dict.fromkeys(CORE, 1.0) | dict.fromkeys(MINOR, 0.5) | OPTIONAL,
    clues=dict.fromkeys(LINKS + PATTERNS + FORMS, 0.0),
    search=("Smoothed", "PPMI-SVD", "Link-Synonym", "Link-Equivalent", "Link-Path", "Pattern-Kind"),
)
SYNONYMY = Learned(
    members=dict.fromkeys([*CORE, "WN-Short.Path"], 1.0) | {"Counts-SVD": 1.0},
    clues=dict.fromkeys([*LINKS, *PATTERNS, "LSA-Tasa", "Shared-Letters"], 0.0),
    search=("Smoothed", "Link-Synonym", "Link-Equivalent"),
)
# How well one term of a typed pair stands for the other. The other types get 0.
SUBSTITUTABILITY = {"Synonym": 1, "syn": 1, "IsA": 0.5, "hyp-1": 0.6, "r-hyp-1": 0.6, "cohyp": 0.2}
SUBSTITUTABILITY |= {f"{way}hyp-{steps}": 0.3 for way in ("", "r-") for steps in (2, 3, 4)}
# Each set weighs as much as this many examples, whatever its size.
SHARES = {"relatedness": (15_000, 20_000, 7_000), "synonymy": (10_000,)}
STIFFNESS = 10


def excluded_pairs(paths, key):
    """Files of pairs (tab-separated) and of entries (JSON Lines)."""
    for path in paths:
        for line in path.read_text("utf-8").splitlines():
            if path.suffix == ".jsonl":
                entry = json.loads(line)
                yield from ((key(entry["term"]), key(other)) for other in entry["related"])
            else:
                yield tuple(map(key, line.split("\t")[:2]))


def typed_pairs(path):
    """EVALution's rows are `term other type`, and HyperLex's `term other part-of-speech type`."""
    with path.open(encoding="utf-8") as file:
        if path.suffix == ".tsv":
            return [tuple(row[:3]) for row in csv.reader(file, delimiter="\t")]
        return [(row[0], row[1], row[3]) for row in map(str.split, list(file)[1:])]


def gather(general, listed, arguments):
    key = general.lexicon.folder.key
    excluded = set(map(frozenset, excluded_pairs(arguments.exclude, key)))

    def is_allowed(term, other):
        return frozenset((key(term), key(other))) not in excluded

    thesaurus, vocabulary = read_golds([arguments.thesaurus, arguments.vocabulary])
    typed = [row for path in arguments.typed for row in typed_pairs(path) if is_allowed(*row[:2])]
    rated = [(row[:2], row.value) for row in read_pairs(RATED) if is_allowed(*row[:2])]
    labels = [SUBSTITUTABILITY.get(kind, 0) for *_, kind in typed]
    return {
        "relatedness": [
            entry_examples(general, RELATEDNESS, thesaurus.entries, is_allowed),
            entry_examples(listed, RELATEDNESS, vocabulary.entries, is_allowed),
            pair_examples(general, RELATEDNESS, *zip(*rated, strict=True))._replace(is_rated=True),
        ],
        "synonymy": [pair_examples(general, SYNONYMY, [row[:2] for row in typed], labels)],
    }


def weights_file(sets):
    tables = ["# Written by scripts/train_weights.py. docs/fusion.md says what from.\n"]
    for name, start in (("relatedness", RELATEDNESS), ("synonymy", SYNONYMY)):
        weighed = [each._replace(weight=share / len(each.labels)) for each, share in zip(sets[name], SHARES[name], strict=True)]
        tables.append(as_toml(name, fit(start, weighed, STIFFNESS)))
    return "\n".join(tables)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("config")
    parser.add_argument("--thesaurus", type=Path, required=True, help="entries, as JSON Lines")
    parser.add_argument("--vocabulary", type=Path, required=True, help="a SKOS file")
    parser.add_argument("--typed", type=Path, nargs="+", required=True)
    parser.add_argument("--exclude", type=Path, nargs="*", default=[])
    arguments = parser.parse_args()

    project = Project.read(arguments.config)
    skos = {"training": {"kind": "skos", "path": str(arguments.vocabulary.absolute())}}
    config = msgspec.structs.replace(project.config, sources=project.config.sources | skos)
    with connect(project) as engine:
        upgrade(engine)
        sources = load_sources(engine, Project(project.file, config), {})
        own = [source for source in sources if source.name not in skos]
        with (
            closing(Evidence(engine, project, own, recipes(project))) as general,
            closing(Evidence(engine, project, sources, recipes(project))) as listed,
        ):
            print(weights_file(gather(general, listed, arguments)), end="")


if __name__ == "__main__":
    main()
