"""The one parallel path: a pure function mapped over blocks, in order, a few at a time.

A function may be a closure. A cluster is sent it once, with all that it refers to, so it must not
write to those things, nor refer to a database or a file. Use `Workers.local` for one that does.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from itertools import chain, islice
from threading import Thread
from typing import Generic, TypeVar

import loky
import numpy  # noqa: F401  (its BLAS must be loaded before it can be limited)
from threadpoolctl import ThreadpoolController

from thesaurus.config import Config
from thesaurus_etl.extras import missing_extra

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class Stored(Generic[T]):
    """An item that is read when it is needed. A cluster keeps it for as long as this exists."""

    read: Callable[[], T]


class Workers:
    """The cores of this machine."""

    def __init__(self, count: int | None = None) -> None:
        self.count: int = count or loky.cpu_count()

    @property
    def local(self) -> "Workers":
        """For work that takes less time than sending its data would."""
        return self

    def fingerprinted(self) -> None:
        """Results do not depend on the workers."""

    def keep(self, value: object) -> None:
        """Say that many functions will refer to this, and that it is large and will not change."""

    def reporter(self, advance: Callable[[int], object]) -> Callable[[int], object]:
        """What a long task calls as it goes, in place of a progress bar's `update`."""
        return advance

    def map(
        self,
        function: Callable[[T], R],
        items: Iterable[T | Stored[T]],
        *,
        interpreted: bool = False,
    ) -> Iterator[R]:
        """Compiled code runs in threads, which share its arrays; `interpreted` needs processes."""
        values: Iterator[T] = (item.read() if isinstance(item, Stored) else item for item in items)
        with one_thread():
            first = list(islice(values, 2))
            values = chain(first, values)
            if self.count == 1 or len(first) < 2:
                yield from map(function, values)
                return
            del first
            with self._executor(interpreted) as executor:
                pending: deque[Future[R]] = deque()
                try:
                    for value in values:
                        pending.append(executor.submit(function, value))
                        if len(pending) > self.count:
                            yield pending.popleft().result()
                    while pending:
                        yield pending.popleft().result()
                finally:
                    for future in pending:
                        future.cancel()

    def reduce(
        self,
        function: Callable[[T], R],
        items: Iterable[T | Stored[T]],
        merge: Callable[[Iterable[R]], R],
    ) -> R:
        """The results, merged. `merge` must give the same in whatever groups it meets them."""
        return merge(self.map(function, items))

    def _executor(self, interpreted: bool) -> Executor:
        if not interpreted:
            return ThreadPoolExecutor(self.count)
        # Unlike multiprocessing's, these need no `__main__` guard in the user's script.
        processes: Executor = loky.ProcessPoolExecutor(
            self.count, initializer=_end_with, initargs=(os.getpid(),)
        )
        return processes


@contextmanager
def build_workers(config: Config) -> Iterator[Workers]:
    """Those of the cluster, if the configuration names one."""
    local = Workers(config.workers)
    if config.scheduler is None:
        yield local
        return
    if not find_spec("distributed"):
        raise missing_extra("cluster", "`scheduler`")
    from thesaurus.runtime.cluster.connection import connect
    from thesaurus.runtime.cluster.workers import ClusterWorkers

    with connect(config.scheduler) as client:
        yield ClusterWorkers(client, config.scheduler, local)


def one_thread() -> AbstractContextManager[object]:
    """Keep BLAS to one thread, since the last digits of its sums depend on their number."""
    limited: AbstractContextManager[object] = _thread_pools(len(sys.modules)).limit(limits=1)
    return limited


@lru_cache(1)
def _thread_pools(modules: int) -> ThreadpoolController:
    """Looking for them is slow, and only an import can add one."""
    return ThreadpoolController()


def _end_with(parent: int) -> None:
    """A worker whose parent is killed would wait for ever to hand over its result."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":  # on Windows, a launcher may stand between the two
        Thread(target=watch, daemon=True).start()


def slices(size: int, step: int) -> list[slice]:
    return [slice(start, min(start + step, size)) for start in range(0, size, step)]
