"""Stores documents as arrays of form ids, by content hash. A text is tokenised only once."""

import hashlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import compress, repeat
from typing import Any

import numpy as np
from sqlalchemy import Connection, delete, func, select

from thesaurus.ingest.annotations import PARSED, TAGGED
from thesaurus.ingest.reading import read_documents
from thesaurus.ingest.records import storable
from thesaurus.ingest.sources import Contents, Load
from thesaurus.ingest.unreadable import replacing_readable
from thesaurus.runtime.fingerprints import work_fingerprint
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Ints
from thesaurus_etl.hashing import digest
from thesaurus_etl.models.parsing.packing import Packed, pack
from thesaurus_etl.records import Document, Record
from thesaurus_etl.text.chunks import BATCH_CHARACTERS, tokenise_corpus

BATCH_NAMES, BATCH_ANNOTATIONS = 100_000, 100
SALT = "2 "  # stored builds know their documents by these hashes, so it must never change


def store_documents(load: Load) -> Contents:
    """Replace a source's documents, but for those of its unchanged and unreadable files.

    Return the source's volumes, and a fingerprint of the set of its texts and their parses.
    """
    connection, source_id, job, reading, paths, workers = load
    tokeniser = work_fingerprint(tokenise_corpus)
    intake = _Intake(connection, source_id, tokeniser)
    mapper = partial(workers.map, interpreted=True)
    with replacing_readable(connection, source_id, reading):
        batches = intake.new_batches(read_documents(job.source, reading, paths, workers))
        for documents in tokenise_corpus(batches, _Forms(connection).ids, mapper):
            intake.store(documents)
    return _summary(connection, source_id, tokeniser)


def _summary(connection: Connection, source_id: int, tokeniser: str) -> Contents:
    listed, annotation = tables.source_document.c, tables.annotation.c
    volumes, content = Counter(documents=0, characters=0), hashlib.sha256(tokeniser.encode())
    texts = select(listed.hash, func.max(listed.characters)).where(listed.source_id == source_id)
    for key, characters in copy.read(connection, texts.group_by(listed.hash).order_by(listed.hash)):
        content.update(key)
        volumes["documents"] += 1
        volumes["characters"] += characters
    parses = select(*annotation[Packed._fields]).where(annotation.source_id == source_id)
    for row in copy.read(connection, parses.order_by(annotation.hash)):
        packed = Packed(*row)
        content.update(digest("\n".join([*packed[:-1], packed.heads.tobytes().hex()])))
        for unit, column in ((TAGGED, packed.tags), (PARSED, packed.dependencies)):
            volumes[unit] += sum(map(bool, column.split("\t")))
    return dict(volumes), content.hexdigest()[:32]


class _Intake:
    def __init__(self, connection: Connection, source_id: int, tokeniser: str) -> None:
        self.connection, self.source_id, self.tokeniser = connection, source_id, tokeniser
        self._names: list[tuple[Any, ...]] = []
        self._annotations: list[tuple[Any, ...]] = []
        self._awaited: deque[list[bytes]] = deque()

    def new_batches(self, records: Iterable[tuple[str, Record]]) -> Iterator[list[str]]:
        current = select(tables.document.c.hash).filter_by(tokeniser=self.tokeniser)
        stored = {row[0] for row in copy.read(self.connection, current)}
        annotated: set[bytes] = set()
        batch: dict[bytes, str] = {}
        size = 0
        for file, record in records:
            assert isinstance(record, Document)
            if not (text := record.text.strip()):
                continue
            key = digest(SALT + text)
            self._names.append((self.source_id, storable(record.name), key, file, len(text)))
            if record.sentences and key not in annotated:
                annotated.add(key)
                is_parsed = any(word.dependency for words in record.sentences for word in words)
                packed = map(storable, pack(record.sentences))
                self._annotations.append((self.source_id, key, is_parsed, *packed))
            if key not in stored:
                stored.add(key)
                batch[key] = text
                size += len(text)
            if len(self._names) >= BATCH_NAMES or len(self._annotations) >= BATCH_ANNOTATIONS:
                self._flush()
            if size >= BATCH_CHARACTERS:
                yield self._awaiting(batch)
                batch, size = {}, 0
        self._flush()
        if batch:
            yield self._awaiting(batch)

    def _awaiting(self, batch: dict[bytes, str]) -> list[str]:
        self._awaited.append(list(batch))
        return list(batch.values())

    def _flush(self) -> None:
        copy.write(self.connection, tables.source_document, self._names)
        copy.write(self.connection, tables.annotation, self._annotations)
        self._names, self._annotations = [], []

    def store(self, documents: list[Ints]) -> None:
        """These replace any forms that another version of the tokeniser gave the same texts."""
        table, hashes = tables.document, self._awaited.popleft()
        self.connection.execute(delete(table).where(copy.among(table.c.hash, hashes)))
        copy.write(self.connection, table, zip(hashes, documents, repeat(self.tokeniser)))


class _Forms:
    """Numbers the forms, and stores those that are new."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._last = connection.scalar(select(func.max(tables.form.c.id))) or 0

    @cached_property
    def _known(self) -> dict[str, int]:
        form = tables.form
        return dict(copy.read(self.connection, select(form.c.text, form.c.id)))

    def ids(self, forms: list[str]) -> Ints:
        ids = np.fromiter(map(self._known.get, forms, repeat(0)), np.int32, len(forms))
        new = list(compress(forms, (ids == 0).tolist()))
        numbers = range(self._last + 1, self._last + 1 + len(new))
        ids[ids == 0] = numbers
        self._last += len(new)
        self._known.update(zip(new, numbers, strict=True))
        copy.write(self.connection, tables.form, zip(numbers, new, strict=True))
        return ids
