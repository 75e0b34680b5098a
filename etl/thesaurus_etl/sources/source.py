"""What every source has: settings, an origin, and a stream of records."""

import codecs
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.finding import find_files
from thesaurus_etl.records import Record

MOST_EXAMPLES = 5


@dataclass
class Rejects:
    """A source's malformed lines and skipped files: all are counted, and the first few named."""

    count: int = 0
    examples: list[str] = field(default_factory=list)
    skipped: int = 0
    skipped_examples: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  # each such skipped file, and why
    by_file: dict[str, "Rejects"] = field(default_factory=dict)  # of a corpus's files that have any

    def include(self, name: str, own: "Rejects") -> None:
        """Add those of one file."""
        if own.count or own.skipped:
            self.by_file[name] = own
            self.count, self.skipped = self.count + own.count, self.skipped + own.skipped
            self.examples = (self.examples + own.examples)[:MOST_EXAMPLES]
            self.skipped_examples = (self.skipped_examples + own.skipped_examples)[:MOST_EXAMPLES]
            self.unreadable |= own.unreadable

    def add(self, path: Path, line: int, reason: str) -> None:
        self.count += 1
        if len(self.examples) < MOST_EXAMPLES:
            self.examples.append(f"{path}, line {line}: {reason}")

    def skip(self, reason: str) -> None:
        """Note a file that was passed over, in a sentence that names it."""
        self.skipped += 1
        if len(self.skipped_examples) < MOST_EXAMPLES:
            self.skipped_examples.append(reason)

    def skip_unreadable(self, name: str, reason: str) -> None:
        """Note a file that is damaged or cannot be opened, or a folder that cannot be."""
        self.skip(reason)
        self.unreadable[name] = reason

    def check(self, path: Path, rejected: int, lines: int, expected: str) -> None:
        """Fail a file that is mostly unreadable: it is in another format, or damaged."""
        if rejected * 2 > lines:
            raise UserError(
                f"{path} does not look like {expected}: {rejected} of {lines} lines are"
                f" unreadable. The first: {self.examples[0]}"
            )


@dataclass(frozen=True)
class Reading:
    """The circumstances of one read of a source."""

    folder: Path  # what relative paths start from
    language: str = "en"
    rejects: Rejects = field(default_factory=Rejects)
    excluded: frozenset[Path] = frozenset()  # files and folders that hold something else
    base_uri: str = "https://example.org/thesaurus/"  # what relative URIs start from
    # A corpus's files that are as they were last read, and are passed over, with their rejects
    unchanged: Mapping[str, Rejects] = field(default_factory=dict)

    def name(self, path: Path) -> str:
        """Name a file as its documents are named."""
        name = path.as_posix().removeprefix(self.folder.as_posix().rstrip("/") + "/")
        return name.encode(errors="replace").decode()  # a file's name need not be valid Unicode


class Source(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """A `[sources.NAME]` table of the configuration. Subclasses add settings as fields."""

    path: str | tuple[str, ...] = ()
    encoding: str = "utf-8"
    licence: str = ""

    @property
    def patterns(self) -> tuple[str, ...]:
        return listed(self.path)

    @property
    def excluded_globs(self) -> tuple[str, ...]:
        return ()

    @property
    def text_encoding(self) -> str:
        try:
            name = codecs.lookup(self.encoding).name
        except LookupError:
            raise UserError(f"'{self.encoding}' is not a known `encoding`.") from None
        return "utf-8-sig" if name == "utf-8" else name

    def origin(self) -> str:
        """Where the data comes from, in words that are safe to store and show."""
        return ", ".join(self.patterns)

    def files(self, reading: Reading) -> list[Path]:
        """The files that decide the records. A source without any is read at every build."""
        if not self.patterns:
            raise UserError("It needs a `path`: a file, a folder or a glob.")
        return find_files(self.patterns, reading.folder, reading.excluded, self.excluded_globs)

    def records(self, reading: Reading) -> Iterator[Record]:
        raise NotImplementedError


def listed(setting: str | tuple[str, ...]) -> tuple[str, ...]:
    """The values of a setting that takes one, or a list of them."""
    return (setting,) if isinstance(setting, str) else setting
