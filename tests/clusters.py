"""A real Dask cluster of separate processes, which only this machine can reach."""

import os
import signal
from collections import Counter
from contextlib import contextmanager
from pkgutil import resolve_name

from distributed import Client, LocalCluster, get_worker


@contextmanager
def dask_cluster(workers):
    """Yields a client for the test's own use. A worker that dies is replaced."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    # Without a dashboard, the scheduler would still serve its metrics on every interface.
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=workers, threads_per_worker=1, memory_limit=0, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def watch(names, folder):
    """Run on a worker: log each call of these functions, and die in one that has a file here."""
    for name in names:
        owner, _, attribute = name.rpartition(".")
        owner = resolve_name(owner)
        setattr(owner, attribute, _watched(getattr(owner, attribute), name, folder))


def _watched(function, name, folder):
    def watched(*arguments, **options):
        with (folder / "calls").open("a") as calls:
            print(name, file=calls)
        try:
            (folder / name).unlink()
        except FileNotFoundError:
            return function(*arguments, **options)
        assert get_worker()
        os.kill(os.getpid(), signal.SIGKILL)

    return watched


def calls(folder):
    return Counter((folder / "calls").read_text().split())
