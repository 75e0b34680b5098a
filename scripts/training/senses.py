"""Fits the models of senses, and prints how they do on each field when that is left out.

    python scripts/training/senses.py FOLDER

FOLDER is the one that fields.py wrote. The examples are model-labelled, and in labels/:

- splits.tsv: 2 if two groups of a word's uses have these glosses and clearly separate meanings,
  1 if the meanings are close or one lives only in a name or phrase, and else 0.
- qualifiers.tsv: 2 if the qualifier is true of the sense and tells it from the others, and else 0.
- readings.tsv: 2 if most uses of the acronym stand for the expansion, 1 if some do, and else 0.

Run this after synonyms.py, whose probabilities are a feature.
"""

import sys
from pathlib import Path

import numpy as np
from boosting import blanked, fit_trees, joined, ship
from projects import loaded, read_labels

from thesaurus.build.pipeline import resources_of, witnesses_of
from thesaurus.learning.correction import columns_of
from thesaurus.learning.trees import shipped_trees
from thesaurus.measures.corpus.lsa import TOPICS
from thesaurus.relations.senses.evidence import Evidence
from thesaurus.relations.senses.expansions import acronyms_of
from thesaurus.relations.senses.features import split_features
from thesaurus.relations.senses.groups import grouped_terms
from thesaurus.relations.senses.qualifiers import qualifier_offers
from thesaurus.relations.senses.topics import Topics
from thesaurus.relations.senses.words import APT, DISTINCT
from thesaurus.relations.synonyms.prediction import PUBLISHED, Classified, classify_synonyms
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stages

GLOSS = 40  # how many characters of a gloss the labels have
FOLDS = 4
LABELS = {name: read_labels(f"{name}.tsv") for name in ("splits", "qualifiers", "readings")}
# More of these can only make two senses likelier, or less likely.
RAISING = "fit, lead over other, lead over all, described, share, documents, embedding lead"
LOWERING = """uses alike, meanings alike, shared words, shared depth, in both, in neither,
    neighbours alike, contexts alike, embedding of glosses alike, embedding of uses alike,
    least wrong case, most wrong case"""
DIRECTIONS = {
    f"{end} {name.strip()}": 1 for name in RAISING.split(",") for end in ("least", "most")
}
DIRECTIONS |= {name.strip(): -1 for name in LOWERING.split(",")}
SMALL = {"rounds": 200, "num_leaves": 5, "min_data_in_leaf": 15}
# Each model's labels, what it is to learn from each grade (None for nothing), and its settings
MODELS = {
    "splits": ("splits", (0, 0.3, 1), SMALL | {"directions": DIRECTIONS}),
    "qualifiers": ("qualifiers", (0, 0, 1), {"rounds": 250, "num_leaves": 12}),
    "readings": ("readings", (0, 1, 1), SMALL),
    "usual_readings": ("readings", (None, 0, 1), SMALL),
}
THRESHOLDS = {"splits": DISTINCT, "qualifiers": APT, "readings": PUBLISHED, "usual_readings": 0.5}


def word_items(resources, topics):
    """Yield the name of a table of labels, an item and its features."""
    corpus, wordnet, labels = (
        resources.corpus,
        resources.dictionaries.wordnet,
        topics.lexicon.labels,
    )
    if not (terms := [*grouped_terms(corpus, wordnet, topics)]):
        return
    evidence = Evidence(corpus.index, wordnet, topics, resources.default_embedder, terms)
    for term in terms:
        label, glosses = (
            labels[term.row],
            {each: each.meaning.gloss[:GLOSS].strip() for each in term.groups},
        )
        for group in term.rivals:
            item = label, glosses[term.groups[0]], glosses[group]
            yield "splits", item, split_features(evidence, term, group)
        for group in (term.groups[0], *term.rivals):
            for row, features in qualifier_offers(evidence, term, group).items():
                yield "qualifiers", (label, glosses[group], labels[row]), features


def acronym_items(resources, topics):
    witnesses, labels = witnesses_of(resources), topics.lexicon.labels
    inputs = witnesses, shipped_trees("synonyms")
    classified = Classified.of(resources.stages.define("synonyms", "", classify_synonyms, *inputs))
    for acronym in acronyms_of(witnesses, topics, classified.clippings(topics.lexicon)):
        for each in acronym.expansions:
            yield "readings", (labels[acronym.row], labels[each.row]), each.features


def examples_of(field, resources):
    """List a field's labelled items, each as its table, field, item, features and grade."""
    topics = Topics(resources.lexicon, TOPICS.vectors(resources))
    items = [*word_items(resources, topics)] if field in LABELS["splits"] else []
    items += acronym_items(resources, topics) if field in LABELS["readings"] else []
    return [
        (table, field, item, features, round(2 * LABELS[table][field][item]))
        for table, item, features in items
        if item in LABELS[table].get(field, ())
    ]


def fitted(examples, targets, settings):
    """Each example is repeated without the encoder, which a project may lack."""
    features = columns_of([features for *_, features, _ in examples])
    labels = np.array([targets[grade] for *_, grade in examples], float)
    table = joined([features, blanked(features, ["embedding"])])
    return fit_trees(table, np.tile(labels, 2), np.full(2 * len(labels), 0.5), **settings)


def left_out(examples, targets, settings):
    """Judge each example by trees that saw neither its field nor its term."""
    terms = sorted({item[0].lower() for _, _, item, *_ in examples})
    folds = {term: place % FOLDS for place, term in enumerate(terms)}
    parts = np.array([(field, folds[item[0].lower()]) for _, field, item, *_ in examples])
    probabilities = np.empty(len(examples))
    for part in np.unique(parts, axis=0):
        own, others = (np.flatnonzero(each.all(axis=1)) for each in (parts == part, parts != part))
        trees = fitted([examples[each] for each in others], targets, settings)
        probabilities[own] = trees.probabilities(columns_of([examples[each][3] for each in own]))
    return probabilities


def report(name, examples, probabilities):
    """Print how the examples above the threshold are graded. A sense takes its best qualifier."""
    best = {}
    for (_, field, item, _, grade), probability in zip(examples, probabilities, strict=True):
        key = field, item[: 2 if name == "qualifiers" else 3]
        best[key] = max(best.get(key, (0, 0)), (probability, grade))
    for field in dict.fromkeys(field for field, _ in best):
        own = np.array([each for key, each in best.items() if key[0] == field])
        grades = np.bincount(own[own[:, 0] >= THRESHOLDS[name], 1].astype(int), minlength=3)
        print(f"{name:15}{field:13} of {len(own)}, takes {grades.sum()}: grades 0, 1, 2 = {grades}")


def train(examples):
    for name, (table, targets, settings) in MODELS.items():
        own = [each for each in examples if each[0] == table and targets[each[4]] is not None]
        ship(name, fitted(own, targets, settings))
        report(name, own, left_out(own, targets, settings))


def main(folder):
    examples = []
    for field in {**LABELS["splits"], **LABELS["readings"]}:
        with loaded(folder / field) as (project, sources):
            resources = resources_of(project, sources, Stages(sources.engine), Workers())
            examples += examples_of(field, resources)
    train(examples)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
