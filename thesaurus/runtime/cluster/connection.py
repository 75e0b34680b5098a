"""Connects to a Dask scheduler, and refuses a cluster that could not do the work."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from distributed import Client, Security
from distributed.versions import VersionMismatchWarning

from thesaurus.runtime.cluster import ClusterError
from thesaurus.runtime.cluster.payloads import check_release, release

CONNECT_SECONDS = 10
JOIN_SECONDS = 20  # for the first worker, if the cluster was started along with the build
_OTHERWISE = "or remove `scheduler` from the configuration to build on this machine"


@contextmanager
def connect(address: str) -> Iterator[Client]:
    """Closing the client cancels its tasks, and drops its data from the workers."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we word its failures ourselves
    with _client(address) as client:
        _check(client, address)
        yield client


def _client(address: str) -> Client:
    if address.startswith("tls:") and not _has_certificate():
        raise ClusterError(
            f"The Dask scheduler at {address} needs a certificate, but Dask's configuration names"
            " none that can be read. See docs/how-to/cluster.md."
        )
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            # Only the scheduler need be within this machine's reach.
            return Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False, direct_to_workers=False
            )
    except Exception as error:  # not quoted, since it may give the TLS settings
        tls = " and Dask's TLS settings" if address.startswith("tls:") else ""
        raise ClusterError(
            f"Cannot connect to the Dask scheduler at {address} ({type(error).__name__}). Check"
            f" that it is running, check the address{tls}, {_OTHERWISE}."
        ) from None


def _has_certificate() -> bool:
    with suppress(OSError, ValueError):
        return Security().get_connection_args("client")["ssl_context"] is not None
    return False


def _check(client: Client, address: str) -> None:
    wait_for_workers(client, address, JOIN_SECONDS)
    try:
        releases = {f"The Dask scheduler at {address}": client.run_on_scheduler(release)}
    except (ImportError, AttributeError) as error:
        releases = {f"The Dask scheduler at {address}": error}
    for worker, found in client.run(release, on_error="return").items():
        if not isinstance(found, OSError):  # one that has just died does no harm
            releases[f"The Dask worker at {worker}"] = found
    for machine, found in releases.items():
        theirs = found if isinstance(found, str) else "no thesaurus with the `cluster` extra"
        check_release(machine, theirs, release())


def wait_for_workers(client: Client, address: str, seconds: float) -> list[str]:
    """Each worker's address, once for each of its threads."""
    try:
        if client.status != "running":
            raise ConnectionError
        while not (threads := client.nthreads()):
            client.wait_for_workers(1, seconds)
    except TimeoutError:
        raise ClusterError(
            f"The Dask scheduler at {address} has had no workers for {seconds} seconds. Start some"
            f" with `dask worker {address}`, {_OTHERWISE}."
        ) from None
    except OSError:
        raise ClusterError(
            f"The connection to the Dask scheduler at {address} was lost. Build again once it is"
            " back: the finished stages are kept."
        ) from None
    return [worker for worker in sorted(threads) for _ in range(threads[worker])]
