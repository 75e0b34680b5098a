"""The broader links that a base vocabulary's concepts lack.

A concept that has a parent seldom needs another, and hardly ever one of its own siblings. How
seldom is learned from the concepts that have two.
"""

import numpy as np
from scipy.special import expit, logit

from thesaurus.enrichment.scheme import FEWEST_LINKS, Scheme
from thesaurus.learning.correction import Correction, rows_of
from thesaurus.model.matrices import cells, shared
from thesaurus.model.pairs import Pairs


def missing_parents(scheme: Scheme, found: Pairs) -> Pairs:
    """`found` pairs concepts, with the probability that the first, if new, would go there."""
    left, right, probabilities = found
    is_parent = cells(scheme.parents, left, right) > 0
    is_linked = cells(scheme.ancestors + scheme.ancestors.T + scheme.related, left, right) > 0
    others = np.diff(scheme.parents.indptr)[left] - is_parent
    training = (others > 0) & (is_parent | ~is_linked)
    if scheme.parents.nnz >= FEWEST_LINKS and training.any():
        odds = logit(probabilities.astype(float).clip(1e-6, 1 - 1e-6))
        features = {
            "odds": odds,
            "other parents": np.log1p(others),
            "under one": shared(scheme.parents, scheme.ancestors, left, right) > 0,
            "children": np.log1p(scheme.parents.sum(axis=0)[right] - is_parent),
        }
        examples = rows_of(features, training)
        odds += Correction.fit(examples, is_parent[training], odds[training]).odds(features)
        probabilities = np.where(others > 0, expit(odds), probabilities).astype(np.float32)
    return Pairs(left, right, probabilities).where(~is_linked)
