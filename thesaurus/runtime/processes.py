"""Cleans up after a process that is cut short or killed, whatever the signal."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

GRACE_SECONDS = 2  # between SIGTERM and SIGKILL


@contextmanager
def watchdog(module: str, *arguments: str, cwd: Path | None = None) -> Iterator[None]:
    """Run `python -m module arguments` if this process dies inside the block."""
    # The pipe closes without a line only if we die. A shell waits far more cheaply than Python.
    script = 'read goodbye || exec "$0" -Pm "$@"'
    shell = subprocess.Popen(
        ["/bin/sh", "-c", script, sys.executable, module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
    )
    try:
        yield
    finally:
        shell.communicate(b"\n")


def call(command: str | Sequence[str], timeout: float, **options: Any) -> int:
    """Like `subprocess.call`, but if it is cut short, the processes that it started end too.

    A command that exits by itself may leave a daemon running.
    """
    process = subprocess.Popen(command, start_new_session=True, **options)
    is_posix = os.name == "posix"
    with watchdog(__name__, str(process.pid)) if is_posix else nullcontext():
        try:
            return process.wait(timeout)
        except BaseException:
            if is_posix:
                _end_session(process.pid)
            process.kill()
            process.wait()
            raise


def _end_session(leader: int) -> None:
    """Terminate a session's processes and their descendants, and kill those that stay."""
    members = _members(leader, set())
    for how in (signal.SIGTERM, signal.SIGKILL):
        for target in (-leader, *members):
            with suppress(ProcessLookupError, PermissionError):
                os.kill(target, how)
        deadline = time.monotonic() + GRACE_SECONDS
        while (members := _members(leader, members)) and time.monotonic() < deadline:
            time.sleep(0.01)


def _members(leader: int, known: set[int]) -> set[int]:
    """The live processes that are in the session or known, and their descendants.

    Programs such as `timeout` and `setsid` leave the process group. Only Linux's /proc shows them.
    """
    parents, found = {}, set()
    for file in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):  # it has just ended
            fields = (file / "stat").read_bytes().rpartition(b")")[2].split()
            pid, (state, parent, _group, session) = int(file.name), fields[:4]
            if state != b"Z":
                parents[pid] = int(parent)
                if int(session) == leader or pid in known:
                    found.add(pid)
    while children := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= children
    return found


if __name__ == "__main__":
    _end_session(int(sys.argv[1]))
