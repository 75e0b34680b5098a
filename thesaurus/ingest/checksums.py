"""Tells whether a source's files have changed, reading as few of them as it can."""

import hashlib
import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

Files = dict[str, list[str]]  # path -> [stamp, SHA-256]
# Large, because a thread waits for the interpreter's lock after each block.
BLOCK_BYTES = 1 << 23
UNREADABLE = "unreadable"


def sums(files: Files) -> dict[str, str]:
    return {name: checksum for name, (_, checksum) in files.items()}


class Checksums:
    """A file is read at most once, and only if its stamp (size and times) has changed."""

    def __init__(self, paths: list[Path], folder: Path, earlier: Files) -> None:
        self._paths = {
            os.path.relpath(path, folder).encode(errors="replace").decode(): path for path in paths
        }
        self._stamps = {name: _stamp(path) for name, path in self._paths.items()}
        self._earlier = earlier
        self._sums = {
            name: checksum
            for name, (stamp, checksum) in earlier.items()
            if stamp == self._stamps.get(name) and checksum != UNREADABLE
        }
        self._abandoned = Event()

    def are_unchanged(self) -> bool:
        sizes = {name: stamp.split()[0] for name, stamp in self._stamps.items()}
        earlier_sizes = {name: stamp.split()[0] for name, (stamp, _) in self._earlier.items()}
        return sizes == earlier_sizes and sums(self.files()) == sums(self._earlier)

    def unchanged_paths(self) -> list[Path]:
        return [
            self._paths[name]
            for name, (stamp, checksum) in self._earlier.items()
            if stamp.split()[:1] == self._stamps.get(name, "").split()[:1]
            and checksum == self._sum(name) != UNREADABLE
        ]

    def files(self) -> Files:
        return {name: [stamp, self._sum(name)] for name, stamp in self._stamps.items()}

    def _sum(self, name: str) -> str:
        if name not in self._sums:
            self._sums[name] = self._checksum(self._paths[name])
        return self._sums[name]

    def as_read(self) -> Files:
        """The same as `files`, to be asked once the source has read them.

        A file that changed meanwhile may have been read in one state and summed in another, so it
        gets a sum that no file has, and the next build reads it again.
        """
        return {
            name: [stamp, checksum if stamp == _stamp(self._paths[name]) else f"changing {stamp}"]
            for name, (stamp, checksum) in self.files().items()
        }

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
        """Read the files in a thread while the block runs. If the block fails, give up at once."""
        with ThreadPoolExecutor(1) as thread:
            reading = thread.submit(self.files)
            try:
                yield
                reading.result()
            except BaseException:
                self._abandoned.set()
                raise

    def _checksum(self, path: Path) -> str:
        digest = hashlib.sha256()
        try:
            with path.open("rb") as file:
                while block := file.read(BLOCK_BYTES):
                    if self._abandoned.is_set():
                        raise CancelledError
                    digest.update(block)
        except OSError:
            return UNREADABLE  # the source's reader says why
        return digest.hexdigest()


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return UNREADABLE
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
