"""File locks. The kernel drops them when their holders die, so they are never stale."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform != "win32":
    import fcntl

WAIT_SECONDS = 3600  # longer than any holder needs, unless it is suspended


@contextmanager
def locked(path: Path, *, shared: bool = False, inherited: bool = False) -> Iterator[int]:
    """Hold a lock. If `inherited`, children given the descriptor hold it until they all exit."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        deadline = time.monotonic() + WAIT_SECONDS
        while not _try_lock(descriptor, shared):
            if time.monotonic() > deadline:
                raise TimeoutError(f"another process does not let go of {path}")
            time.sleep(0.005)
        yield descriptor
    finally:
        if not inherited:
            fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def is_locked(path: Path, *, shared: bool = False) -> bool:
    """Tell whether `locked` would have to wait."""
    try:
        with path.open("r+b") as file:
            return not _try_lock(file.fileno(), shared)
    except FileNotFoundError:
        return False


def _try_lock(descriptor: int, shared: bool) -> bool:
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
