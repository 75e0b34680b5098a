"""Writes a file so that its readers see the old one or the new one, never a part."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from thesaurus_etl.errors import UserError

# /dev/stdout leads to a regular file when the shell redirects it, but that file is the shell's.
_DEVICE_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a path to write, which takes the place of `path` if the block succeeds.

    A symbolic link is followed. A device or a pipe cannot be replaced, and is yielded itself.
    The new file has the old one's permissions, unless it is `private` to its owner.
    """
    try:
        if path.exists() and (not path.is_file() or path.absolute().parent in _DEVICE_FOLDERS):
            yield path
            return
        target = Path(os.path.realpath(path))
        with TemporaryDirectory(prefix=".thesaurus-", dir=target.parent) as scratch:
            partial = Path(scratch, target.name)
            partial.touch(0o600 if private else 0o666)
            yield partial
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                _copy_owner(target, partial)
                if not private:
                    shutil.copymode(target, partial)
            partial.replace(target)
    except BrokenPipeError:
        raise  # the reader has seen enough
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """The same, for UTF-8 text."""
    with replacing(path) as partial, partial.open("a", encoding="utf-8", newline="") as file:
        yield file


def _copy_owner(old: Path, new: Path) -> None:
    owner = old.stat()
    with suppress(PermissionError):
        os.chown(new, -1, owner.st_gid)
        os.chown(new, owner.st_uid, -1)  # only root may
