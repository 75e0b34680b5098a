"""NGD and PMI-IR over the cached hit counts of search engines."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from thesaurus.config import Config
from thesaurus.evidence import Evidence
from thesaurus.ingest.hit_cache import SIZE, Cache, caches
from thesaurus.ingest.sources import HITS
from thesaurus.measures.corpus.association import TITLES, Association
from thesaurus.measures.fusions.fusion import mean_of_known, union
from thesaurus.measures.measure import Measure
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats, Ints, Sparse
from thesaurus_etl.sources.hits.live import LiveSource
from thesaurus_etl.text.content import tally

# Independent terms have an NGD of 1 and a PMI of 0. The spreads are nominal.
SCALES = {"ngd": (0, float(np.exp(-2)), 0.1, 1), "pmi-ir": (0, 0, 1, 10)}


class Hits(Association, kw_only=True, frozen=True):
    group = "web"

    source: str | None = None  # without one, the mean over all sources that know the pair

    def describe(self) -> str:
        sources = f"[sources.{self.source}]" if self.source else "every hit source"
        return f"{TITLES[self.formula]} over the hit counts of {sources}"

    def _caches(self, evidence: Evidence) -> list[Cache]:
        found = evidence.remember("hit caches", lambda: caches(evidence.project)).values()
        return [each for each in found if (self.source or each.name).lower() == each.name.lower()]

    def lacks(self, evidence: Evidence) -> list[str]:
        wanted = f"hit counts in [sources.{self.source}]" if self.source else "a hits source"
        return [] if self._caches(evidence) else [wanted]

    def inputs(self, evidence: Evidence) -> Any:
        states = [cache.state(evidence.engine) for cache in self._caches(evidence)]
        return super().inputs(evidence), states

    def live_sources(self, evidence: Evidence) -> list[str]:
        return [each.name for each in self._caches(evidence) if isinstance(each.source, LiveSource)]

    def fixed_scale(self) -> tuple[float, float, float, float]:
        return SCALES[self.formula]

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        return CachedHits(self, evidence, self._caches(evidence), terms)


class CachedHits(Measure):
    """It reads the cache at each call, since pairs are asked about between calls."""

    def __init__(self, recipe: Hits, evidence: Evidence, found: list[Cache], terms: Terms) -> None:
        self.recipe, self.evidence, self.caches, self.terms = recipe, evidence, found, terms

    def score(self, left: Ints, right: Ints) -> Floats:
        return mean_of_known(self._score(cache, left, right) for cache in self.caches)

    def neighbours(self, k: int) -> Pairs:
        """Among the pairs that are cached."""
        cached = (Pairs.of(self._counts(cache)[0]) for cache in self.caches)
        left, right = union(cached)
        pairs = Pairs(left, right, self.score(left, right))
        return pairs.where((left != right) & (pairs.scores > 0)).best(k)

    def _score(self, cache: Cache, left: Ints, right: Ints) -> Floats:
        (counts, size), scores = self._counts(cache), np.full(len(left), np.nan, np.float32)
        if size and len(left):
            both, alone = counts[left, right] - 1, counts.diagonal() - 1
            first, second = alone[left], alone[right]
            known = (both >= 0) & (first > 0) & (second > 0)
            scores[known] = self.recipe.similarity(both[known], first[known], second[known], size)
        return scores

    def _counts(self, cache: Cache) -> tuple[Sparse, int | None]:
        """Terms by terms, and the index's size. A cell is its count plus 1, or 0 if unknown."""
        headwords = self._headwords(cache)
        counts = cache.read(self.evidence.engine, headwords)
        size = counts.pop(SIZE, None)
        places = {headword: place for place, headword in enumerate(dict.fromkeys(headwords))}
        ends = [(places[term], places[other or term]) for term, other in counts]
        first, second = np.array(ends, np.int32).reshape(-1, 2).T
        cells = (np.fromiter(counts.values(), float) + 1) / np.where(first == second, 2, 1)
        half = csr_array((cells, (first, second)), (len(places),) * 2)
        own = np.array([places[headword] for headword in headwords])
        spelt = tally(np.arange(len(own)), own, (len(own), len(places)))
        found: Sparse = (spelt @ (half + half.T) @ spelt.T).tocsr()
        found.sort_indices()
        return found, size

    def _headwords(self, cache: Cache) -> Sequence[str]:
        """What each term is cached under. A file may have "cats" where the lexicon has "cat"."""
        headwords = cache.headwords(self.terms.labels)
        if isinstance(cache.source, LiveSource):
            return headwords
        listed = {term for term, _ in cache.read(self.evidence.engine)}
        by_key = {cache.normaliser.key(term): term for term in sorted(listed, reverse=True)}
        return [
            each if each in listed else by_key.get(cache.normaliser.key(each), "")
            for each in headwords
        ]


def presets_of_sources(config: Config) -> dict[str, Hits]:
    names = [name for name, table in config.sources.items() if table.get("kind") in HITS]
    return {
        **{f"NGD-{name}": Hits(source=name) for name in names},
        **{f"PMI-IR-{name}": Hits(source=name, formula="pmi-ir") for name in names},
    }


PRESETS = {
    **{
        f"NGD-{name}": Hits(source=name.lower())
        for name in ("Bing", "Yahoo", "YahooBoss", "Google", "GoogleWiki")
    },
    **{
        f"PMI-IR-{name}": Hits(source=name.lower(), formula="pmi-ir")
        for name in ("Bing", "YahooBOSS", "Google", "GoogleWiki")
    },
    "Web-NGD": Hits(),
}
