"""Has a cluster decompress and split a corpus's files, which it is sent as they lie on disk.

A file that is too large to hold, or has anything wrong with it, is left to the ordinary reading:
that streams it, and words the messages.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from thesaurus.runtime.workers import Stored, Workers
from thesaurus_etl.errors import UserError
from thesaurus_etl.records import Document, Record
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading, Rejects, Source

LARGEST_FILE = 32_000_000  # bytes on disk
BATCH_BYTES, BATCH_FILES = 1_000_000, 200
BATCH_MEMORY = 200_000_000  # for its documents, at a byte a character and the sizes below
DOCUMENT_BYTES, PARSED_WORD_BYTES = 200, 300

_Named = tuple[Path, str]  # a file, and what its documents are named after
_Batch = list[tuple[str, str, bytes | None]]  # the file's own name, that name, and its bytes


def read_documents(
    source: Source, reading: Reading, paths: list[Path], workers: Workers
) -> Iterator[tuple[str, Record]]:
    """Yield each document with the name of its file, which is empty for a query's rows."""
    if not isinstance(source, Corpus):
        return zip(repeat(""), source.records(reading))
    # On one machine, holding whole files and passing them between processes costs too much memory.
    if workers is workers.local:
        return source.read(reading, paths)
    return source.read(reading, paths, partial(_read_ahead, source, reading.language, workers))


def _read_ahead(
    source: Corpus, language: str, workers: Workers, files: list[_Named]
) -> Iterator[list[Document] | None]:
    """Each file's documents, or None if it was left."""
    batches = (Stored(partial(_contents, batch)) for batch in _batches(files))
    for results in workers.map(partial(_split, source, language), batches):
        yield from results


def _batches(files: list[_Named]) -> Iterator[list[_Named]]:
    batch, size = [], 0
    for path, name in files:
        batch.append((path, name))
        with suppress(OSError):
            size += path.stat().st_size
        if size >= BATCH_BYTES or len(batch) == BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _contents(files: list[_Named]) -> _Batch:
    return [(path.name, name, _bytes(path)) for path, name in files]


def _bytes(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= LARGEST_FILE:  # a pipe can be read only once
            return path.read_bytes()
    return None


def _split(source: Corpus, language: str, batch: _Batch) -> list[list[Document] | None]:
    room = BATCH_MEMORY

    def documents(path: Path, name: str, data: bytes) -> list[Document] | None:
        nonlocal room
        found, rejects = [], Rejects()
        with suppress(UserError, OSError):
            path.write_bytes(data)
            for document in source.documents(path, name, Reading(path.parent, language, rejects)):
                found.append(document)
                if (room := room - _memory(document)) < 0 or rejects.count:
                    return None
            return found if rejects == Rejects() else None
        return None

    with TemporaryDirectory() as folder:
        return [
            None if data is None else documents(Path(folder, file), name, data)
            for file, name, data in batch
        ]


def _memory(document: Document) -> int:
    words = sum(map(len, document.sentences or ()))
    return DOCUMENT_BYTES + len(document.text) + PARSED_WORD_BYTES * words
