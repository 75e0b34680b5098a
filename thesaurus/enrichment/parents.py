"""The kept concepts that each term is likeliest to belong under.

The vocabulary teaches this itself: each concept is taken out of it, and placed again as if new.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from thesaurus.enrichment.missing_parents import missing_parents
from thesaurus.enrichment.parent_features import Placer
from thesaurus.enrichment.scheme import FEWEST_LINKS, Scheme, cells, kept_scheme
from thesaurus.enrichment.term_features import Descriptions, describe, description_inputs
from thesaurus.evidence import Evidence
from thesaurus.learning.logistic import Correction, Signs
from thesaurus.measures.fusions.learned import USUAL_SIZE, shipped
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers, slices
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Flags, Floats, Ints

R = TypeVar("R")

OFFERED = 5
FOLDS, MOST_EXAMPLES = 10, 4_000  # concepts
BLOCK_CELLS = 1_000_000
STEP_WORTH, TOP_WORTH = 0.8, 0.5  # of a parent: a concept one step above it; a top concept
SHIPPED = shipped("parents.toml")["parents"]


class Lesson(NamedTuple):
    """Pairs of a concept and one on its shortlist."""

    signs: Signs
    is_parent: Flags


def likely_parents(evidence: Evidence) -> Pairs:
    """For new terms and for preferred labels: other preferred labels, the likeliest first."""
    size = evidence.lexicon.size

    def compute() -> Result:
        found = place(describe(evidence), kept_scheme(evidence), evidence.workers.local)
        return matrix_result(found.matrix(size))

    stage = evidence.stages.run("parents", "", description_inputs(evidence), compute)
    return Pairs.of(evidence.stages.sparse(stage, np.arange(size)))


def place(terms: Descriptions, scheme: Scheme, workers: Workers) -> Pairs:
    model = None
    if scheme.parents.nnz >= FEWEST_LINKS and (taught := lesson(terms, scheme, workers)):
        model = Correction.fit(*taught, SHIPPED.log_odds(dict(taught.signs), USUAL_SIZE))

    def chances(placer: Placer, rows: Ints) -> tuple[Ints, Floats]:
        shortlists, signs = placer.signs(rows)
        odds = SHIPPED.log_odds(dict(signs), USUAL_SIZE) + (model.odds(signs) if model else 0)
        return shortlists, expit(odds).reshape(shortlists.shape)

    def of_new(placer: Placer, rows: Ints) -> Pairs:
        shortlists, own = chances(placer, rows)
        return _best(rows, shortlists, _hedged(scheme, shortlists, own), OFFERED)

    def of_kept(placer: Placer, concepts: Ints) -> Pairs:
        return _best(concepts, *chances(placer, scheme.preferred[concepts]), 3 * OFFERED)

    held_out = _held_out(of_kept, terms, scheme, np.arange(len(scheme)), workers)
    kept = missing_parents(scheme, Pairs.join(Pairs.none(), *held_out))
    left, concepts, scores = Pairs.join(
        kept.replace(left=scheme.preferred[kept.left]),
        *_blocks(of_new, terms, scheme, np.flatnonzero(~scheme.is_kept), workers),
    )
    found = Pairs(left, scheme.preferred[concepts].astype(np.int32), scores.astype(np.float32))
    return found.where(found.left != found.right).distinct().best(OFFERED)


def lesson(terms: Descriptions, scheme: Scheme, workers: Workers) -> Lesson | None:
    def of_kept(placer: Placer, concepts: Ints) -> Lesson:
        shortlists, signs = placer.signs(scheme.preferred[concepts])
        parents = scheme.nearest_above(placer.is_gone)
        return Lesson(signs, cells(parents, concepts[:, None], shortlists).ravel() > 0)

    placed = np.flatnonzero(np.diff(scheme.parents.indptr))
    sample = np.sort(np.random.default_rng(0).permutation(placed)[:MOST_EXAMPLES])
    if not (parts := [*_held_out(of_kept, terms, scheme, sample, workers)]):
        return None
    signs = {name: np.concatenate([each.signs[name] for each in parts]) for name in parts[0].signs}
    return Lesson(signs, np.concatenate([each.is_parent for each in parts]))


def _held_out(
    function: Callable[[Placer, Ints], R],
    terms: Descriptions,
    scheme: Scheme,
    concepts: Ints,
    workers: Workers,
) -> Iterator[R]:
    """Applies a function to these concepts, each with a placer that knows nothing of it."""
    folds = np.random.default_rng(0).permutation(len(scheme)) % FOLDS
    for fold in np.unique(folds[concepts]) if len(scheme) > 1 else ():
        own = concepts[folds[concepts] == fold]
        yield from _blocks(function, terms, scheme.without(folds == fold), own, workers)


def _blocks(
    function: Callable[[Placer, Ints], R],
    terms: Descriptions,
    scheme: Scheme,
    rows: Ints,
    workers: Workers,
) -> Iterator[R]:
    with threadpool_limits(1):
        placer = Placer(terms, scheme)
    parts = slices(len(rows), np.clip(BLOCK_CELLS // len(scheme), 32, 500))
    return workers.map(partial(function, placer), (rows[part] for part in parts))


def _hedged(scheme: Scheme, shortlists: Ints, chances: Floats) -> Floats:
    """The likeliest parent; then, in turn, whichever concept best makes up for its being wrong.

    A concept is worth something if it is above the true parent, so one that lies over several
    likely parents may come before them. Each after the first is scored by the worth that it adds.
    """
    rows, count = np.arange(len(chances)), chances.shape[1]
    steps = cells(scheme.ancestors, shortlists[:, :, None], shortlists[:, None, :])
    is_top = np.diff(scheme.parents.indptr)[shortlists][:, None, :] == 0
    # By term, true parent and concept offered.
    worth = np.where((steps > 0) & ~is_top, STEP_WORTH**steps, 0)
    worth = np.where(np.eye(count, dtype=bool), np.where(is_top, TOP_WORTH, 1), worth)
    scores, last = np.zeros_like(chances), np.ones(len(chances))
    gains, attained = chances, np.zeros_like(chances)
    for _ in range(min(OFFERED, count)):
        best = np.where(scores > 0, -1, gains).argmax(axis=1)
        scores[rows, best] = last = np.minimum(gains[rows, best], 0.99 * last)
        attained = np.maximum(attained, worth[rows, :, best])
        gains = np.einsum("tp,tpo->to", chances, (worth - attained[:, :, None]).clip(0))
    return scores


def _best(rows: Ints, shortlists: Ints, scores: Floats, count: int) -> Pairs:
    found = Pairs(np.repeat(rows, shortlists.shape[1]), shortlists.ravel(), scores.ravel())
    return found.where(found.scores > 0).best(count)
