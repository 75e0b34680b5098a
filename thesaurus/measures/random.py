"""The baseline that knows nothing: a score between 0 and 1 from a hash of the two terms."""

from functools import partial

import numpy as np

from thesaurus.measures.engines.nearest import search
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.workers import Workers
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.hashing import Hashes, hashes, mixed


class Random(Recipe, kw_only=True, frozen=True):
    group = "baseline"

    def describe(self) -> str:
        return "a random score, the same each time"

    def plan(self, resources: Resources) -> Plan:
        return partial(HashedPairs, resources.workers)


class HashedPairs(Measure):
    def __init__(self, workers: Workers, terms: Terms) -> None:
        self.hashes, self.workers = hashes(terms.keys), workers

    def score(self, left: Ints, right: Ints) -> Floats:
        return _scores(self.hashes[left], self.hashes[right])

    def neighbours(self, k: int) -> Pairs:
        own = self.hashes
        return search(
            np.arange(len(own)),
            k,
            64,
            lambda rows: _scores(own[rows, None], own[rows.start :]),
            self.workers,
        )


def _scores(left: Hashes, right: Hashes) -> Floats:
    bits = mixed(left + right) >> np.uint64(40)
    return (bits.astype(np.float32) + 1) / np.float32(2**24)


PRESETS = {"Random": Random()}
