"""The `corpus` source: documents in files, folders and globs."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from thesaurus_etl.errors import UserError, suggestion
from thesaurus_etl.extras import MissingExtraError
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus import plain
from thesaurus_etl.sources.corpus.fields import Fields
from thesaurus_etl.sources.corpus.file import CorpusFile, NoDocumentsError
from thesaurus_etl.sources.corpus.formats import READERS, format_of
from thesaurus_etl.sources.corpus.markup import Prose
from thesaurus_etl.sources.source import Reading, Rejects, Source, listed

# Given files and their names, it yields each one's documents, or None to leave it to the caller.
ReadAhead = Callable[[list[tuple[Path, str]]], Iterable[list[Document] | None]]


class DocumentSource(Source, frozen=True, kw_only=True):
    """A source whose documents may be records with named fields."""

    id_field: str | None = None
    text_field: str | tuple[str, ...] = ()
    selector: str | None = None
    code: bool = False

    @property
    def fields(self) -> Fields:
        return Fields(self.id_field, listed(self.text_field))

    @property
    def prose(self) -> Prose:
        return Prose(self.selector, self.code)


class Corpus(DocumentSource, frozen=True, kw_only=True):
    format: str | None = None
    exclude: str | tuple[str, ...] = ()

    @property
    def excluded_globs(self) -> tuple[str, ...]:
        return listed(self.exclude)

    def records(self, reading: Reading) -> Iterator[Document]:
        return (document for _, document in self.read(reading, self.files(reading)))

    def read(
        self, reading: Reading, paths: list[Path], read_ahead: ReadAhead | None = None
    ) -> Iterator[tuple[str, Document]]:
        """Yield each document with the name of its file.

        A file that proves unreadable is noted in the rejects, perhaps after some of its documents.
        """
        # Wrong settings are refused first, or they would be reported as a fault of each file.
        if (named := self.format) is not None and named not in READERS:
            raise UserError(f"'{named}' is not a `format`. {suggestion(named, READERS)}")
        self.prose.check()
        files, rejects = [(path, reading.name(path)) for path in paths], reading.rejects
        wanted = [(path, name) for path, name in files if name not in reading.unchanged]
        ready = iter(read_ahead(wanted) if read_ahead else repeat(None))
        for path, name in files:
            if not (own := reading.unchanged.get(name)):
                own = Rejects()
                documents = next(ready) or self._readable(path, name, replace(reading, rejects=own))
                yield from zip(repeat(name), documents)
            rejects.include(name, own)
        if rejects.skipped == len(files):
            raise UserError(next(iter(rejects.unreadable.values()), rejects.skipped_examples[0]))

    def _readable(self, path: Path, name: str, reading: Reading) -> Iterator[Document]:
        try:
            yield from self.documents(path, name, reading)
        except MissingExtraError:
            raise
        except NoDocumentsError as error:
            reading.rejects.skip(str(error))
        except UserError as error:
            reading.rejects.skip_unreadable(name, str(error))
        except OSError as error:
            reading.rejects.skip_unreadable(name, f"Cannot read {path}: {error.strerror}.")

    def can_read_any(self, reading: Reading, paths: list[Path], names: Container[str]) -> bool:
        """Tell whether any of the files with these names can be read to its end."""
        for path in paths:
            if reading.name(path) in names:
                with suppress(UserError, OSError):
                    deque(self.documents(path, "", replace(reading, rejects=Rejects())), maxlen=0)
                    return True
        return False

    def documents(self, path: Path, name: str, reading: Reading) -> Iterator[Document]:
        encoding, rejects, language = self.text_encoding, reading.rejects, reading.language
        file = CorpusFile(path, name, encoding, self.fields, self.prose, rejects, language)
        for document in READERS[format_of(path, self.format, encoding)](file):
            if document.text and not document.text.isspace():
                yield from plain.in_parts(document)

    def is_annotated(self, reading: Reading) -> bool:
        """Tell whether any of the files is in a format that has tags and dependencies."""
        for path in self.files(reading):
            with suppress(UserError, OSError):
                if format_of(path, self.format, self.text_encoding) in ("conllu", "vertical"):
                    return True
        return False
