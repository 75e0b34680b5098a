"""The one parallel path: a pure function mapped over blocks, in order, a few at a time."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

import loky
import numpy  # noqa: F401  (its BLAS must be loaded before it can be limited)
from threadpoolctl import threadpool_limits

T = TypeVar("T")
R = TypeVar("R")


class Workers:
    def __init__(self, count: int | None = None) -> None:
        self.count: int = count or loky.cpu_count()

    def map(
        self, function: Callable[[T], R], items: Iterable[T], *, interpreted: bool = False
    ) -> Iterator[R]:
        """Compiled code runs in threads, which share its arrays; `interpreted` needs processes."""
        items = iter(items)
        first = list(islice(items, 2))
        items = chain(first, items)
        # The last digits of a BLAS sum depend on its number of threads.
        with threadpool_limits(1):
            if self.count == 1 or len(first) < 2:
                yield from map(function, items)
                return
            del first
            with self._executor(interpreted) as executor:
                pending: deque[Future[R]] = deque()
                try:
                    for item in items:
                        pending.append(executor.submit(function, item))
                        if len(pending) > self.count:
                            yield pending.popleft().result()
                    while pending:
                        yield pending.popleft().result()
                finally:
                    for future in pending:
                        future.cancel()

    def _executor(self, interpreted: bool) -> Executor:
        if not interpreted:
            return ThreadPoolExecutor(self.count)
        # Unlike multiprocessing's, these need no `__main__` guard in the user's script.
        processes: Executor = loky.ProcessPoolExecutor(
            self.count, initializer=_end_with, initargs=(os.getpid(),)
        )
        return processes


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
