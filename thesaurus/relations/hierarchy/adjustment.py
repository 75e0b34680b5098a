"""Adjusts the model of parents to a project's editors, by log odds for each kind of evidence."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit, logit

from thesaurus.learning.correction import L2_STRENGTH
from thesaurus.learning.logistic import Objective, minimise
from thesaurus.relations.hierarchy.prediction import REASONS, Hypernyms
from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.errors import UserError, suggestion


def added_odds(table: Mapping[str, float]) -> Floats:
    """Read the table `[parents]`, in the order of REASONS."""
    for name in table:
        if name not in REASONS:
            raise UserError(f"[parents]: unknown key '{name}'. {suggestion(name, REASONS)}")
    return np.array([table.get(name, 0) for name in REASONS])


def adjusted(hypernyms: Hypernyms, odds: Floats) -> Hypernyms:
    pairs = hypernyms.pairs
    probabilities = expit(logit(pairs.scores) + odds[hypernyms.reasons]).astype(np.float32)
    return hypernyms._replace(pairs=pairs.replace(scores=probabilities))


def fit_odds(probabilities: Floats, reasons: Ints, is_parent: Flags) -> dict[str, float]:
    """Fit the table `[parents]` to pairs that editors have judged.

    A part is common to all kinds of evidence. Every part is held near 0, since editors mostly
    judge what is wrong, and a few rejections must not empty the hierarchy.
    """
    by_reason = np.c_[np.ones(len(REASONS)), np.eye(len(REASONS))]
    priors, design = logit(probabilities), by_reason[reasons]
    objective = Objective(lambda at: priors + design @ at, lambda _: design, is_parent)
    start = np.zeros(design.shape[1])
    odds = by_reason @ minimise([objective], start, start + L2_STRENGTH)
    return dict(zip(REASONS, odds.round(2).tolist(), strict=True))
