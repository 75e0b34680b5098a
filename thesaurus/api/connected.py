"""A project, with a connection to its database that opens on first use."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection, Engine

from thesaurus.config import Project
from thesaurus.store.database import connect, explained
from thesaurus.store.schema import catch_up

if TYPE_CHECKING:
    from thesaurus.build.published import Published, PublishedCache
    from thesaurus.query.expansion.expander import Expander

P = ParamSpec("P")
R = TypeVar("R")


class Connected:
    def __init__(
        self, config: str | os.PathLike[str] | None = None, *, author: str | None = None
    ) -> None:
        """The `author` of decisions is by default THESAURUS_AUTHOR, or else the system's user."""
        self.project, self.author = Project.read(config), author
        self._resources = ExitStack()
        self._connecting = threading.Lock()
        self._engine: Engine | None = None
        self._is_checked = False
        self._expander: Expander | None = None
        self._cache: PublishedCache | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine = self._expander = self._cache = None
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

    def _read(
        self, read: Callable[Concatenate[Connection, P], R], *arguments: P.args, **named: P.kwargs
    ) -> R:
        with self._snapshot() as connection:
            return read(connection, *arguments, **named)

    @contextmanager
    def _published(self, as_built: bool = True) -> Iterator["Published"]:
        from thesaurus.build.published import PublishedCache

        with self._database() as engine:
            self._cache = self._cache or PublishedCache()
            with self._cache.opened(engine, self.project, as_built) as published:
                yield published
