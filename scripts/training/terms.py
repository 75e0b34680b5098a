"""Fits the ranker of terms, and prints how it does on each field when that is left out.

    python scripts/training/terms.py FOLDER

FOLDER is the one that fields.py wrote. The examples are in labels/terms.tsv.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from boosting import SHIPPED, blanked, fit_trees, joined, report, ship
from projects import corpus_of, embedder_of, loaded, read_labels

from thesaurus.learning.correction import rows_of
from thesaurus.store.sources import DICTIONARIES
from thesaurus.terms.choice import FEWEST_CANDIDATES
from thesaurus.terms.extraction import Candidates, learn_parts_of_speech
from thesaurus.terms.features import term_features
from thesaurus.terms.termhood import CORE_TERMS, LIKELY, MEANING, Ranking, meaning_features

SIZES = {None: 5, 400_000: 5, 60_000: 1}  # tokens, and the `min_frequency` to go with them
FOLDS, L2_STRENGTH = 4, 5
BY_DICTIONARY = ("headword", "senses", "tagged uses")


class Sample(NamedTuple):
    """A corpus, or an excerpt of it, with those of its candidates that have labels."""

    field: str
    ranking: Ranking  # as yet without probabilities
    rows: np.ndarray
    labels: np.ndarray
    vectors: np.ndarray | None  # of those rows, for an English field

    @property
    def features(self):
        return rows_of(self.ranking.features, self.rows)


def samples_of(folder, grades):
    with loaded(folder) as (project, sources):
        for tokens, min_frequency in SIZES.items():
            corpus = corpus_of(project, sources, tokens)
            guesser = learn_parts_of_speech(corpus)
            found = Candidates(corpus, guesser, FEWEST_CANDIDATES, min_frequency)
            features = term_features(found, sources.of(*DICTIONARIES))
            by_key = {corpus.index.normaliser.key(term): grade for (term,), grade in grades.items()}
            is_used = ~found.is_boilerplate & (found.usage.uses >= min(min_frequency, 2))
            rows = np.flatnonzero(is_used & [key in by_key for key in found.keys])
            labels = np.array([by_key[found.keys[row]] for row in rows])
            ranking = Ranking(
                found, features, None, is_used & (found.usage.uses >= min_frequency), 0
            )
            embedder = embedder_of(project, sources)
            vectors = embedder and embedder.embed([found.labels[row] for row in rows])
            yield Sample(folder.name, ranking, rows, labels, vectors)


def core_vectors(folder, samples, by_usage):
    with loaded(folder) as (project, sources):
        embedder = embedder_of(project, sources)
        for ranking in (each.ranking for each in samples):
            ranking = ranking._replace(probabilities=by_usage.probabilities(ranking.features))
            labels = [term.label for term in ranking.terms(ranking.chosen(CORE_TERMS))]
            yield embedder and embedder.embed(labels)


def wording_of(samples):
    """Regress the labels on the embeddings."""
    known = [each for each in samples if each.vectors is not None]
    vectors, labels = np.vstack([s.vectors for s in known]), np.hstack([s.labels for s in known])
    vectors -= vectors.mean(axis=0)
    squares = vectors.T @ vectors + L2_STRENGTH * np.eye(vectors.shape[1])
    return np.linalg.solve(squares, vectors.T @ (labels - labels.mean())).astype(np.float32)


def with_meaning(sample, core, samples):
    """A field's own labels must not show through its features."""
    if core is None:
        return sample.features | dict.fromkeys(MEANING, np.full(len(sample.rows), np.nan))
    wording = wording_of([each for each in samples if each.field != sample.field])
    return sample.features | meaning_features(sample.vectors, core, wording)


def fitted(tables, samples):
    """Each example comes twice: as it is, and for a project that has no model or dictionary."""
    features, labels = joined(tables), np.hstack([each.labels for each in samples])
    bare = blanked(blanked(features, MEANING), BY_DICTIONARY, np.arange(len(labels)) % 2 == 0)
    return fit_trees(joined([features, bare]), np.tile(labels, 2), rounds=600, num_leaves=40)


def main(folder):
    grades = read_labels("terms.tsv")
    by_field = {field: [*samples_of(folder / field, grades[field])] for field in grades}
    samples = [each for own in by_field.values() for each in own]
    by_usage = fit_trees(
        joined([s.features for s in samples]), np.hstack([s.labels for s in samples])
    )
    cores = [
        c for field, own in by_field.items() for c in core_vectors(folder / field, own, by_usage)
    ]
    tables = [with_meaning(*each, samples) for each in zip(samples, cores, strict=True)]
    ship("terms", fitted(tables, samples))
    np.save(SHIPPED / "wording.npy", wording_of(samples))
    for fold in range(FOLDS):
        left_out = [*grades][fold::FOLDS]
        rest = [at for at, each in enumerate(samples) if each.field not in left_out]
        trees = fitted([tables[at] for at in rest], [samples[at] for at in rest])
        for field in left_out:
            whole = [each.field for each in samples].index(field)
            report(field, samples[whole].labels, trees.probabilities(tables[whole]), LIKELY)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
