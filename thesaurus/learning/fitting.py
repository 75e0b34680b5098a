"""Fits `Weights` to pairs that are known to be related or not, or that are rated."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from thesaurus.learning.correction import Features
from thesaurus.learning.logistic import Objective, minimise
from thesaurus.learning.weights import USUAL_SIZE, Weights, hinge, size_odds
from thesaurus_etl.arrays import Floats

L2_STRENGTH = 10  # a handful of examples should nudge the weights, and thousands should move them
MEMBER_FACTOR = 10  # members also order the pairs that are too distant to be examples


class TrainingSet(NamedTuple):
    features: Features
    labels: Floats  # from 0 for an unrelated pair to 1 for a related one, unless `is_rated`
    size: int = USUAL_SIZE  # of the vocabulary that they come from
    weight: float = 1  # of each example
    is_rated: bool = False  # then the labels are on any scale, and the log odds should follow them


def fit(start: Weights, sets: Sequence[TrainingSet], l2_strength: float = L2_STRENGTH) -> Weights:
    # The parameters: intercept, slope, the logarithms of the members' weights, clues, peaks.
    added = [*start.clues.values(), *start.peaks.values()]
    first = np.r_[start.intercept, start.slope, np.log([*start.members.values()]), added]
    strengths = np.r_[0.01, 1, [MEMBER_FACTOR] * len(start.members), [1] * len(added)]
    objectives = [_objective(each, start) for each in sets if len(each.labels)]
    best = minimise(objectives, first, l2_strength * strengths)
    best[2 : 2 + len(start.members)] = np.exp(best[2 : 2 + len(start.members)])
    intercept, slope, *rest = (round(float(value), 3) for value in best)
    weights = iter(rest)
    members = {name: max(next(weights), 0.001) for name in start.members}
    clues, peaks = ({name: next(weights) for name in part} for part in (start.clues, start.peaks))
    return msgspec.structs.replace(
        start, intercept=intercept, slope=slope, members=members, clues=clues, peaks=peaks
    )


def _objective(examples: TrainingSet, start: Weights) -> Objective:
    graded, split = _columns(examples, start.members), 2 + len(start.members)
    added = [_columns(examples, start.clues), hinge(_columns(examples, start.peaks))]
    is_known, graded, linear = ~np.isnan(graded), *map(np.nan_to_num, (graded, np.hstack(added)))

    def averaged(at: Floats) -> tuple[Floats, Floats]:
        shares = is_known * np.exp(at[2:split])
        shares /= shares.sum(axis=1, keepdims=True)
        return shares, (shares * graded).sum(axis=1)

    def log_odds(at: Floats) -> Floats:
        odds: Floats = at[0] + at[1] * averaged(at)[1] + linear @ at[split:]
        return odds + size_odds(examples.size)

    def jacobian(at: Floats) -> Floats:
        shares, mean = averaged(at)
        by_member = at[1] * shares * (graded - mean[:, None])
        return np.column_stack([np.ones(len(mean)), mean, by_member, linear])

    return Objective(log_odds, jacobian, examples.labels, examples.weight, examples.is_rated)


def _columns(examples: TrainingSet, names: Iterable[str]) -> Floats:
    unknown = np.full(len(examples.labels), np.nan)
    columns = [examples.features.get(name, unknown) for name in names]
    return np.array(columns, float).reshape(len(columns), len(unknown)).T
