"""Fits the trees that choose a subject's name, and prints how they do on each field left out.

    python scripts/training/headings.py FOLDER

FOLDER is the one that fields.py wrote, with its projects built. labels/headings.tsv grades each
candidate as a heading for the subject that it was found in.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from boosting import SHIPPED, blanked, fit_trees, joined, ship
from projects import read_labels

from thesaurus.build.published import read_published
from thesaurus.build.subjects import NEIGHBOURS
from thesaurus.config import Project
from thesaurus.learning.correction import rows_of
from thesaurus.relations.candidates import scored_candidates
from thesaurus.relations.subjects import headings
from thesaurus.relations.subjects.groups import clustered, usual_count
from thesaurus.relations.subjects.plurals import find_plurals
from thesaurus.relations.subjects.space import subject_space, vectors_of
from thesaurus.store.database import connect

L2_STRENGTH = 8
RISING = ("fit", "uses", "members with it", "noun", "embedded fit", "embedded spread", "wording")
DIRECTIONS = {name + end: 1 for name in RISING for end in ("", " gap")} | {"code": -1, "name": -1}


class Field(NamedTuple):
    found: headings.Clustered
    embedded: np.ndarray | None
    rows: np.ndarray  # of the candidates
    features: dict  # those that need no embedding
    labels: np.ndarray  # NaN for a candidate that has none


def field_of(lexicon, nearest, topics, embedded, plurals, grades):
    parts = [topics] if embedded is None else [topics, embedded]
    vectors = subject_space(parts, nearest, lexicon.vocabulary.keys)
    found = clustered(lexicon, vectors, usual_count(lexicon.size), [])
    rows = found.candidates()
    features = headings.heading_features(found, rows, headings.stems_of(lexicon), plurals)
    labels = np.array([grades.get((lexicon.labels[row],), np.nan) for row in rows])
    return Field(found, embedded, rows, features, labels)


def read_field(folder, grades):
    project = Project.read(folder / "thesaurus.toml")
    with connect(project) as engine:
        published, k = read_published(engine, project), NEIGHBOURS
        corpus, lexicon = published.resources.corpus, published.resources.lexicon
        measures = map(published.resources.optional_measure, ("LSA-Tasa", "Emb-Term"))
        vectors = [each and vectors_of(each, lexicon.vocabulary) for each in measures]
        nearest = scored_candidates(published.measure(), k).best(k)
        return field_of(lexicon, nearest, *vectors, find_plurals(corpus, lexicon).details, grades)


def wording_of(fields):
    """Regress the labels on the embeddings."""
    known = [(each, ~np.isnan(each.labels)) for each in fields if each.embedded is not None]
    vectors = np.vstack([each.embedded[each.rows[chosen]] for each, chosen in known])
    labels = np.hstack([each.labels[chosen] for each, chosen in known])
    squares = vectors.T @ vectors + L2_STRENGTH * np.eye(vectors.shape[1])
    return np.linalg.solve(squares, vectors.T @ (labels - labels.mean())).astype(np.float32)


def table_of(field, fields):
    """A field's own labels must not show through its features."""
    wording = wording_of([each for each in fields if each is not field])
    more = headings.embedding_features(field.found, field.rows, field.embedded, wording)
    return field.features | more


def fitted(fields):
    """Each example comes twice: as it is, and for a project that has no model."""
    labels = np.hstack([each.labels for each in fields])
    features = rows_of(joined([table_of(each, fields) for each in fields]), ~np.isnan(labels))
    features = joined([features, blanked(features, [*headings.BY_EMBEDDING, "plural"])])
    labels = np.tile(labels[~np.isnan(labels)], 2)
    return fit_trees(features, labels, directions=DIRECTIONS, rounds=200, num_leaves=12)


def grades_of_best(field, scores):
    numbers = field.found.numbers[field.rows]
    best = [np.where(numbers == each, scores, -np.inf).argmax() for each in np.unique(numbers)]
    return field.labels[best]


def train(fields):
    ship("headings", fitted([*fields.values()]))
    np.save(SHIPPED / "heading_wording.npy", wording_of(fields.values()))
    for name, field in fields.items():
        trees = fitted([each for each in fields.values() if each is not field])
        chosen = grades_of_best(field, trees.probabilities(table_of(field, fields.values())))
        commonest = grades_of_best(field, field.features["uses"])
        print(
            f"{name:12} good or usable headings: {np.mean(chosen == 1):.2f} and"
            f" {np.mean(chosen > 0):.2f}; by frequency, {np.mean(commonest == 1):.2f} and"
            f" {np.mean(commonest > 0):.2f}"
        )


if __name__ == "__main__":
    labelled = read_labels("headings.tsv").items()
    train({name: read_field(Path(sys.argv[1], name), grades) for name, grades in labelled})
