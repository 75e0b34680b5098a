"""`Workers` on a Dask cluster.

Data goes to the workers and not into the tasks, or the scheduler would have to hold it all. So
Dask cannot make up for what dies with a worker: the build sends that again, and redoes the tasks.
"""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakKeyDictionary

from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm import CommClosedError

from thesaurus.runtime.cluster import ClusterError, payloads
from thesaurus.runtime.cluster.connection import CONNECT_SECONDS, wait_for_workers
from thesaurus.runtime.cluster.payloads import Payload
from thesaurus.runtime.spool import Spool
from thesaurus.runtime.workers import Stored, Workers, slices
from thesaurus_etl.progress import track

log = logging.getLogger(__name__)
T = TypeVar("T")
R = TypeVar("R")

MERGED_AT_ONCE = 4
MOST_LOSSES = 10  # of one result
RETURN_SECONDS = 120  # for a worker to come back, when all are gone


class _Remote:
    """A value on the cluster, and the way to put it there again."""

    def __init__(self, start: Callable[[], Future]) -> None:
        self._start = start
        self._future: Future | None = None

    def future(self) -> Future:
        if self._future is None or self._future.status in ("cancelled", "lost"):
            self._future = self._start()
        return self._future


_Function = list[_Remote]  # a function, then the kept values that it refers to


class ClusterWorkers(Workers):
    def __init__(self, client: Client, address: str, local: Workers) -> None:
        self._client, self._address, self._local = client, address, local
        self._kept: dict[int, _Remote] = {}
        self._stored: WeakKeyDictionary[Stored[Any], _Remote] = WeakKeyDictionary()
        self._threads: list[str] = []
        self._muster()

    @property
    def local(self) -> Workers:
        return self._local

    def keep(self, value: object) -> None:
        self._kept[id(value)] = _Remote(lambda: self._send(Payload(value)))

    def reporter(self, advance: Callable[[int], object]) -> Callable[[int], object]:
        return payloads.stop_if_cancelled

    def map(
        self,
        function: Callable[[T], R],
        items: Iterable[T | Stored[T]],
        *,
        interpreted: bool = False,
    ) -> Iterator[R]:
        self._muster()
        sent = self._function(function)
        pending: deque[_Remote] = deque()  # Dask cancels a task when its future is dropped
        for place, item in enumerate(items):
            pending.append(self._begun(partial(self._run, sent, self._item(item, place), place)))
            if len(pending) > 2 * self.count:  # each thread has its next task at hand
                yield self._take_first(pending)
        while pending:
            yield self._take_first(pending)

    def reduce(
        self,
        function: Callable[[T], R],
        items: Iterable[T | Stored[T]],
        merge: Callable[[Iterable[R]], R],
    ) -> R:
        spool = Spool()  # any of the items may have to be sent again
        stored = [item if isinstance(item, Stored) else spool.store(item) for item in items]
        result: R = self._reduce(self._function(function), stored, self._function(merge))
        return result

    def _reduce(self, function: _Function, items: list[Stored[Any]], merge: _Function) -> Any:
        """Each thread merges a share of its own, so a worker's death costs only its shares."""
        self._muster()
        count = min(self.count, len(items))

        def share(place: int) -> Future:
            own = [self._item(item, place) for item in items[place::count]]
            return self._one(merge, [partial(self._run, function, item, place) for item in own])

        shares = [self._begun(partial(share, place)) for place in range(count)]
        for each in track(shares, "on the cluster", count):
            self._despite_losses(partial(_finish, each), shares)
        whole = _Remote(lambda: self._merged(merge, [each.future for each in shares]))
        return self._take_first(deque([whole]))

    def _muster(self) -> None:
        threads = wait_for_workers(self._client, self._address, RETURN_SECONDS)
        for worker in sorted({*self._threads} - {*threads}):
            log.warning("The cluster lost the worker at %s. Others will do its work.", worker)
        self._threads, self.count = threads, len(threads)

    def _home(self, place: int) -> list[str]:
        """Left to itself, Dask would heap the tasks on the one worker that has their function."""
        return [self._threads[place % self.count]]

    def _send(self, payload: Payload, place: int = 0) -> Future:
        scatter: Callable[..., Future] = partial(self._client.scatter, payload, hash=False)
        with suppress(KeyError, OSError):  # that worker is gone, or is short of memory
            return scatter(self._home(place), timeout=0)
        self._muster()
        try:
            return scatter(timeout=CONNECT_SECONDS)
        except (KeyError, OSError):
            raise CancelledError from None

    def _function(self, function: Callable[..., Any]) -> _Function:
        payload = Payload(function, self._kept)
        return [_Remote(lambda: self._send(payload)), *(self._kept[part] for part in payload.lacks)]

    def _item(self, item: object, place: int) -> _Remote:
        if not isinstance(item, Stored):
            return _Remote(lambda: self._send(Payload(item), place))
        read = item.read
        return self._stored.setdefault(item, _Remote(lambda: self._send(Payload(read()), place)))

    def _run(self, function: _Function, item: _Remote, place: int) -> Future:
        arguments = [part.future() for part in function], item.future()
        return self._submit(
            payloads.run, *arguments, workers=self._home(place), allow_other_workers=True
        )

    def _merged(self, merge: _Function, starts: Sequence[Callable[[], Future]]) -> Future:
        """A tree of merges over the tasks that these start."""
        groups = slices(len(starts), math.ceil(len(starts) / MERGED_AT_ONCE) or 1)
        results = [self._one(merge, starts[group]) for group in groups]
        # Merging comes before counting more, so that few partial results exist at once.
        return self._submit(payloads.combine, [p.future() for p in merge], *results, priority=1)

    def _one(self, merge: _Function, starts: Sequence[Callable[[], Future]]) -> Future:
        return starts[0]() if len(starts) == 1 else self._merged(merge, starts)

    def _submit(self, task: Callable[..., Payload], *arguments: Any, **how: Any) -> Future:
        key = f"thesaurus-{task.__name__}-{uuid4().hex}"
        future: Future = self._client.submit(task, *arguments, key=key, **how)
        return future

    def _begun(self, start: Callable[[], Future]) -> _Remote:
        self._despite_losses((remote := _Remote(start)).future)
        return remote

    def _take_first(self, pending: deque[_Remote]) -> Any:
        payload = self._despite_losses(lambda: pending[0].future().result(), pending)
        pending.popleft()
        return payload.open()

    def _despite_losses(self, action: Callable[[], R], under_way: Iterable[_Remote] = ()) -> R:
        for losses in range(MOST_LOSSES):
            try:
                for remote in under_way:
                    remote.future()  # all that was lost is redone at once, not each in its turn
                return action()
            except (CancelledError, KilledWorker, ClosedClientError, CommClosedError):
                time.sleep(0.2 * losses)  # the news of what else was lost may be on its way
                self._muster()
        raise ClusterError(
            f"The cluster at {self._address} lost the same work {MOST_LOSSES} times. Look in its"
            " workers' logs: they may need more memory each."
        )


def _finish(remote: _Remote) -> None:
    """Wait for a result, but leave it where it is."""
    if (future := remote.future()).exception() or future.cancelled():
        future.result()
