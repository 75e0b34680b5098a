"""The evidence of a finished build, for commands that run without the build lock.

Its stages are kept, but its sources are not: a later build or load may have replaced them, or
may do so at any moment. So nothing is stored or returned until the sources that were read for it
are known to be the build's own.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from sqlalchemy import Engine, func, select

from thesaurus.config import Project
from thesaurus.corpus.corpus import Corpus
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import CORPORA, VOCABULARIES, Loaded
from thesaurus.measures.registry import recipes
from thesaurus.publish.builds import BuildRow
from thesaurus.store import tables
from thesaurus.store.stages import Result, Stage, Stages
from thesaurus_etl.errors import UserError


class PastEvidence(Evidence):
    def __init__(self, engine: Engine, project: Project, build: BuildRow) -> None:
        # A source that was removed and loaded again has a new id.
        self._at_start = _loaded(engine)
        ids = {source.name: source.id for source in self._at_start}
        sources = [Loaded(ids.get(name, 0), name, *rest) for _, name, *rest in build.sources]
        super().__init__(engine, project, sources, recipes(project))
        self.stages = _ConfirmedStages(engine, self._confirm)
        self._build_id = build.id
        self.identity = (build.id, build.started_at, *(build.stages or ()))
        self._read: set[Loaded] = set()
        if build.stages is None:
            raise self._pruned()

    def close(self) -> None:
        super().close()
        self._confirm()

    def source_id(self, source: Loaded) -> int:
        self._reading({source})
        return source.id

    @cached_property
    def corpus(self) -> Corpus:
        self._reading(set(self.sources_of("corpus", *VOCABULARIES)))
        return super().corpus

    def _choose_lexicon(self) -> Result:
        raise self._pruned()  # choosing one deletes unused forms, which needs the build lock

    def _reading(self, sources: set[Loaded]) -> None:
        self._compare(sources, self._at_start)
        self._read |= sources

    def _confirm(self) -> None:
        self._compare(self._read, _loaded(self.engine))
        used, stage = [stage.id for stage in self.stages.used.values()], tables.stage
        with self.engine.connect() as connection:
            if connection.scalar(select(func.count()).where(stage.c.id.in_(used))) != len(used):
                raise UserError("A build replaced the evidence meanwhile. Run the command again.")

    def _compare(self, read: set[Loaded], loaded: set[Loaded]) -> None:
        changed = read - loaded
        if any(source.kind in CORPORA for source in read):  # a corpus has every loaded document
            changed |= {source for source in loaded - set(self.sources) if source.kind in CORPORA}
        if changed:
            raise UserError(
                f"This needs the source '{min(source.name for source in changed)}' as build"
                f" {self._build_id} had it, but it has changed since. Put it back and run"
                " `thesaurus build`, or publish a build of the present sources. The view"
                " thesaurus.scored_pair still has the scores that were stored."
            )

    def _pruned(self) -> UserError:
        return UserError(
            f"The evidence of build {self._build_id} is no longer kept; a rollback keeps it for one"
            " step. Put back that build's inputs and run `thesaurus build`, or publish a later one."
        )


class _ConfirmedStages(Stages):
    def __init__(self, engine: Engine, confirm: Callable[[], None]) -> None:
        super().__init__(engine)
        self._confirm = confirm

    def run(self, kind: str, name: str, inputs: Any, compute: Callable[[], Result]) -> Stage:
        def confirmed() -> Result:
            result = compute()
            self._confirm()
            return result

        return super().run(kind, name, inputs, confirmed)


def _loaded(engine: Engine) -> set[Loaded]:
    with engine.connect() as connection:
        return {
            Loaded(*row) for row in connection.execute(select(*tables.source.c[Loaded._fields]))
        }
