"""Runs a command so that, if it is cut short, the processes that it started end with it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from thesaurus.runtime.watchdog import watchdog

GRACE_SECONDS = 2  # between SIGTERM and SIGKILL


def call(command: str | Sequence[str], timeout: float, **options: Any) -> int:
    """Like `subprocess.call`. A command that exits by itself may leave a daemon running."""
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
