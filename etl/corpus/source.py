"""The `corpus` source: documents in files, folders and globs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from etl.corpus import plain
from etl.corpus.fields import Fields
from etl.corpus.file import CorpusFile, NoDocumentsError
from etl.corpus.formats import READERS, format_of
from etl.corpus.markup import Prose
from etl.errors import UserError, suggestion
from etl.records import Document
from etl.source import Reading, Rejects, Source

# Given files and their names, it has each one's documents ready, or None for one still to be read.
ReadAhead = Callable[[list[tuple[Path, str]]], Iterable[list[Document] | None]]


class DocumentSource(Source, frozen=True, kw_only=True):
    """A source whose documents may be records with named fields."""

    id_field: str | None = None
    text_field: str | tuple[str, ...] = ()
    selector: str | None = None
    code: bool = False

    @property
    def fields(self) -> Fields:
        text = self.text_field
        return Fields(self.id_field, (text,) if isinstance(text, str) else text)

    @property
    def prose(self) -> Prose:
        return Prose(self.selector, self.code)


class Corpus(DocumentSource, frozen=True, kw_only=True):
    format: str | None = None

    def records(self, reading: Reading, read_ahead: ReadAhead | None = None) -> Iterator[Document]:
        if self.format is not None and self.format not in READERS:
            raise UserError(
                f"'{self.format}' is not a `format`. {suggestion(self.format, READERS)}"
            )
        self.prose.check()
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
        file = CorpusFile(path, name, self.text_encoding, self.fields, self.prose, rejects)
        for document in READERS[format_of(path, self.format, self.text_encoding)](file):
            if document.text and not document.text.isspace():
                yield from plain.in_parts(document)

    def is_annotated(self, reading: Reading) -> bool:
        """Whether any of the files is in a format that has tags and dependencies."""
        for path in self.files(reading):
            with suppress(NoDocumentsError):
                if format_of(path, self.format, self.text_encoding) in ("conllu", "vertical"):
                    return True
        return False


def _name(path: Path, folder: Path) -> str:
    name = path.as_posix().removeprefix(folder.as_posix().rstrip("/") + "/")
    return name.encode(errors="replace").decode()  # a file's name need not be valid Unicode
