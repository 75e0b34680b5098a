"""A real Dask cluster of separate processes, which only this machine can reach."""

import os
import signal
from collections import defaultdict
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from unittest.mock import patch

import dask
from distributed import Client, LocalCluster, WorkerPlugin

SETTINGS = {
    "distributed.deploy.lost-worker-timeout": "1h",  # or one that is slow to restart is given up
    "distributed.nanny.pre-spawn-environ": {"OPENBLAS_NUM_THREADS": 2},
}


@contextmanager
def dask_cluster(workers, **options):
    """Yields a client for the test's own use. A worker that dies is replaced."""
    options |= {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    # Even without a dashboard, the scheduler serves its metrics, by default on every interface.
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        patch.dict(os.environ),  # Dask changes it, for the workers to inherit
        dask.config.set(SETTINGS),
        LocalCluster(n_workers=workers, threads_per_worker=1, memory_limit=0, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


class Watch(WorkerPlugin):
    """Notes which workers call some functions, and can kill one in the middle of a call."""

    def __init__(self, folder, names):
        self.folder, self.names = folder, names

    def setup(self, worker):
        for name in self.names:
            owner, _, attribute = name.rpartition(".")
            owner = resolve_name(owner)
            setattr(owner, attribute, self._watched(getattr(owner, attribute), name))

    def _watched(self, function, name):
        def watched(*arguments, **options):
            with (self.folder / "calls").open("a") as calls:
                print(name, os.getpid(), file=calls)
            die_once(self.folder / name)
            return function(*arguments, **options)

        return watched

    def kill_at(self, name):
        """Returns a file that exists until the worker is killed."""
        (file := self.folder / name).touch()
        return file

    def callers(self):
        found = defaultdict(set)
        for line in (self.folder / "calls").read_text().splitlines():
            name, process = line.split()
            found[name].add(int(process))
        return found


def die_once(file):
    with suppress(FileNotFoundError):
        file.unlink()
        os.kill(os.getpid(), signal.SIGKILL)
