"""What the reader of each document format is given."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from thesaurus_etl.errors import UserError
from thesaurus_etl.extras import missing_extra
from thesaurus_etl.io.files import MAX_LINE, open_binary, open_text, read_lines
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.fields import Fields
from thesaurus_etl.sources.corpus.markup import Prose
from thesaurus_etl.sources.corpus.notices import without_notice
from thesaurus_etl.sources.source import Rejects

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
    language: str

    def lines(self) -> Iterator[tuple[int, str]]:
        return read_lines(self.path, self.encoding)

    def read_text(self, most: int = MAX_WHOLE_FILE) -> str:
        with open_text(self.path, self.encoding) as file:
            text = file.read(most + 1)
        self.check_size(len(text), most)
        return text

    def read_bytes(self, most: int = MAX_WHOLE_FILE) -> bytes:
        with open_binary(self.path) as file:
            data = file.read(most + 1)
        self.check_size(len(data), most)
        return data

    def as_document(self, text: str) -> Iterator[Document]:
        """Yield the one document of a file that is read whole."""
        if not (text := without_notice(text.strip())):
            raise NoDocumentsError(
                f"{self.path} has no text. If it is a scan, run OCR on it; if it is all code, set"
                " `code = true`."
            )
        yield Document(self.name, text)

    def library(self, name: str) -> ModuleType:
        """Import a module of the `documents` extra."""
        try:
            return importlib.import_module(name)
        except ImportError:
            raise missing_extra("documents", f"Reading {self.path}") from None

    def reject(self, line: int, reason: str) -> None:
        self.rejects.add(self.path, line, reason)

    def too_long(self, line: int, what: str, remedy: str = "Check the file's format") -> UserError:
        return UserError(
            f"{self.path}, line {line}: {what} is longer than the limit of {MAX_LINE:,} characters."
            f" {remedy}."
        )

    def damaged(self, kind: str) -> UserError:
        return UserError(f"{self.path} is damaged, or is not a {kind} file. Replace or remove it.")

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
