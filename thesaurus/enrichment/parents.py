"""The base vocabulary's concepts that each term is likeliest to belong under.

The vocabulary's links correct the model of parents: each concept is taken out, and placed again.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np
from scipy.special import expit

from thesaurus.enrichment.missing_parents import missing_parents
from thesaurus.enrichment.parent_features import Placer, prior_odds
from thesaurus.enrichment.scheme import Scheme
from thesaurus.enrichment.term_features import TermFeatures, term_features
from thesaurus.learning.correction import Correction
from thesaurus.learning.fitting import TrainingSet
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.matrices import cells
from thesaurus.model.pairs import Pairs
from thesaurus.relations.hierarchy.prediction import Hypernyms
from thesaurus.runtime.workers import Workers, one_thread, slices
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Floats, Ints

R = TypeVar("R")

OFFERED = 5
FOLDS, MOST_EXAMPLES = 10, 4_000  # concepts
BLOCK_CELLS = 1_000_000
STEP_WORTH, TOP_WORTH = 0.8, 0.5  # of a parent: a concept one step above it; a top concept


def likely_parents(
    scheme: Scheme, lexicon: Lexicon, space: Planned | None, hypernyms: Hypernyms, workers: Workers
) -> Result:
    """For each new term and preferred label, rank the preferred labels that it may go under."""
    found = place(term_features(lexicon, space, hypernyms), scheme, workers.local)
    return matrix_result(found.matrix(lexicon.size))


def place(terms: TermFeatures, scheme: Scheme, workers: Workers) -> Pairs:
    model = None
    if training := training_set(terms, scheme, workers):
        model = Correction.fit(training.features, training.labels, prior_odds(training.features))

    def probabilities(placer: Placer, rows: Ints) -> tuple[Ints, Floats]:
        shortlists, features = placer.features(rows)
        odds = prior_odds(features) + (model.odds(features) if model else 0)
        return shortlists, expit(odds).reshape(shortlists.shape)

    def of_new(placer: Placer, rows: Ints) -> Pairs:
        shortlists, own = probabilities(placer, rows)
        return _best(rows, shortlists, _hedged(scheme, shortlists, own), OFFERED)

    def of_concepts(placer: Placer, concepts: Ints) -> Pairs:
        return _best(concepts, *probabilities(placer, scheme.preferred[concepts]), 3 * OFFERED)

    held_out = _held_out(of_concepts, terms, scheme, np.arange(len(scheme)), workers)
    missing = missing_parents(scheme, Pairs.join(Pairs.none(), *held_out))
    left, concepts, scores = Pairs.join(
        missing.replace(left=scheme.preferred[missing.left]),
        *_blocks(of_new, terms, scheme, np.flatnonzero(~scheme.is_label), workers),
    )
    found = Pairs(left, scheme.preferred[concepts].astype(np.int32), scores.astype(np.float32))
    return found.where(found.left != found.right).distinct().best(OFFERED)


def training_set(terms: TermFeatures, scheme: Scheme, workers: Workers) -> TrainingSet | None:
    """Pair a sample of concepts with their shortlists, each pair labelled 1 if it is a link."""

    def of_concepts(placer: Placer, concepts: Ints) -> TrainingSet:
        shortlists, features = placer.features(scheme.preferred[concepts])
        parents = scheme.nearest_above(placer.is_gone)
        return TrainingSet(features, cells(parents, concepts[:, None], shortlists).ravel())

    placed = np.flatnonzero(np.diff(scheme.parents.indptr))
    sample = np.sort(np.random.default_rng(0).permutation(placed)[:MOST_EXAMPLES])
    if not (parts := [*_held_out(of_concepts, terms, scheme, sample, workers)]):
        return None
    features = {
        name: np.concatenate([each.features[name] for each in parts]) for name in parts[0].features
    }
    return TrainingSet(features, np.concatenate([each.labels for each in parts]))


def _held_out(
    function: Callable[[Placer, Ints], R],
    terms: TermFeatures,
    scheme: Scheme,
    concepts: Ints,
    workers: Workers,
) -> Iterator[R]:
    """Apply a function to these concepts, each with a placer that knows nothing of it."""
    folds = np.random.default_rng(0).permutation(len(scheme)) % FOLDS
    for fold in np.unique(folds[concepts]) if len(scheme) > 1 else ():
        own = concepts[folds[concepts] == fold]
        yield from _blocks(function, terms, scheme.without(folds == fold), own, workers)


def _blocks(
    function: Callable[[Placer, Ints], R],
    terms: TermFeatures,
    scheme: Scheme,
    rows: Ints,
    workers: Workers,
) -> Iterator[R]:
    with one_thread():
        placer = Placer(terms, scheme)
    parts = slices(len(rows), np.clip(BLOCK_CELLS // len(scheme), 32, 500))
    return workers.map(partial(function, placer), (rows[part] for part in parts))


def _hedged(scheme: Scheme, shortlists: Ints, probabilities: Floats) -> Floats:
    """Offer the likeliest parent, then whichever concept best makes up for its being wrong.

    A concept is worth something if it is above the true parent, so one that lies over several
    likely parents may come before them. Each after the first is scored by the worth that it adds.
    """
    rows, count = np.arange(len(probabilities)), probabilities.shape[1]
    steps = cells(scheme.ancestors, shortlists[:, :, None], shortlists[:, None, :])
    is_top = np.diff(scheme.parents.indptr)[shortlists][:, None, :] == 0
    # By term, true parent and concept offered.
    worth = np.where((steps > 0) & ~is_top, STEP_WORTH**steps, 0)
    worth = np.where(np.eye(count, dtype=bool), np.where(is_top, TOP_WORTH, 1), worth)
    scores, last = np.zeros_like(probabilities), np.ones(len(probabilities))
    gains, attained = probabilities, np.zeros_like(probabilities)
    for _ in range(min(OFFERED, count)):
        best = np.where(scores > 0, -1, gains).argmax(axis=1)
        scores[rows, best] = last = np.minimum(gains[rows, best], 0.99 * last)
        attained = np.maximum(attained, worth[rows, :, best])
        gains = np.einsum("tp,tpo->to", probabilities, (worth - attained[:, :, None]).clip(0))
    return scores


def _best(rows: Ints, shortlists: Ints, scores: Floats, count: int) -> Pairs:
    found = Pairs(np.repeat(rows, shortlists.shape[1]), shortlists.ravel(), scores.ravel())
    return found.where(found.scores > 0).best(count)
