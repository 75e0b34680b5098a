"""Clusters unit vectors: first into small clusters, and then by merging the nearest of those.

K-means alone makes clusters of one size, so it cuts a large subject in two and lumps small ones
together. It also changes more when the corpus changes a little.
"""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from thesaurus.measures.engines.dense import unit
from thesaurus_etl.arrays import Floats, Ints

SMALL_PER_CLUSTER = 3
SAMPLE = 2000  # of the first vectors, whose Ward tree gives k-means a start that is not random
SMALL_ROUNDS, LAST_ROUNDS = 8, 3
SIZE_POWER = 0.4  # 1 is Ward's cost, which evens out sizes, and 0 lets one cluster take all


def cluster(vectors: Floats, count: int, seeds: Sequence[Ints]) -> Ints:
    """Give each vector the number of one of about `count` clusters.

    The first clusters are those of the `seeds`, and each has the vectors that its seed lists.
    """
    fixed = np.full(len(vectors), -1)
    for number, rows in enumerate(seeds):
        fixed[rows] = number
    centres = centres_of(vectors[fixed >= 0], fixed[fixed >= 0], len(seeds))
    free = np.flatnonzero(fixed < 0)[:SAMPLE]
    if len(free):
        # A seed that lists a whole subject leaves that much less to be divided.
        wanted = round(SMALL_PER_CLUSTER * count * np.mean(fixed < 0))
        more = _ward_centres(vectors[free], max(wanted, count - len(seeds), 1))
        centres = np.vstack([centres, more])
    # A seed's centre stays put, or a cluster that began beside it would push it off its subject.
    numbers = _k_means(vectors, centres, fixed, SMALL_ROUNDS, len(seeds))
    fixed = np.where(numbers < len(seeds), numbers, -1)
    numbers = _merged(vectors, numbers, count, len(seeds))
    return _k_means(vectors, centres_of(vectors, numbers, numbers.max() + 1), fixed, LAST_ROUNDS)


def centres_of(vectors: Floats, numbers: Ints, count: int) -> Floats:
    return unit(_sums(vectors, numbers, count))


def _sums(vectors: Floats, numbers: Ints, count: int) -> Floats:
    ones, rows = np.ones(len(numbers), np.float32), np.arange(len(numbers))
    return np.asarray(csr_array((ones, (numbers, rows)), (count, len(numbers))) @ vectors)


def _ward_centres(vectors: Floats, count: int) -> Floats:
    if len(vectors) <= count:
        return vectors
    numbers = fcluster(linkage(vectors, "ward"), count, "maxclust") - 1
    return centres_of(vectors, numbers, numbers.max() + 1)


def _k_means(vectors: Floats, centres: Floats, fixed: Ints, rounds: int, still: int = 0) -> Ints:
    """Vectors with a `fixed` number keep it, and the first few centres stay `still`."""
    for _ in range(rounds):
        numbers = np.where(fixed < 0, (vectors @ centres.T).argmax(axis=1), fixed)
        centres = np.vstack([centres[:still], centres_of(vectors, numbers, len(centres))[still:]])
    return np.unique(numbers, return_inverse=True)[1]  # of the clusters that are not empty


def _merged(vectors: Floats, numbers: Ints, count: int, seeded: int) -> Ints:
    """Merge clusters until `count` are left, but never two of the first `seeded`."""
    sizes = np.bincount(numbers).astype(float)
    sums = _sums(vectors, numbers, len(sizes))
    while len(sizes) > max(count, seeded):
        centres = unit(sums)
        weights = np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
        costs = (1 - centres @ centres.T) * weights**SIZE_POWER
        costs[:, :seeded] = costs[np.tril_indices(len(sizes))] = np.inf
        kept, lost = divmod(int(costs.argmin()), len(sizes))
        sums[kept] += sums[lost]
        sizes[kept] += sizes[lost]
        sums, sizes = np.delete(sums, lost, axis=0), np.delete(sizes, lost)
        numbers = np.where(numbers == lost, kept, numbers - (numbers > lost))
    return numbers
