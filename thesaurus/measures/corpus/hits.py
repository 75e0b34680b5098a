"""NGD and PMI-IR over the cached hit counts of search engines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from thesaurus.config import Config
from thesaurus.ingest.hit_cache import SIZE, Cache
from thesaurus.measures.corpus.association import TITLES, Association
from thesaurus.measures.fusions.fusion import mean_of_known
from thesaurus.measures.measure import Measure
from thesaurus.measures.planned import Candidates
from thesaurus.measures.recipe import Catalogue, Plan
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.sources import HITS, SEARCH_ENGINES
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

    def _sources(self, catalogue: Catalogue, kinds: Sequence[str] = HITS) -> list[str]:
        names = (name for name, kind in catalogue.sources.items() if kind in kinds)
        return [name for name in names if (self.source or name).lower() == name.lower()]

    def lacks(self, catalogue: Catalogue) -> list[str]:
        wanted = f"hit counts in [sources.{self.source}]" if self.source else "a hits source"
        return [] if self._sources(catalogue) else [wanted]

    def live_sources(self, catalogue: Catalogue) -> list[str]:
        return self._sources(catalogue, SEARCH_ENGINES)

    def fixed_scale(self) -> tuple[float, float, float, float]:
        return SCALES[self.formula]

    def plan(self, resources: Resources) -> Plan:
        caches = [resources.hit_caches[name] for name in self._sources(resources.catalogue)]
        return partial(CachedHits, self, caches)


@dataclass(frozen=True, eq=False)
class CachedHits(Measure):
    """It reads the cache at each call, since pairs are asked about between calls."""

    recipe: Hits
    caches: Sequence[Cache]
    terms: Terms

    def score(self, left: Ints, right: Ints) -> Floats:
        return mean_of_known(self._score(cache, left, right) for cache in self.caches)

    def neighbours(self, k: int) -> Pairs:
        """Search only the pairs that are cached."""
        cached = Candidates.among(*(Pairs.of(self._counts(cache)[0]) for cache in self.caches))
        left, right = cached.left, cached.right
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
        """Read terms by terms, and the index's size. A cell is a count plus 1; 0 is unknown."""
        headwords = self._headwords(cache)
        counts = cache.read(headwords)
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
        """Find what each term is cached under. A file may have "cats" for our "cat"."""
        headwords = cache.headwords(self.terms.labels)
        if isinstance(cache.source, LiveSource):
            return headwords
        listed = {term for term, _ in cache.read()}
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
