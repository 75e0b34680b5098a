"""Finds and opens users' files, compressed or not, and says what is wrong when that fails."""

import glob
import io
import lzma
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from xopen import xopen

from etl.errors import UserError
from etl.progress import bar

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

COMPRESSED = {".gz", ".bz2", ".bzip2", ".xz", ".zst"}
MAX_LINE = 32_000_000  # characters; War and Peace has a tenth as many


def find_files(patterns: Iterable[str], folder: Path) -> list[Path]:
    """The files that paths, folders and globs name, each once, in a stable order."""
    found: dict[Path, None] = {}
    for pattern in patterns:
        named = folder / Path(pattern).expanduser()
        matches = [named] if named.exists() else _matching(pattern, folder)
        files = sorted(file for match in matches for file in _files_under(match))
        if not files:
            problem = "holds no files" if matches else "does not exist"
            raise UserError(f"{os.path.normpath(named)} {problem}. Check the path.")
        found |= dict.fromkeys(Path(os.path.normpath(file)) for file in files)
    return list(found)


def _matching(pattern: str, folder: Path) -> list[Path]:
    # Unlike Path.glob, this takes absolute patterns and passes over hidden files.
    names = glob.glob(str(Path(pattern).expanduser()), root_dir=folder, recursive=True)  # noqa: PTH207
    return [folder / name for name in names]


def _files_under(path: Path) -> list[Path]:
    return [file for file in _matching("**", path) if file.is_file()] if path.is_dir() else [path]


def suffix(path: Path) -> str:
    """The ending that tells a file's format: '.jsonl' for 'Docs.JSONL.gz'."""
    name = Path(path.name.lower())
    return name.with_suffix("").suffix if name.suffix in COMPRESSED else name.suffix


class _Metered(io.FileIO):
    """A file that shows how much of it has been read."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.progress = bar(path.name, path.stat().st_size, "B")

    def readinto(self, buffer: "memoryview", /) -> int:  # type: ignore[override]
        size = super().readinto(buffer) or 0
        self.progress.update(size)
        return size


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    try:
        with (
            _Metered(path) as raw,
            raw.progress,
            xopen(io.BufferedReader(raw, 1 << 20), "rb", threads=0) as file,
        ):
            yield file
    except EOFError:
        raise UserError(f"{path} is cut short. Download or copy it again.") from None
    except (OSError, lzma.LZMAError, zlib.error, ZstdError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UserError(f"Cannot read {path}: {reason}.") from None


@contextmanager
def open_text(path: Path, encoding: str = "utf-8-sig") -> Iterator[TextIO]:
    try:
        with open_binary(path) as file:
            yield io.TextIOWrapper(file, encoding)
    except UnicodeError:
        raise UserError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its"
            ' encoding in the `encoding` setting, such as "cp1252" or "utf-16".'
        ) from None


def read_lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[tuple[int, str]]:
    """A file's lines with their numbers. One past the limit is refused before it is all read."""
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise UserError(
                    f"{path}, line {number} is longer than the limit of {MAX_LINE:,} characters."
                    " Check the file's format, or split the line."
                )
            yield number, line
