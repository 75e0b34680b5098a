"""Fits the trees that choose definitions, and prints how they do on each field left out.

    python scripts/training/definitions.py FOLDER

FOLDER is the one that fields.py wrote. A definition's grade is 2 if it is right for its
corpus, 1 if partly so, and 0 if not. One whose term or text is no longer found is ignored.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from boosting import blanked, fit_trees, joined, ship
from projects import loaded, read_labels

from thesaurus.build.pipeline import resources_of
from thesaurus.learning.correction import rows_of
from thesaurus.measures.dictionary.senses import count_gloss_words
from thesaurus.relations.definitions.choice import LEAST_PROBABILITY, explains, least_probabilities
from thesaurus.relations.definitions.contexts import Contexts
from thesaurus.relations.definitions.glosses import candidate_senses
from thesaurus.relations.definitions.precedents import Precedents, sense_code, text_hash
from thesaurus.relations.definitions.quotations import candidate_quotations
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Stages

WITH_ALL_DICTIONARIES = ("agriculture", "biology", "general", "physics", "postgresql")
MOVES = (-0.1, -0.05, 0, 0.05)
RAISING = """prior prior_share weight weight_share fit subject_fit subject_lead field_cosine
    window_cosine topic_cosine window_label_cosine topic_label_cosine window_lead topic_lead
    other_dictionary_cosine is_spelt_alike mean_window highest_window lowest_window mean_topic
    highest_topic lowest_topic alphabetical is_in_glossary is_in_glossary_section
    name_is_quoted is_means is_indefinite document_share precedent call_share"""
LOWERING = """senses opening_opinions opinions opening_roles remarks pronouns hedges is_clause
    has_digits non_words capitals differentia_place category_place meaning_has_signature rivals
    rivals_a_use uses_before opens_clause signatures"""
DIRECTIONS = dict.fromkeys(RAISING.split(), 1) | dict.fromkeys(LOWERING.split(), -1)
SETTINGS = {
    "glosses": {"rounds": 400, "num_leaves": 10},
    "quotations": {"rounds": 600, "num_leaves": 8, "min_data_in_leaf": 12, "extra_trees": True},
}
# Copies of the examples without these features teach the trees to do without a model or a corpus.
OF_MODEL = ("cosine", "window_lead", "topic_lead", "precedent")
OF_CORPUS = ("window", "topic", "fit", "weight", "subject", "keyness", "term_frequency")
BLANKED = {"glosses": (OF_MODEL, OF_CORPUS, OF_MODEL + OF_CORPUS), "quotations": ()}
COPY_WEIGHT = 0.3


class Examples(NamedTuple):
    terms: np.ndarray
    labels: np.ndarray
    features: dict
    codes: list  # of each term with its text
    centre: np.ndarray | None = None  # of the field, for senses


def senses_of(contexts, terms):
    for owners, glosses, features in candidate_senses(contexts, terms):
        yield owners, [each.definition if explains(each) else "" for each in glosses], features


def quotations_of(resources, terms):
    for _, found, features in candidate_quotations(resources.corpus, resources.senses, terms):
        yield [each.term for each in found], [each.text for each in found], features


def labelled(lexicon, labels, candidates):
    """Find the candidates of the labelled terms that the lexicon has, and keep those labelled."""
    by_row = {(lexicon.find(term), text): label for (term, text), label in labels.items()}
    terms = lexicon.at(np.unique([row for row, _ in by_row if row >= 0]))
    owners, texts, tables = zip(*candidates(terms), strict=True)
    rows = terms.rows[np.concatenate(owners)]
    hashes = np.array([text_hash(text) for each in texts for text in each])
    keys = zip(rows.tolist(), hashes, strict=True)
    found = np.array([by_row.pop(key, np.nan) for key in keys])  # a repeated text counts once
    known = np.flatnonzero(~np.isnan(found))
    codes = [sense_code(lexicon.labels[rows[each]], hashes[each]) for each in known]
    return Examples(rows[known], found[known], rows_of(joined(tables), known), codes)


def sense_models(resources):
    """Yield the field's own, and then one with WordNet alone, as most projects have."""
    model, wordnet = resources.senses, resources.dictionaries.wordnet
    yield "", model
    if len(wordnet.sources) < len(model.dictionaries.sources):
        counts = resources.stages.define("words", "glosses", count_gloss_words, wordnet)
        yield " (WordNet)", replace(model, dictionaries=wordnet, gloss_counts=counts)


def collect(folder):
    """Map each kind of definition to its examples, by field and variant."""
    glosses, quotations = (read_labels(f"definitions_{kind}.tsv") for kind in SETTINGS)
    found = {"glosses": {}, "quotations": {}}
    for field, labels in quotations.items():
        name = f"{field}+" if field in WITH_ALL_DICTIONARIES else field
        with loaded(folder / name) as (project, sources):
            resources = resources_of(project, sources, Stages(sources.engine), Workers())
            lexicon, candidates = resources.lexicon, partial(quotations_of, resources)
            found["quotations"][field, ""] = labelled(lexicon, labels, candidates)
            for variant, model in sense_models(resources) if field in glosses else ():
                contexts = Contexts(model, resources.default_embedder)
                examples = labelled(lexicon, glosses[field], partial(senses_of, contexts))
                found["glosses"][field, variant] = examples._replace(centre=contexts.centre)
    return found


def precedents_of(sets, without=None):
    """Gather the grades of the senses in the fields of these sets, but for one."""
    centres = {field: each.centre for (field, _), each in sets.items() if field != without}
    labels = read_labels("definitions_glosses.tsv")
    rows = [
        (place, sense_code(*sense), grade)
        for place, field in enumerate(centres)
        for sense, grade in labels[field].items()
    ]
    columns = map(np.array, zip(*rows, strict=True), ("i1", "i8", "f4"))
    return Precedents(np.array([*centres.values()]), *columns)


def features_of(examples, field, sets):
    """A field's own grades are no precedent for it."""
    if examples.centre is None:
        return examples.features
    scores = precedents_of(sets, field).scores(examples.centre, examples.codes)
    return examples.features | {"precedent": scores}


def fit(kind, sets):
    features = joined([features_of(each, field, sets) for (field, _), each in sets.items()])
    labels = np.hstack([each.labels for each in sets.values()])
    copies = [blanked(features, parts) for parts in BLANKED[kind]]
    weights = np.repeat([1] + [COPY_WEIGHT] * len(copies), len(labels))
    table, labels = joined([features, *copies]), np.tile(labels, 1 + len(copies))
    return fit_trees(
        table, labels, weights, directions=DIRECTIONS, feature_fraction=0.3, **SETTINGS[kind]
    )


def left_out(kind, sets):
    """Yield each set's name, and the margin and label of each of its terms' best."""
    for field in dict.fromkeys(field for field, _ in sets):
        trees = fit(kind, {name: each for name, each in sets.items() if name[0] != field})
        for name, each in sets.items():
            if name[0] == field:
                features = features_of(each, field, sets)
                least = LEAST_PROBABILITY if kind == "glosses" else least_probabilities(features)
                margins = trees.probabilities(features) - least
                order = np.lexsort((-margins, each.terms))
                best = order[np.diff(each.terms[order], prepend=-1) > 0]
                yield "".join(name), np.array([margins[best], each.labels[best]])


def report(kind, sets):
    print(f"{kind}: precision and share of the labelled terms, with thresholds moved by", *MOVES)
    results = dict(left_out(kind, sets))
    results["all"] = np.hstack([*results.values()])
    for name, (margins, labels) in results.items():
        taken = [labels[margins >= move] for move in MOVES]
        cells = (
            f"{each.sum() / max(len(each), 1):.2f} {len(each) / len(labels):.2f}" for each in taken
        )
        print(f"{name:22} {len(labels):5}", *cells, sep="   ")


def main(folder):
    found = collect(folder)
    ship("precedents", precedents_of(found["glosses"]))
    for kind, sets in found.items():
        report(kind, sets)
        ship(kind, fit(kind, sets))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
