"""Fits the classifier of synonyms, and prints how it does on each field when that is left out.

    python scripts/training/synonyms.py FOLDER

FOLDER is the one that fields.py wrote. The examples are in labels/synonyms.tsv. Run this after
terms.py, since the ranker chooses the terms that are paired.
"""

import sys
from pathlib import Path

import numpy as np
from boosting import blanked, fit_trees, joined, report, ship
from projects import loaded, read_labels

from thesaurus.build.pipeline import resources_of, witnesses_of
from thesaurus.learning.correction import rows_of
from thesaurus.relations.synonyms.candidates import candidate_pairs
from thesaurus.relations.synonyms.features import pair_features
from thesaurus.relations.synonyms.prediction import PUBLISHED
from thesaurus.relations.synonyms.wording import Wording
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stages

FOLDS = 4
WITH_ALL_DICTIONARIES = ("biology+", "chemistry+", "physics+")
# What a project may lack, and the share of the examples that are repeated without it
LACKS = {("embedding",): 0.5, ("embedding", "dictionary"): 0.5, ("corpus", "termhood"): 0.1}
# More of these can only make a pair likelier, or less likely, however odd the corpus.
RAISING = """embedding, corpus windows, corpus alias, corpus bracket, corpus definitions, respelt,
    rephrased, corpus sole expansion, corpus share of definitions, dictionary synonym, same roots,
    dictionary synonym both ways, dictionary share of synonym, dictionary listed,
    dictionary share of synonym both ways, same words in any order"""
LOWERING = "corpus sibling, corpus kind, dictionary antonym, clipping"
DIRECTIONS = {
    prefix + name.strip(): direction
    for names, direction in ((RAISING, 1), (LOWERING, -1))
    for name in names.split(",")
    for prefix in ("", "part ")
}


def candidates_of(folder):
    """Find a field's lexicon, its pairs and their features."""
    with loaded(folder) as (project, sources):
        witnesses = witnesses_of(resources_of(project, sources, Stages(sources.engine), Workers()))
        wording = Wording(project.config.language)
        pairs = candidate_pairs(witnesses, wording)
        return witnesses.lexicon, pairs, pair_features(witnesses, wording, *pairs)


def examples_of(lexicon, pairs, features, grades):
    by_keys = {
        frozenset(map(lexicon.normaliser.key, pair)): grade for pair, grade in grades.items()
    }
    keys = np.array(lexicon.keys, object)[[*pairs]].T
    labels = np.array([by_keys.get(frozenset(pair), np.nan) for pair in keys])
    return rows_of(features, ~np.isnan(labels)), labels[~np.isnan(labels)]


def fitted(examples):
    features, labels = joined([each[0] for each in examples]), np.hstack([e[1] for e in examples])
    draws = np.random.default_rng(0).random((len(LACKS), len(labels)))
    tables, repeated = [features], [labels]
    for (parts, share), draw in zip(LACKS.items(), draws, strict=True):
        tables.append(blanked(rows_of(features, draw < share), parts))
        repeated.append(labels[draw < share])
    table, labels = joined(tables), np.hstack(repeated)
    return fit_trees(table, labels, rounds=600, directions=DIRECTIONS, num_leaves=40)


def main(folder):
    grades = read_labels("synonyms.tsv")
    examples = {
        name: examples_of(*candidates_of(folder / name), grades[name.rstrip("+")])
        for name in (*grades, *WITH_ALL_DICTIONARIES)
    }
    ship("synonyms", fitted(examples.values()))
    for fold in range(FOLDS):
        left_out = [*grades][fold::FOLDS]
        trees = fitted([examples[each] for each in examples if each.rstrip("+") not in left_out])
        for field in left_out:
            features, labels = examples[field]
            report(field, labels, trees.probabilities(features), PUBLISHED)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
