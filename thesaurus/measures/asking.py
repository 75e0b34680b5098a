"""Fills the cache with the counts that some pairs lack, in the pairs' order, while it may.

Measures only ever read the cache, so that a stage's result follows from the cache's state.
"""

import logging
from collections.abc import Mapping, Sequence

import numpy as np

from thesaurus.ingest.hit_cache import SIZE, Cache, Key, key_of
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Ints
from thesaurus_etl.errors import UserError
from thesaurus_etl.progress import track
from thesaurus_etl.sources.hits.live import LiveSource
from thesaurus_etl.sources.remote.endpoint import NoAnswerError, UnavailableError
from thesaurus_etl.text.counting import total

log = logging.getLogger(__name__)

MOST_FAILURES = 20  # in a row; then the fault is hardly the queries'


class SearchEngines:
    """Asks a project's search engines for the length of one command."""

    def __init__(self, caches: Mapping[str, Cache]) -> None:
        self._caches, self._askers = caches, dict[str, Asker]()

    @property
    def have_answered_all(self) -> bool:
        return not any(each.stopped or each.failed for each in self._askers.values())

    def ask_about_candidates(self, measure: Planned, k: int) -> None:
        """Ask first about the pairs that most searchers rank highest, commonest terms first."""
        if not measure.live_sources:
            return
        if not (searchers := measure.searchers()) or measure in searchers:
            raise UserError(
                f"{measure.name} cannot be published alone, since a search engine is only asked"
                " about pairs that other measures find. Make it a member of a fusion."
            )
        pairs = voted_neighbours(measure, k)
        pairs = pairs.where(pairs.left < pairs.right)
        left, right, _ = pairs.where(np.lexsort((pairs.right, pairs.left, -pairs.scores)))
        self.ask(measure, measure.lexicon.vocabulary, left, right)

    def ask(self, measure: Planned, terms: Terms, left: Ints, right: Ints) -> None:
        """Ask the search engines that this measure uses, if any."""
        for name in measure.live_sources:
            if name not in self._askers:
                self._askers[name] = Asker(self._caches[name])
            self._askers[name].ask(terms.labels, left, right)


def voted_neighbours(measure: Planned, k: int) -> Pairs:
    """Score each pair, both ways, by how high a measure's searchers rank it."""
    votes = []
    for searcher in measure.searchers():
        left, right, _ = searcher.neighbours(k).best(k)
        ranks = np.arange(1, len(left) + 1) - np.searchsorted(left, left)
        votes.append(Pairs(left, right, 1 / ranks).matrix(measure.lexicon.size))
    summed = total(votes)
    return Pairs.of(summed + summed.T.tocsr())


class Asker:
    """Asks one search engine."""

    def __init__(self, cache: Cache) -> None:
        from thesaurus_etl.sources.remote.client import Client  # few projects need HTTP

        assert isinstance(cache.source, LiveSource)
        self.cache, self.source, self.client = cache, cache.source, Client(cache.source.endpoint)
        self.stopped = False
        self.failed: dict[Key, str] = {}
        self._failures = 0

    def ask(self, labels: Sequence[str], left: Ints, right: Ints) -> None:
        if self.stopped:
            return
        name, failed, requests = self.cache.name, len(self.failed), self.client.requests
        headwords = self.cache.headwords(labels)
        try:
            with self.client.connected():
                # What was never counted matters more than what was counted long ago.
                for fresh in (False, True) if self.source.max_age_days else (False,):
                    known = self.cache.read(headwords, fresh=fresh)
                    pairs = track(zip(left, right, strict=True), f"hits from {name}", len(left))
                    for pair in pairs:
                        terms = {headwords[term]: labels[term] for term in pair}
                        if "" not in terms:
                            self._ask_about_pair(known, terms)
        except UnavailableError as error:
            self.stopped = True
            log.warning(
                "%s: stopped asking for hits, as %s. Using the cached counts; the next run goes on"
                " from here.",
                name,
                error,
            )
        if reasons := list(self.failed.values())[failed:]:
            log.warning(
                "%s: %s queries got no count. The first: %s.", name, len(reasons), reasons[0]
            )
        log.info("%s: %s requests", name, f"{self.client.requests - requests:,}")

    def _ask_about_pair(self, known: dict[Key, int], terms: dict[str, str]) -> None:
        if not self._count(known, {}):
            raise UnavailableError("the index's size is unknown; check its settings, or set `size`")
        if all(self._count(known, {headword: label}) for headword, label in terms.items()):
            self._count(known, terms)

    def _count(self, known: dict[Key, int], terms: dict[str, str]) -> int | None:
        """`terms` are labels, by their headwords."""
        key = key_of(*terms)
        if key in known or key in self.failed:
            return known.get(key)
        try:
            found = self.source.ask(self.client, tuple(terms.values()))
            if key == SIZE and not found.hits:
                raise NoAnswerError("the index, or that field of it, is empty")
        except NoAnswerError as error:
            self.failed[key] = f"{' and '.join(map(repr, terms.values())) or 'the size'}: {error}"
            self._failures += 1
            if self._failures == MOST_FAILURES:
                raise UnavailableError(f"{MOST_FAILURES} queries in a row failed") from None
            return None
        with self.cache.engine.begin() as connection:
            self.cache.add(connection, [found])
        known[key], self._failures = found.hits, 0
        return found.hits
