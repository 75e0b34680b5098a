"""Fits the weights that ship in thesaurus/learning/weights.toml, and prints that file.

    python scripts/train_weights.py general.toml --thesaurus moby.jsonl \
        --vocabulary unesco.ttl.gz --typed evalution/*.tsv hyperlex.txt --exclude judged/*

The project should be of general language, with every dictionary. Give it a THESAURUS_HOME of its
own, since the vocabulary is loaded into it. No pair that occurs in an excluded file is used.
"""

import argparse
import csv
import json
from pathlib import Path

import msgspec
from sqlalchemy import update

from thesaurus.build.pipeline import resources_of
from thesaurus.config import Project
from thesaurus.evaluate.gold import read_golds
from thesaurus.evaluate.refitting import entry_examples, pair_examples
from thesaurus.ingest.loading import load_sources
from thesaurus.learning.fitting import fit
from thesaurus.learning.weights import Weights
from thesaurus.measures.fusions.learned import Learned
from thesaurus.runtime.workers import Workers
from thesaurus.store import tables
from thesaurus.store.database import connect
from thesaurus.store.schema import upgrade
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Stages
from thesaurus_etl.sources.pairs import read_pairs

# Model-labelled, from 0 to 9. Thesauri say which pairs are closest, and nothing about the rest.
RATED = Path(__file__).with_name("rated_pairs.tsv")
# Members that the training project lacks keep these weights.
OPTIONAL = {"Counts-SVD": 1.0, "Own-Vectors": 1.0, "Web-NGD": 0.5}
MINOR = ["LSA-Tasa", "PMI-Factiva", "WN-Resnik"]
LINKS = [
    f"Link-{kind}" for kind in ("Synonym", "Equivalent", "Hypernym", "Antonym", "Other", "Path")
]
PATTERNS = ["Pattern-Kind", "Pattern-Sibling", "Pattern-Alias"]
FORMS = ["Shared-Head", "Shared-Words", "Shared-Letters", "Same-Name", "Same-Phrase"]
# Acronyms and variants are rare among the examples, so this stays near where it starts.
OTHER_FORMS = {"Other-Form": 3.0}
CORE = ["Smoothed", "PPMI-SVD", "Emb-Term", "Emb-Gloss", "Emb-Sense"]
RELATEDNESS = Weights(
    members=dict.fromkeys(CORE, 1.0) | dict.fromkeys(MINOR, 0.5) | OPTIONAL,
    clues=dict.fromkeys(LINKS + PATTERNS + FORMS, 0.0) | OTHER_FORMS,
    peaks=dict.fromkeys(CORE + MINOR, 0.0),
    search=("Smoothed", "PPMI-SVD", "Link-Synonym", "Link-Equivalent", "Link-Path", "Pattern-Kind"),
)
SYNONYMY = Weights(
    members=dict.fromkeys([*CORE, "WN-Short.Path"], 1.0) | {"Counts-SVD": 1.0},
    clues=dict.fromkeys([*LINKS, *PATTERNS, "LSA-Tasa", "Shared-Letters"], 0.0) | OTHER_FORMS,
    search=("Smoothed", "Link-Synonym", "Link-Equivalent"),
)
# With no dictionary and no model, more rests on patterns such as "X and Y".
CORPUS_ONLY = Weights(
    members={"PPMI-SVD": 1.0, "LSA-Tasa": 1.0, "PMI-Factiva": 0.5} | OPTIONAL,
    clues=dict.fromkeys(PATTERNS + FORMS, 0.0) | OTHER_FORMS,
    peaks=dict.fromkeys(["PPMI-SVD", "LSA-Tasa", "PMI-Factiva"], 0.0),
    search=("PPMI-SVD", "Counts-SVD", "Pattern-Kind", "Pattern-Sibling"),
)
# How well one term of a typed pair stands for the other. The other types get 0.
SUBSTITUTABILITY = {"Synonym": 1, "syn": 1, "IsA": 0.5, "hyp-1": 0.6, "r-hyp-1": 0.6, "cohyp": 0.2}
SUBSTITUTABILITY |= {f"{way}hyp-{steps}": 0.3 for way in ("", "r-") for steps in (2, 3, 4)}
K = 20  # neighbours of each term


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


def fitted(start, sets, shares):
    weighed = zip(sets, shares, strict=True)
    return fit(
        start,
        [each._replace(weight=share / len(each.labels)) for each, share in weighed],
    )


def fusion(resources, weights):
    """Plan a learned fusion that has these weights."""
    name = f"in training {len(resources.catalogue.recipes)}"
    resources.catalogue.recipes[name] = Learned(**msgspec.structs.asdict(weights))
    return resources.measure(name)


def allowing(resources, excluded_files):
    key = resources.lexicon.normaliser.key
    excluded = set(map(frozenset, excluded_pairs(excluded_files, key)))
    return lambda term, other: frozenset((key(term), key(other))) not in excluded


def rated_examples(planned, is_allowed):
    rated = [(row[:2], row.value) for row in read_pairs(RATED) if is_allowed(*row[:2])]
    return pair_examples(planned, *zip(*rated, strict=True))._replace(is_rated=True)


def corpus_only_model(bare, thesaurus, is_allowed):
    entries = entry_examples(fusion(bare, CORPUS_ONLY), K, thesaurus.entries, is_allowed)
    ratings = rated_examples(fusion(bare, CORPUS_ONLY), is_allowed)
    return fitted(CORPUS_ONLY, [entries, ratings], (40_000, 7_000))


def weights_file(general, listed, bare, arguments):
    is_allowed = allowing(general, arguments.exclude)
    thesaurus, vocabulary = read_golds([arguments.thesaurus, arguments.vocabulary])
    typed = [row for path in arguments.typed for row in typed_pairs(path) if is_allowed(*row[:2])]
    labels = [SUBSTITUTABILITY.get(kind, 0) for *_, kind in typed]
    closeness = [
        entry_examples(fusion(general, RELATEDNESS), K, thesaurus.entries, is_allowed),
        entry_examples(fusion(listed, RELATEDNESS), K, vocabulary.entries, is_allowed),
        rated_examples(fusion(general, RELATEDNESS), is_allowed),
    ]
    substitutes = pair_examples(fusion(general, SYNONYMY), [row[:2] for row in typed], labels)
    # Each set weighs as much as its share of examples would, whatever its size.
    models = {
        "relatedness": fitted(RELATEDNESS, closeness, (17_000, 23_000, 7_000)),
        "synonymy": fitted(SYNONYMY, [substitutes], [10_000]),
    }
    models["corpus-only"] = corpus_only_model(bare, thesaurus, is_allowed)
    heading = "# Written by scripts/train_weights.py. docs/methods.md says what from.\n"
    return "\n".join([heading, *(model.as_toml(name) for name, model in models.items())])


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
        # As a list, the vocabulary is related but not grown. `Sources` checks the stored kind.
        with engine.begin() as connection:
            training = update(tables.source).where(tables.source.c.name.in_(skos))
            connection.execute(training.values(kind="terms"))
        sources = [s._replace(kind="terms") if s.name in skos else s for s in sources]
        plain = Project(project.file, msgspec.structs.replace(config, profile="corpus-only"))
        general, listed, bare = (
            resources_of(each, Sources(engine, loaded), Stages(engine), Workers())
            for each, loaded in ((project, own), (project, sources), (plain, own))
        )
        print(weights_file(general, listed, bare, arguments), end="")


if __name__ == "__main__":
    main()
