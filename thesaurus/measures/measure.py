"""What every measure can do, and the recipe that it is made from."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from etl.arrays import Floats, Ints, Sparse, compiled, pair_codes, pointers
from thesaurus.evidence import Evidence
from thesaurus.terms.lexicon import Terms
from thesaurus.workers import Workers, slices


class Pairs(NamedTuple):
    """Scored pairs of terms."""

    left: Ints
    right: Ints
    scores: Floats

    @classmethod
    def of(cls, matrix: Sparse) -> "Pairs":
        left = np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
        return cls(left, matrix.indices, matrix.data)

    @classmethod
    def none(cls) -> "Pairs":
        return cls(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))

    @classmethod
    def marking(cls, left: Ints, right: Ints) -> "Pairs":
        """These pairs, `distinct`, each with the score 1."""
        return cls(left, right, np.ones(len(left), np.float32)).distinct()

    @classmethod
    def join(cls, *parts: "Pairs") -> "Pairs":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def reversed(self) -> "Pairs":
        return Pairs(self.right, self.left, self.scores)

    def distinct(self) -> "Pairs":
        """Each pair once, with its highest score, in order of `left` and then `right`."""
        codes = pair_codes(self.left, self.right)
        order = np.argsort(codes)
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        scores = np.maximum.reduceat(self.scores[order], starts)
        return self.where(order[starts])._replace(scores=scores)

    def look_up(self, left: Ints, right: Ints, missing: float = 0) -> Floats:
        """The scores of other pairs among these, which must be `distinct`."""
        codes, wanted = np.r_[pair_codes(self.left, self.right), 1 << 62], pair_codes(left, right)
        places = np.searchsorted(codes, wanted)
        scores = np.append(self.scores, np.float32(missing))
        return np.where(codes[places] == wanted, scores[places], scores[-1])

    def matrix(self, size: int) -> Sparse:
        """Of pairs that are in order of `left`."""
        return csr_array((self.scores, self.right, pointers(self.left, size)), (size, size))

    def where(self, chosen: Any) -> "Pairs":
        return Pairs(self.left[chosen], self.right[chosen], self.scores[chosen])

    def best(self, k: int) -> "Pairs":
        """Each term's k highest scores, best first. Ties go to the earlier term."""
        known = self.where(~np.isnan(self.scores))
        order, ranks = known._ranking()
        return known.where(order[ranks <= k])

    def ranks(self) -> "Pairs":
        """The same pairs, each with its rank among its term's in place of its score."""
        order, ranks = self._ranking()
        places = np.empty(len(order), np.float32)
        places[order] = ranks
        return self._replace(scores=places)

    def _ranking(self) -> tuple[Ints, Ints]:
        # Unlike lexsort, stable sorts gain from the order that pairs are usually in already.
        order = np.argsort(pair_codes(self.left, self.right), kind="stable")
        keys = self.left[order].astype(complex)  # these sort by their real part first
        keys.imag = np.where(np.isnan(self.scores), np.inf, -self.scores)[order]
        order = order[np.argsort(keys, kind="stable")]
        left = self.left[order]
        return order, np.arange(1, len(left) + 1) - np.searchsorted(left, left)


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
