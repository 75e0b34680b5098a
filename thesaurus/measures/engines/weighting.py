"""Turns counts into weights."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus_etl.arrays import Floats, Sparse


def context_shares(totals: Floats, smoothing: float = 1.0) -> Floats:
    """P(feature). Smoothing below 1 keeps rare features from weighing too much."""
    totals = totals**smoothing
    shares: Floats = totals / max(totals.sum(), 1)
    return shares


def positive_pmi(counts: Sparse, shares: Floats) -> Sparse:
    """max(0, log P(term, feature) / (P(term) P(feature))), for any choice of a table's rows."""
    lengths = np.diff(counts.indptr)
    weights = counts.data / np.repeat(counts.sum(axis=1).astype(np.float32), lengths)
    weights /= shares.astype(np.float32)[counts.indices]
    np.log(np.maximum(weights, 1, out=weights), out=weights)
    weighted = csr_array((weights, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    weighted.eliminate_zeros()
    return weighted
