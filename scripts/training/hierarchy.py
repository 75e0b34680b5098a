"""Fits the trees for parents and instances, and prints how they do on fields that are left out.

    python scripts/training/hierarchy.py FOLDER

FOLDER is the one that fields.py wrote. The examples are in labels/parents.tsv and
labels/instances.tsv. Run this after terms.py, synonyms.py, definitions.py and classes.py. The class
encoder knows the thesauri of agriculture, physics and law, which flatters those fields' figures.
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
from thesaurus.model.pairs import Pairs
from thesaurus.relations.definitions.choice import definitions
from thesaurus.relations.hierarchy.evidence import gather
from thesaurus.relations.hierarchy.features import Describer
from thesaurus.relations.hierarchy.prediction import FIRST_PARENT, INSTANCE
from thesaurus.relations.senses.finding import synonyms_and_senses
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stages

FOLDS = 4
SETTINGS = {
    "parents": {"rounds": 450, "num_leaves": 48, "learning_rate": 0.07, "feature_fraction": 0.3},
    "instances": {"rounds": 200, "num_leaves": 16},
}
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


def graded(evidence, grades):
    """Find the concepts of the graded pairs."""
    ends = np.array([[concept_of(evidence, label) for label in pair] for pair in grades]).T
    pairs = Pairs(*ends, np.array([*grades.values()], np.float32))
    return pairs.where(ends.min(axis=0) >= 0).distinct()


def pair_examples(evidence, grades, share):
    """Describe the graded pairs of a share of the concepts."""
    members = np.intersect1d(grades.left, np.flatnonzero(evidence.is_concept))
    members = members[np.random.default_rng(len(members)).random(len(members)) < share]
    left, right, features = Describer(evidence).describe(members)
    labels = grades.look_up(left, right, np.nan)
    return rows_of(features, ~np.isnan(labels)), labels[~np.isnan(labels)]


def instance_examples(evidence, grades):
    rows = np.array([concept_of(evidence, term) for (term,) in grades], int)
    features = Describer(evidence).instance_features()
    return rows_of(features, rows[rows >= 0]), np.array([*grades.values()])[rows >= 0]


def fitted(model, examples, names):
    features, labels = zip(*(each for name in names for each in examples[name]), strict=True)
    return fit_trees(joined(features), np.hstack(labels), directions=DIRECTIONS, **SETTINGS[model])


def train(model, examples, threshold):
    """Ship a model, and report on each project by one that was fitted without its subject."""
    subjects = sorted({name.partition("-")[0] for name in examples})
    ship(model, fitted(model, examples, examples))
    for fold in range(FOLDS):
        left_out = [name for name in examples if name.partition("-")[0] in subjects[fold::FOLDS]]
        trees = fitted(model, examples, [name for name in examples if name not in left_out])
        for name in left_out:
            features, labels = examples[name][0]
            if labels.any():
                report(name, labels, trees.probabilities(features), threshold)


def main(folder):
    parents, kinds = read_labels("parents.tsv"), read_labels("instances.tsv")
    pairs, instances = {}, {}
    for name in (*parents, *(f"{field}-terms" for field in LISTED)):
        evidence, field = evidence_of(folder / name), name.removesuffix("-terms")
        grades = graded(evidence, parents[field])
        variants = [(evidence, 1.0), *((without(evidence, each), LACKS[each]) for each in LACKS)]
        pairs[name] = [pair_examples(each, grades, share) for each, share in variants]
        instances[name] = [instance_examples(each, kinds[field]) for each, _ in variants]
    train("instances", instances, INSTANCE)
    train("parents", pairs, FIRST_PARENT)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
