"""Fits the models of parents and of instances, and prints how they do on fields that are left out.

    python scripts/training/hierarchy.py FOLDER

FOLDER is the one that fields.py wrote. The examples are in labels/parents.tsv and
labels/instances.tsv. Run this after terms.py, synonyms.py, definitions.py and classes.py.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from boosting import fit_trees, joined, report, ship
from fields import LISTED
from projects import loaded, read_labels

from thesaurus.build.pipeline import hierarchy_sources, resources_of, witnesses_of
from thesaurus.learning.correction import rows_of
from thesaurus.relations.definitions.choice import definitions
from thesaurus.relations.hierarchy.evidence import gather
from thesaurus.relations.hierarchy.features import Describer
from thesaurus.relations.hierarchy.prediction import FIRST_PARENT, INSTANCE
from thesaurus.relations.senses.finding import synonyms_and_senses
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stages

FOLDS = 4
# What a project may lack, and the share of the terms that are described again without it
LACKS = {
    ("embedding",): 0.3,
    ("embedding", "dictionary", "wordnet", "definition"): 0.3,
    ("corpus", "termhood"): 0.1,
}
# More of these can only make a link likelier, or less likely, however odd the corpus.
RAISING = """same head, wording, stated, listed, corpus share of stated, corpus kind,
    corpus types of statement, corpus rate of statement, corpus lead of statement,
    corpus singular, corpus plural, corpus apposition, corpus called, corpus list,
    dictionary hypernym, dictionary genus, definition genus, wordnet parent, wordnet grandparent,
    encoder, encoder lead, encoder share, neighbours' classes, siblings' classes, two steps"""
LOWERING = "same head back, stated back, listed back, dictionary synonym, corpus alias"
DIRECTIONS = {
    name.strip(): direction
    for names, direction in ((RAISING, 1), (LOWERING, -1))
    for name in names.split(",")
}


def evidence_of(folder):
    with loaded(folder) as (project, sources):
        resources = resources_of(project, sources, Stages(sources.engine), Workers())
        witnesses = witnesses_of(resources)
        synonyms, _ = synonyms_and_senses(resources, witnesses)
        defined, _ = definitions(resources)
        return gather(hierarchy_sources(resources, witnesses, synonyms, defined))


def without(evidence, parts):
    """Take away the evidence whose names hold one of these parts."""

    def kept(found, blank):
        return {k: blank(v) if any(part in k for part in parts) else v for k, v in found.items()}

    return replace(
        evidence,
        links=kept(evidence.links, lambda links: type(links)(links.shape, dtype=links.dtype)),
        traits=kept(evidence.traits, lambda values: values * np.nan),
        vectors=kept(evidence.vectors, lambda _: None),
        passages=None if "corpus" in parts else evidence.passages,
        encoded=None if "embedding" in parts else evidence.encoded,
    )


def concept_of(evidence, label):
    row = evidence.lexicon.find(label)
    return int(evidence.concepts[row]) if 0 <= row < evidence.lexicon.size else -1


def pair_examples(evidence, grades, share=1.0):
    """Describe the graded pairs of a share of the concepts."""
    grades = {tuple(concept_of(evidence, each) for each in pair): grades[pair] for pair in grades}
    members = np.intersect1d([member for member, _ in grades], np.flatnonzero(evidence.is_concept))
    members = members[np.random.default_rng(len(members)).random(len(members)) < share]
    left, right, features = Describer(evidence).describe(members)
    pairs = zip(left.tolist(), right.tolist(), strict=True)
    labels = np.array([grades.get(pair, np.nan) for pair in pairs])
    return rows_of(features, ~np.isnan(labels)), labels[~np.isnan(labels)]


def instance_examples(evidence, grades):
    rows = np.array([concept_of(evidence, term) for (term,) in grades], int)
    labels, traits = np.array([*grades.values()])[rows >= 0], Describer(evidence).traits
    return rows_of(traits, rows[rows >= 0]), labels


def examples_of(folder, name):
    """List a project's examples for each model: as it is, and then with each of LACKS."""
    evidence, field = evidence_of(folder / name), name.removesuffix("-terms")
    grades, kinds = (read_labels(f"{each}.tsv")[field] for each in ("parents", "instances"))
    variants = [(evidence, 1.0), *((without(evidence, each), LACKS[each]) for each in LACKS)]
    return {
        "parents": [pair_examples(each, grades, share) for each, share in variants],
        "instances": [instance_examples(each, kinds) for each, _ in variants],
    }


def fitted(model, projects):
    features, labels = zip(*(each for own in projects for each in own[model]), strict=True)
    settings = {"rounds": 200, "num_leaves": 16}
    if model == "parents":
        settings = {"rounds": 450, "num_leaves": 48, "learning_rate": 0.07, "feature_fraction": 0.3}
    return fit_trees(joined(features), np.hstack(labels), directions=DIRECTIONS, **settings)


def main(folder):
    names = [*read_labels("parents.tsv"), *(f"{field}-terms" for field in LISTED)]
    examples = {name: examples_of(folder, name) for name in names}
    subjects = sorted({name.partition("-")[0] for name in names})
    for model, threshold in (("parents", FIRST_PARENT), ("instances", INSTANCE)):
        ship(model, fitted(model, examples.values()))
        for fold in range(FOLDS):
            left_out = [name for name in names if name.partition("-")[0] in subjects[fold::FOLDS]]
            trees = fitted(model, [examples[name] for name in names if name not in left_out])
            for name in left_out:
                features, labels = examples[name][model][0]
                report(name, labels, trees.probabilities(features), threshold)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
