"""What every measure can do."""

from abc import ABC, abstractmethod

import numpy as np

from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers, slices
from thesaurus_etl.arrays import Floats, Ints, compiled


class Measure(ABC):
    """Prepared for some terms, which it knows by their places."""

    @abstractmethod
    def score(self, left: Ints, right: Ints) -> Floats:
        """NaN where the measure cannot judge. No score depends on what else is asked."""

    @abstractmethod
    def neighbours(self, k: int) -> Pairs:
        """Find each term's k most similar others, best first; fewer if the rest share nothing."""

    def typical_scores(self, size: int) -> Floats:
        """Score every pair of the measure's `size` terms, for its `Scale`."""
        return self.score(*np.triu_indices(size, 1))

    def percentile_bars(self, percent: float) -> Floats | None:
        """Find the least score in this share of each term's pairs. None if a sample can tell."""
        return None


class Pairwise(Measure):
    """A measure whose compiled loop scores a run of pairs that are in order of `left`."""

    workers: Workers

    @abstractmethod
    def score_run(self, left: Ints, right: Ints) -> Floats: ...

    def score(self, left: Ints, right: Ints) -> Floats:
        scores = np.empty(len(left), np.float32)

        def fill(run: slice) -> None:
            """Sorting each run on its own keeps the work within the processor's cache."""
            firsts, seconds = left[run].astype(np.int32), right[run].astype(np.int32)
            order = _order(firsts)
            scores[run][order] = self.score_run(firsts[order], seconds[order])

        list(self.workers.local.map(fill, slices(len(left), 200_000)))
        return scores


@compiled
def _order(terms: Ints) -> Ints:
    """A stable `argsort` by counting, which is several times as fast."""
    counts = np.bincount(terms)
    free, order = np.cumsum(counts) - counts, np.empty(len(terms), np.int64)
    for place, term in enumerate(terms):
        order[free[term]] = place
        free[term] += 1
    return order
