"""Fits a learned fusion's weights to pairs that are known to be related or not, or are rated."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from thesaurus.evidence import Evidence
from thesaurus.measures.fusions.learned import Learned, peak, size_odds
from thesaurus.model.lexicon import Terms
from thesaurus_etl.arrays import Floats, Ints

MEMBER_STIFFNESS = 10  # times the clues': members also order the pairs too distant to be examples


class Examples(NamedTuple):
    features: dict[str, Floats]
    labels: Floats  # from 0 for an unrelated pair to 1 for a related one, unless `is_rated`
    size: int  # of the vocabulary that they come from
    weight: float = 1  # of each
    is_rated: bool = False  # then the labels are on any scale, and the log odds should follow them


def examples(
    evidence: Evidence, recipe: Learned, terms: Terms, left: Ints, right: Ints, labels: Floats
) -> Examples:
    features = recipe.features(evidence, lambda m: evidence.measure(m, terms).score(left, right))
    is_known = ~np.isnan(recipe.log_odds(features, evidence.lexicon.size))
    known = {name: values[is_known] for name, values in features.items()}
    return Examples(known, labels[is_known], evidence.lexicon.size)


def fit(start: Learned, sets: Sequence[Examples], stiffness: float) -> Learned:
    """Logistic regression, drawn towards `start`. The stiffer, the more examples a change takes."""
    tables = [
        (each, _columns(each, start.members), np.nan_to_num(_additions(each, start)))
        for each in sets
        if len(each.labels)
    ]
    # The parameters: intercept, slope, the logarithms of the members' weights, clues, peaks.
    split = 2 + len(start.members)
    first = np.r_[start.intercept, start.slope, np.log([*start.members.values()])]
    first = np.r_[first, [*start.clues.values(), *start.peaks.values()]]
    pulls = stiffness * np.r_[0.01, 1, [MEMBER_STIFFNESS] * (split - 2), [1] * (len(first) - split)]

    def loss(at: Floats) -> tuple[float, Floats]:
        total, gradient = pulls @ (at - first) ** 2 / 2, pulls * (at - first)
        for each, graded, clues in tables:
            shares = ~np.isnan(graded) * np.exp(at[2:split])
            shares /= shares.sum(axis=1, keepdims=True)
            mean = np.nansum(shares * graded, axis=1)
            odds = at[0] + at[1] * mean + clues @ at[split:] + size_odds(each.size)
            misfit, errors = (_by_correlation if each.is_rated else _by_chance)(odds, each.labels)
            by_member = at[1] * errors @ np.nan_to_num(shares * (graded - mean[:, None]))
            total += each.weight * misfit
            gradient += each.weight * np.r_[errors.sum(), errors @ mean, by_member, errors @ clues]
        return total, gradient

    best = minimize(loss, first, jac=True, method="L-BFGS-B").x
    best[2:split] = np.exp(best[2:split])
    intercept, slope, *rest = (round(float(value), 3) for value in best)
    weights = iter(rest)
    members = {name: max(next(weights), 0.001) for name in start.members}
    clues, peaks = ({name: next(weights) for name in part} for part in (start.clues, start.peaks))
    return msgspec.structs.replace(
        start, intercept=intercept, slope=slope, members=members, clues=clues, peaks=peaks
    )


def _additions(examples: Examples, recipe: Learned) -> Floats:
    return np.hstack([_columns(examples, recipe.clues), peak(_columns(examples, recipe.peaks))])


def _columns(examples: Examples, names: Iterable[str]) -> Floats:
    unknown = np.full(len(examples.labels), np.nan)
    columns = [examples.features.get(name, unknown) for name in names]
    return np.array(columns, float).reshape(len(columns), len(unknown)).T


def _by_chance(odds: Floats, labels: Floats) -> tuple[float, Floats]:
    """The negative log-likelihood, and its derivative by each example's log odds."""
    return float((np.logaddexp(0, odds) - labels * odds).sum()), expit(odds) - labels


def _by_correlation(odds: Floats, ratings: Floats) -> tuple[float, Floats]:
    """The same, if ratings are a straight line in the log odds plus normal noise."""
    odds, ratings = odds - odds.mean(), ratings - ratings.mean()
    slope = odds @ ratings / max(odds @ odds, 1e-9)
    residuals = slope * odds - ratings
    variance = max(residuals @ residuals / len(odds), 1e-9)
    return float(len(odds) / 2 * np.log(variance)), slope * residuals / variance


def as_toml(name: str, recipe: Learned) -> str:
    """A table for thesaurus.toml."""
    table = f"measures.{json.dumps(name, ensure_ascii=False)}"
    lines = [f"[{table}]", 'family = "learned"', f"search = {json.dumps(recipe.search)}"]
    lines += [f"intercept = {recipe.intercept}", f"slope = {recipe.slope}"]
    for part in ("members", "clues", "peaks"):
        weights = getattr(recipe, part)
        lines += ["", f"[{table}.{part}]"] if weights else []
        lines += [f"{json.dumps(each, ensure_ascii=False)} = {weights[each]}" for each in weights]
    return "\n".join(lines) + "\n"
