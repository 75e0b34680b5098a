"""What every measure can do, and the recipe that it is made from."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from msgspec import Struct

from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers, slices
from thesaurus_etl.arrays import Floats, Ints, compiled

if TYPE_CHECKING:
    from thesaurus.measures.catalogue import Catalogue
    from thesaurus.measures.resources import Resources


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


Plan = Callable[[Terms], Measure]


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
    needs: ClassVar[tuple[str, ...]] = ()  # kinds of source, or "dictionary" for any of those

    def describe(self) -> str:
        raise NotImplementedError

    def plan(self, resources: "Resources") -> Plan:
        """Bind what the measure needs to the function that prepares it, computing nothing yet.

        The measure's stored scores go stale when that function or what is bound to it changes.
        """
        raise NotImplementedError

    def lacks(self, catalogue: "Catalogue") -> list[str]:
        """List what the project would have to add before it could use this measure."""
        return catalogue.lacking(*self.needs)

    def uses(self) -> list[str]:
        """List the measures that this one is made of."""
        return []

    def fused(self, catalogue: "Catalogue") -> list[str]:
        """List the usable measures whose scores this one combines."""
        return []

    def live_sources(self, catalogue: "Catalogue") -> list[str]:
        """List the search engines that must be asked about a pair before it can be scored."""
        members = map(catalogue.recipe, self.fused(catalogue))
        return sorted({source for member in members for source in member.live_sources(catalogue)})

    def fixed_scale(self) -> tuple[float, float, float, float] | None:
        """Return the `Scale` of a measure that cannot be tried on random pairs."""
        return None
