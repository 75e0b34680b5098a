"""Finds the files that users' paths, folders and globs name.

It works on strings, since making a Path costs more than finding the file.
"""
# ruff: noqa: PTH110, PTH111, PTH112, PTH114, PTH116, PTH118, PTH120, PTH206

import os
import re
import stat
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

from thesaurus_etl.errors import UserError

MOST_FILES = 500_000  # in a source; their names and checksums are one value in the database
ANY_DEPTH = "**"
_WILDCARD = re.compile(r"[*?[]")

Parts = tuple[str, ...]  # of a glob: the names between its slashes


def find_files(
    patterns: Iterable[str], folder: Path, own: Iterable[Path] = (), exclude: Sequence[str] = ()
) -> list[Path]:
    """List the files that these patterns name, each once, in a stable order.

    Folders and globs pass over hidden files, the project's `own` files and folders, and whatever
    the globs in `exclude` match. A folder that cannot be opened and a link whose target is gone
    are listed too, so that whoever reads them reports it.
    """
    is_excluded = _exclusion(own, exclude, folder)
    found: dict[str, None] = {}
    for pattern in patterns:
        glob = Path(pattern).expanduser()
        named = os.path.normpath(folder / glob)
        if os.path.isdir(folder / glob):
            matches = _walk(str(folder / glob), (), is_excluded)
        elif os.path.exists(folder / glob):
            matches = iter([named])
        else:
            matches = _walk(str(folder), glob.parts, is_excluded)
        files = {*map(os.path.normpath, islice(matches, MOST_FILES + 1))}
        if not files:
            is_there = os.path.isdir(named) or any(_walk(str(folder), glob.parts, lambda _: False))
            problem = "holds no files" if is_there else "does not exist"
            raise UserError(f"{named} {problem}. Check the path{' and `exclude`' * bool(exclude)}.")
        found |= dict.fromkeys(sorted(files, key=lambda file: file.split(os.sep)))
        if len(found) > MOST_FILES:
            raise UserError(
                f"{named} takes the source past the limit of {MOST_FILES:,} files. Check the path,"
                " or divide the files among several sources."
            )
    return [*map(Path, found)]


def _walk(start: str, glob: Parts, is_excluded: Callable[[str], bool]) -> Iterator[str]:
    """Yield the files that the glob matches, and all those in the folders that it matches."""
    waiting, entered = deque([(start, glob)]), set()
    while waiting:
        path, parts = waiting.popleft()
        try:
            status = os.stat(path)
            place = (status.st_dev, status.st_ino, parts)
            if stat.S_ISREG(status.st_mode) and not parts and not is_excluded(path):
                yield path
            if not stat.S_ISDIR(status.st_mode) or place in entered:
                continue
            entered.add(place)
            if parts and not _WILDCARD.search(parts[0]):
                waiting.appendleft((os.path.join(path, parts[0]), parts[1:]))
                continue
            part = parts[0] if parts else "*"
            rest = parts if part == ANY_DEPTH else parts[1:]
            if part == ANY_DEPTH:
                waiting.appendleft((path, parts[1:]))
            links = []
            for entry in _entries(path, part):
                if is_excluded(entry.path):
                    continue
                if entry.is_symlink():
                    links.append(entry.path)
                elif entry.is_dir():
                    waiting.appendleft((entry.path, rest))
                elif entry.is_file() and not rest:
                    yield entry.path
            # Links come last, so that a folder goes by its own name if it has one here.
            waiting.extend((link, rest) for link in sorted(links) if not _leads_back(link))
        except OSError as error:
            is_absent = isinstance(error, FileNotFoundError | NotADirectoryError)
            if not is_absent or os.path.islink(path):
                yield path


def _entries(folder: str, pattern: str) -> Iterator[os.DirEntry[str]]:
    """Yield what matches in a folder. Only a pattern with a leading dot matches hidden names."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if (entry.name[0] != "." or pattern[0] == ".") and fnmatch(entry.name, pattern):
                yield entry


def _leads_back(link: str) -> bool:
    """Tell whether a link points to a folder that it lies in."""
    return Path(os.path.realpath(os.path.dirname(link))).is_relative_to(os.path.realpath(link))


def _exclusion(own: Iterable[Path], globs: Iterable[str], folder: Path) -> Callable[[str], bool]:
    prefixes = tuple(os.path.normpath(path) + os.sep for path in own)
    endings = []
    for glob in globs:
        anchored = os.path.normpath(folder / os.path.expanduser(glob))
        parts = Path(anchored if re.match(r"(~|\.\.?)/", glob) else glob).parts
        if ending := parts[:-1] if parts[-1:] == (ANY_DEPTH,) else parts:
            endings.append(ending)

    def is_excluded(path: str) -> bool:
        path = os.path.normpath(path)
        if (path + os.sep).startswith(prefixes):
            return True
        return any(_ends_with(["/", *path.split(os.sep)[1:]], ending) for ending in endings)

    return is_excluded


def _ends_with(names: Sequence[str], glob: Parts) -> bool:
    if not glob:
        return True
    if glob[-1] == ANY_DEPTH:
        return any(_ends_with(names[:end], glob[:-1]) for end in range(len(names) + 1))
    return bool(names) and fnmatch(names[-1], glob[-1]) and _ends_with(names[:-1], glob[:-1])
