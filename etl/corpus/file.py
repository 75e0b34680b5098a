"""What the reader of each document format is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from etl.corpus.fields import Fields
from etl.corpus.markup import Prose
from etl.errors import UserError
from etl.files import open_binary, open_text, read_lines
from etl.source import Rejects

MAX_WHOLE_FILE = 256_000_000  # for the formats that cannot be streamed
PART_SIZE = 1_000_000  # characters: a longer text becomes several documents of about this size


class NoDocumentsError(UserError):
    """A file is sound but holds no documents. Among other files, it is skipped."""


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    name: str  # what its documents are named after
    encoding: str
    fields: Fields
    prose: Prose
    rejects: Rejects

    def lines(self) -> Iterator[tuple[int, str]]:
        return read_lines(self.path, self.encoding)

    def read_text(self, most: int = MAX_WHOLE_FILE) -> str:
        with open_text(self.path, self.encoding) as file:
            text = file.read(most + 1)
        self.check_size(len(text), most)
        return text

    def read_bytes(self) -> bytes:
        with open_binary(self.path) as file:
            data = file.read(MAX_WHOLE_FILE + 1)
        self.check_size(len(data), MAX_WHOLE_FILE)
        return data

    def cut_short(self, line: int) -> UserError:
        return UserError(f"{self.path} is cut short in line {line}. Download or copy it again.")

    def check_size(self, size: int, most: int) -> None:
        if size > most:
            raise UserError(
                f"{self.path} holds more than {most // 10**6} MB, the limit for its format."
                " Split it, or convert it to plain text or JSON Lines."
            )


def part_name(name: str, part: int) -> str:
    return name if part == 1 else f"{name}#{part}"
