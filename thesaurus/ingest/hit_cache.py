"""Hit counts in PostgreSQL. They may have cost money or days, so nothing here deletes one."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, func, select, true
from sqlalchemy.dialects.postgresql import insert

from thesaurus.config import Project
from thesaurus.ingest.sources import Contents, Job, Load, jobs
from thesaurus.store import copy
from thesaurus.store.sources import HITS
from thesaurus.store.tables import hit_count
from thesaurus_etl.records import HitCount
from thesaurus_etl.sources.hits.live import LiveSource
from thesaurus_etl.sources.hits.source import HitSource, is_searchable
from thesaurus_etl.text.normaliser import Normaliser

BATCH_COUNTS = 10_000

# Two headwords, the later first. A single term's second is "", and the index's size has neither.
Key = tuple[str, str]
SIZE: Key = ("", "")


def key_of(first: str = "", second: str = "") -> Key:
    return max(first, second), min(first, second) if first != second else ""


class Cache(NamedTuple):
    """The counts of one source."""

    engine: Engine
    name: str
    source: HitSource
    normaliser: Normaliser

    @classmethod
    def of(cls, engine: Engine, job: Job, language: str) -> "Cache":
        assert isinstance(job.source, HitSource)
        return cls(engine, job.name, job.source, Normaliser(language))

    @property
    def is_own(self) -> ColumnElement[bool]:
        return hit_count.c.provider == self.source.provider(self.name)

    @property
    def _is_fresh(self) -> ColumnElement[bool]:
        days = self.source.max_age_days if isinstance(self.source, LiveSource) else None
        return hit_count.c.counted_at > func.now() - timedelta(days) if days else true()

    def headwords(self, labels: Iterable[str]) -> list[str]:
        """Empty for what no engine could search for."""
        return [self.normaliser.headword(label) if is_searchable(label) else "" for label in labels]

    def add(self, connection: Connection, counts: Iterable[HitCount]) -> None:
        """These replace what is cached. Of several for the same terms, the newest stays."""
        new = insert(hit_count)
        replacing = new.on_conflict_do_update(
            constraint=hit_count.primary_key,
            set_={
                name: new.excluded[name] for name in ("query", "hits", "counted_at", "cached_at")
            },
            where=(hit_count.c.cached_at != func.now())
            | (hit_count.c.counted_at <= new.excluded.counted_at),
        )
        rows = map(self._row, counts)
        while batch := list(islice(rows, BATCH_COUNTS)):
            connection.execute(replacing.values(cached_at=func.now()), batch)

    def _row(self, found: HitCount) -> dict[str, Any]:
        term, other = key_of(*map(self.normaliser.headword, found.terms))
        return {
            "provider": self.source.provider(self.name),
            "term": term,
            "other": other,
            "query": found.query or " ".join(f'"{each}"' for each in found.terms),
            "hits": found.hits,
            "counted_at": found.date or datetime.now(UTC),
        }

    def read(
        self, headwords: Collection[str] | None = None, *, fresh: bool = False
    ) -> dict[Key, int]:
        """Read the index's size, and the counts within these headwords or of all single terms."""
        term, other = hit_count.c.term, hit_count.c.other
        query = select(term, other, hit_count.c.hits).where(self.is_own)
        if headwords is None:
            query = query.where(other == "")
        else:
            # Given both lists, the planner would try every pair of them on the index.
            headwords = {"", *headwords}
            query = query.where(copy.among(term, headwords))
        with self.engine.connect() as connection:
            rows = copy.read(connection, query.where(self._is_fresh) if fresh else query)
            found = {(a, b): hits for a, b, hits in rows if headwords is None or b in headwords}
        return found | ({SIZE: self.source.size} if self.source.size else {})

    def fingerprinted(self, *, fresh: bool = False) -> Any:
        """Summarise the counts or, with `fresh`, those that have not expired."""
        summary = select(func.count(), func.sum(hit_count.c.hits), func.max(hit_count.c.cached_at))
        chosen = summary.where(self.is_own, self._is_fresh if fresh else true())
        with self.engine.connect() as connection:
            count, total, latest = connection.execute(chosen).one()
        provider = self.source.provider(self.name)
        return provider, self.source.size, count, int(total or 0), latest and latest.timestamp()


def caches(engine: Engine, project: Project) -> dict[str, Cache]:
    """Open the cache of each source of hit counts, by the source's name."""
    return {job.name: Cache.of(engine, job, project.config.language) for job in jobs(project, HITS)}


def store_hits(load: Load) -> Contents:
    """Import the source's file, if it has one."""
    connection, _, job, reading, *_ = load
    cache = Cache.of(connection.engine, job, reading.language)
    cache.add(connection, cache.source.records(reading))
    return {"cached counts": connection.scalar(select(func.count()).where(cache.is_own)) or 0}, None
