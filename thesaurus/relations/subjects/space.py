"""Gives each term a short vector, by which the terms of one subject lie together."""

from collections.abc import Sequence

import numpy as np

from thesaurus.measures.engines.dense import DenseRows, unit
from thesaurus.measures.engines.reduction import principal_axes
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats
from thesaurus_etl.hashing import hashes, mixed

DIMENSIONS = 64
# Noise that is averaged over neighbours so many times keeps only the graph's communities.
NOISE_DIMENSIONS, NOISE_ROUNDS = 192, 8


def vectors_of(measure: Planned, terms: Terms) -> Floats:
    """Give each term's unit vector, or zeros if the measure has none for it."""
    prepared = measure.prepare(terms)
    # A project may have defined another measure under a preset's name.
    return prepared.vectors if isinstance(prepared, DenseRows) else np.zeros((len(terms), 1), "f4")


def subject_space(parts: Sequence[Floats], nearest: Pairs, keys: Sequence[str]) -> Floats:
    """Join some measures' vectors, and average them over neighbours. Zeros mark an unknown term.

    Without any vectors, the graph of the `nearest` terms is enough.
    """
    graph = Pairs.join(nearest, nearest.reversed()).distinct().matrix(len(keys))
    if parts:
        vectors, rounds = unit(np.hstack([_reduced(each, 2 * DIMENSIONS) for each in parts])), 1
    else:
        draws = mixed(np.add.outer(hashes(keys), np.arange(NOISE_DIMENSIONS, dtype=np.uint64)))
        noise = (draws.view(np.int64) / 2.0**63).astype(np.float32)
        vectors, rounds = unit(graph @ noise), NOISE_ROUNDS
    for _ in range(rounds):
        vectors = unit(vectors + unit(graph @ vectors))
    return unit(_reduced(vectors, DIMENSIONS))


def _reduced(vectors: Floats, dimensions: int) -> Floats:
    """Keep the main ways in which the known terms differ."""
    is_known = vectors.any(axis=1, keepdims=True)
    centred = unit(vectors - is_known * (vectors.sum(axis=0) / max(int(is_known.sum()), 1)))
    return centred @ principal_axes(centred)[0][:, :dimensions]
