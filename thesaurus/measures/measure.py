"""What every measure can do, and the recipe that it is made from."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from msgspec import Struct

from thesaurus.evidence import Evidence
from thesaurus.model.lexicon import Terms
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
        """Each term's k most similar others, best first; fewer if the rest share nothing."""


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


class Recipe(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """A family of measures. Its fields are the settings of a `[measures.NAME]` table."""

    # Which of the paper's groups it belongs to: knowledge, web, corpus, definition, combined...
    group: ClassVar[str]
    needs: ClassVar[tuple[str, ...]] = ()  # kinds of source

    def describe(self) -> str:
        raise NotImplementedError

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        raise NotImplementedError

    def lacks(self, evidence: Evidence) -> list[str]:
        """What the project would have to add before it could use this measure."""
        return [f"a {kind} source" for kind in self.needs if not evidence.sources_of(kind)]

    def uses(self) -> list[str]:
        """The measures that this one is made of."""
        return []

    def live_sources(self, evidence: Evidence) -> list[str]:
        """The search engines that must be asked about a pair before it can be scored."""
        return []

    def fixed_scale(self) -> tuple[float, float, float, float] | None:
        """The `Scale` of a measure that cannot be tried on random pairs."""
        return None

    def typical_scores(self, evidence: Evidence, name: str, sample: Terms) -> Floats:
        """What the `Scale` is taken from: the scores of every pair in a sample of terms."""
        return evidence.measure(name, sample).score(*np.triu_indices(len(sample), 1))

    def percentile_bars(self, evidence: Evidence, terms: Terms, percent: float) -> Floats | None:
        """What it takes to be in this share of each term's pairs, if a sample could not tell."""
        return None

    def inputs(self, evidence: Evidence) -> Any:
        """All that decides the scores, apart from the lexicon."""
        return type(self).__name__, self, evidence.contents(*self.needs)
