"""The `corpus` source: documents in files, folders and globs."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from etl.corpus import annotated, formatted, plain, structured
from etl.corpus.fields import Fields
from etl.corpus.file import CorpusFile, NoDocumentsError
from etl.errors import UserError, suggestion
from etl.files import GENERATED, open_binary, suffix
from etl.records import Document
from etl.source import Reading, Rejects, Source

READERS: dict[str, Callable[[CorpusFile], Iterator[Document]]] = {
    "text": plain.read_text,
    "jsonl": structured.read_json_lines,
    "json": structured.read_json,
    "csv": structured.read_table,
    "tsv": structured.read_table,
    "wikiextractor": plain.read_wikiextractor,
    "conllu": annotated.read_conllu,
    "vertical": annotated.read_vertical,
    "html": formatted.read_html,
    "markdown": formatted.read_markdown,
    "pdf": formatted.read_pdf,
    "docx": formatted.read_docx,
}
SUFFIXES = {f".{name}": name for name in READERS} | {
    ".txt": "text",
    ".rst": "text",
    ".ndjson": "jsonl",
    ".vert": "vertical",
    ".vrt": "vertical",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
}
# How a file without a suffix begins.
OPENINGS = {
    "vertical": r"(?:<\w[^\t\n]*>\s*\n)+[^\t\n]+\t[^\t\n]+\t",
    "conllu": r"(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}",
    "html": r"(?i)<!doctype html|<html",
    "wikiextractor": r'<doc id="',
    "jsonl": r'\{\s*"',
}
BINARY_FORMATS = {"pdf", "docx"}
# Given files and their names, it has each one's documents ready, or None for one still to be read.
ReadAhead = Callable[[list[tuple[Path, str]]], Iterable[list[Document] | None]]


class DocumentSource(Source, frozen=True, kw_only=True):
    """A source whose documents may be records with named fields."""

    id_field: str | None = None
    text_field: str | tuple[str, ...] = ()

    @property
    def fields(self) -> Fields:
        text = self.text_field
        return Fields(self.id_field, (text,) if isinstance(text, str) else text)


class Corpus(DocumentSource, frozen=True, kw_only=True):
    format: str | None = None

    def records(self, reading: Reading, read_ahead: ReadAhead | None = None) -> Iterator[Document]:
        if self.format is not None and self.format not in READERS:
            raise UserError(
                f"'{self.format}' is not a `format`. {suggestion(self.format, READERS)}"
            )
        files = [(path, _name(path, reading.folder)) for path in self.files(reading)]
        ready = read_ahead(files) if read_ahead else [None] * len(files)
        skipped = 0
        for (path, name), documents in zip(files, ready, strict=True):
            try:
                yield from documents or self.documents(path, name, reading.rejects)
            except NoDocumentsError as error:
                skipped += 1
                if skipped == len(files):
                    raise
                reading.rejects.skip(str(error))

    def documents(self, path: Path, name: str, rejects: Rejects) -> Iterator[Document]:
        file = CorpusFile(path, name, self.text_encoding, self.fields, rejects)
        for document in READERS[self._format_of(path)](file):
            if document.text and not document.text.isspace():
                yield from plain.in_parts(document)

    def is_annotated(self, reading: Reading) -> bool:
        """Whether any of the files is in a format that has tags and dependencies."""
        for path in self.files(reading):
            with suppress(NoDocumentsError):
                if self._format_of(path) in ("conllu", "vertical"):
                    return True
        return False

    def _format_of(self, path: Path) -> str:
        ending = suffix(path)
        if path.name.startswith("~$"):
            raise NoDocumentsError(f"{path} is the lock file of an open document.")
        known = SUFFIXES.get(ending)
        if known in ("text", "html", None) and _is_generated(path):
            raise NoDocumentsError(f"{path} is an export or a report of a thesaurus.")
        if known and (self.format is None or known not in BINARY_FORMATS):
            return self.format or known
        if self.format in BINARY_FORMATS:
            return self.format
        # What follows the dot in "minutes.2024" or "Dr. Who" says nothing of the format.
        has_suffix = re.fullmatch(r"\.([a-z][a-z0-9]*|7z)", ending)
        if has_suffix and self.format is None:
            # WaCky's files end in .xml, though they are not XML.
            if ending == ".xml" and self._by_opening(path) == "vertical":
                return "vertical"
            raise NoDocumentsError(
                f"{path} is not in a known document format. If it is text, set `format`."
            )
        if not (found := self._by_opening(path)):
            raise NoDocumentsError(f"{path} is not text. If it is, set its `encoding`.")
        return self.format or found

    def _by_opening(self, path: Path) -> str | None:
        with open_binary(path) as file:
            head = file.read(4096).decode(self.text_encoding, "replace").lstrip()
        if "\0" in head or head.startswith("%PDF"):
            return None
        return next((name for name, start in OPENINGS.items() if re.match(start, head)), "text")


def _is_generated(path: Path) -> bool:
    with path.open("rb", buffering=0) as file:
        start = file.read(100)
    return start.startswith(f"# {GENERATED}".encode()) or f"<!-- {GENERATED} -->".encode() in start


def _name(path: Path, folder: Path) -> str:
    name = path.as_posix().removeprefix(folder.as_posix().rstrip("/") + "/")
    return name.encode(errors="replace").decode()  # a file's name need not be valid Unicode
