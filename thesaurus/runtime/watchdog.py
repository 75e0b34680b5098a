"""Cleans up after a process that is killed, whatever the signal."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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
