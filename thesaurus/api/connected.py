"""A project, with a connection to its database that opens on first use."""

import os
import threading
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import Connection, Engine

from thesaurus.config import Project
from thesaurus.store.database import connect, explained
from thesaurus.store.schema import catch_up

if TYPE_CHECKING:
    from thesaurus.evidence import Evidence
    from thesaurus.query.expansion.expander import Expander


class Connected:
    def __init__(self, config: str | os.PathLike[str] | None = None) -> None:
        self.project = Project.read(config)
        self._resources = ExitStack()
        self._connecting = threading.Lock()
        self._engine: Engine | None = None
        self._is_checked = False
        self._expander: Expander | None = None
        self._kept: dict[Hashable, dict[Hashable, Any]] = {}  # of the build last asked about

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine = self._expander = None
        self._is_checked = False
        self._resources.close()

    @contextmanager
    def _database(self, *, as_it_is: bool = False) -> Iterator[Engine]:
        """The database, upgraded first if another release has set it up."""
        with explained():
            with self._connecting:
                self._engine = self._engine or self._resources.enter_context(connect(self.project))
                if not (as_it_is or self._is_checked):
                    catch_up(self._engine)
                    self._is_checked = True
            yield self._engine

    @contextmanager
    def _snapshot(self) -> Iterator[Connection]:
        with self._database() as engine, engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def _evidence(self, as_built: bool = True) -> Iterator["Evidence"]:
        from thesaurus.query.scoring import published_evidence

        with (
            self._database() as engine,
            closing(published_evidence(engine, self.project, as_built=as_built)) as evidence,
        ):
            evidence.kept |= self._kept.get(evidence.identity, {})
            yield evidence
        # Only closing has confirmed that it was all read from the build's own sources.
        self._kept = {evidence.identity: evidence.kept}
