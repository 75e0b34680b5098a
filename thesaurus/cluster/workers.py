"""`Workers` on a Dask cluster.

Data goes to the workers and not into the tasks, or the scheduler would have to hold it all. So
Dask cannot make up for what dies with a worker: the build sends that again, and redoes the tasks.
"""

import logging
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

from etl.errors import UserError
from etl.progress import track
from thesaurus.cluster import parcels
from thesaurus.cluster.connection import CONNECT_SECONDS, wait_for_workers
from thesaurus.cluster.parcels import Parcel
from thesaurus.workers import Stored, Workers, slices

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


class ClusterWorkers(Workers):
    def __init__(self, client: Client, address: str, local: Workers) -> None:
        self._client, self._address, self._local = client, address, local
        self._kept: dict[int, _Remote] = {}
        self._stored: WeakKeyDictionary[Stored[Any], _Remote] = WeakKeyDictionary()
        self._muster()
        log.debug("Working on the cluster at %s, in %s threads", address, self.count)

    @property
    def local(self) -> Workers:
        return self._local

    def keep(self, value: object) -> None:
        self._kept[id(value)] = _Remote(lambda: self._send(Parcel(value)))

    def reporter(self, advance: Callable[[int], object]) -> Callable[[int], object]:
        return parcels.stop_if_cancelled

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
        items: Sequence[T | Stored[T]],
        merge: Callable[[Iterable[R]], R],
    ) -> R:
        """Each thread merges a share of its own, so a worker's death costs only its shares."""
        self._muster()
        sent, merger, count = self._function(function), self._function(merge), self.count

        def share(place: int) -> Future:
            own = [self._item(item, place) for item in items[place::count]]
            return self._merged(merger, [partial(self._run, sent, item, place) for item in own])

        shares = [self._begun(partial(share, place)) for place in range(min(count, len(items)))]
        for each in track(shares, "on the cluster", len(shares)):
            self._despite_losses(partial(_finish, each), shares)
        whole = _Remote(
            lambda: self._merge(merger, self._fewer(merger, [each.future for each in shares]))
        )
        result: R = self._take_first(deque([whole]))
        return result

    def _muster(self) -> None:
        self._threads = wait_for_workers(self._client, self._address, RETURN_SECONDS)
        self.count = len(self._threads)

    def _home(self, place: int) -> list[str]:
        """Left to itself, Dask would heap the tasks on the one worker that has their function."""
        return [self._threads[place % self.count]]

    def _send(self, parcel: Parcel, place: int = 0) -> Future:
        scatter: Callable[..., Future] = partial(self._client.scatter, parcel, hash=False)
        with suppress(KeyError, OSError):  # that worker is gone, or is short of memory
            return scatter(self._home(place), timeout=0)
        try:
            return scatter(timeout=CONNECT_SECONDS)
        except (KeyError, OSError):
            raise CancelledError from None

    def _function(self, function: Callable[..., Any]) -> list[_Remote]:
        parcel = Parcel(function, self._kept)
        return [_Remote(lambda: self._send(parcel)), *(self._kept[part] for part in parcel.lacks)]

    def _item(self, item: object, place: int) -> _Remote:
        if not isinstance(item, Stored):
            return _Remote(lambda: self._send(Parcel(item), place))
        read = item.read
        return self._stored.setdefault(item, _Remote(lambda: self._send(Parcel(read()), place)))

    def _run(self, function: list[_Remote], item: _Remote, place: int) -> Future:
        arguments = [part.future() for part in function], item.future()
        return self._submit(
            parcels.run, *arguments, workers=self._home(place), allow_other_workers=True
        )

    def _merged(self, merge: list[_Remote], starts: Sequence[Callable[[], Future]]) -> Future:
        return starts[0]() if len(starts) == 1 else self._merge(merge, self._fewer(merge, starts))

    def _fewer(self, merge: list[_Remote], starts: Sequence[Callable[[], Future]]) -> list[Future]:
        groups = slices(len(starts), len(starts) // MERGED_AT_ONCE + 1)
        return [self._merged(merge, starts[group]) for group in groups]

    def _merge(self, merge: list[_Remote], results: list[Future]) -> Future:
        # Merging comes before counting more, so that few partial results exist at once.
        return self._submit(parcels.combine, [p.future() for p in merge], *results, priority=1)

    def _submit(self, task: Callable[..., Parcel], *arguments: Any, **how: Any) -> Future:
        key = f"thesaurus-{task.__name__}-{uuid4().hex}"
        future: Future = self._client.submit(task, *arguments, key=key, **how)
        return future

    def _begun(self, start: Callable[[], Future]) -> _Remote:
        self._despite_losses((remote := _Remote(start)).future)
        return remote

    def _take_first(self, pending: deque[_Remote]) -> Any:
        parcel = self._despite_losses(lambda: pending[0].future().result(), pending)
        pending.popleft()
        return parcel.open()

    def _despite_losses(self, action: Callable[[], R], under_way: Iterable[_Remote] = ()) -> R:
        for losses in range(MOST_LOSSES):
            try:
                for remote in under_way if losses else ():
                    remote.future()  # all that was lost is redone at once, not each in its turn
                return action()
            except (CancelledError, KilledWorker, ClosedClientError, CommClosedError):
                time.sleep(0.2 * losses)  # the news of what else was lost may be on its way
                self._muster()
                if not losses:
                    log.warning("The cluster lost a worker. Its work is being redone.")
        raise UserError(
            f"The cluster at {self._address} lost the same work {MOST_LOSSES} times. Look in its"
            " workers' logs: they may need more memory each."
        )


def _finish(remote: _Remote) -> None:
    """Wait for a result, but leave it where it is."""
    if (future := remote.future()).exception() or future.cancelled():
        future.result()
