"""Stores documents as arrays of form ids, by content hash. Only new ones are tokenised."""

import hashlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import compress, repeat
from typing import Any

import numpy as np
from sqlalchemy import Connection, func, select

from etl.arrays import Ints
from etl.parsing.packing import Packed, pack
from etl.records import Document, ParsedWord, Record
from etl.text.chunks import BATCH_CHARACTERS, tokenise_corpus
from thesaurus.fingerprints import ALGORITHMS, digest
from thesaurus.load.records import storable
from thesaurus.store import copy, tables
from thesaurus.workers import Workers

BATCH_ANNOTATIONS = 100


def store_documents(
    connection: Connection, source_id: int, records: Iterable[Record], workers: Workers
) -> tuple[dict[str, int], str]:
    """Returns the source's volumes, and a fingerprint of the set of its texts and their parses."""
    intake, mapper = _Intake(connection, source_id), partial(workers.map, interpreted=True)
    for documents in tokenise_corpus(intake.new_batches(records), _Forms(connection).ids, mapper):
        intake.store(documents)
    volumes = {"documents": len(intake.seen), "characters": intake.characters}
    content = b"".join([*sorted(intake.seen), *sorted(intake.annotations.digests)])
    return volumes | intake.annotations.volumes, hashlib.sha256(content).hexdigest()[:32]


class _Annotations:
    """The tags and dependencies that documents came with, stored under the documents' hashes."""

    def __init__(self, connection: Connection, source_id: int) -> None:
        self.connection, self.source_id = connection, source_id
        self.digests: list[bytes] = []
        self.volumes: Counter[str] = Counter()
        self._rows: list[tuple[Any, ...]] = []

    def add(self, key: bytes, sentences: list[list[ParsedWord]]) -> None:
        packed = Packed(*map(storable, pack(sentences)))
        parsed = sum(bool(word.dependency) for words in sentences for word in words)
        tagged = sum(bool(word.tag) for words in sentences for word in words)
        self.volumes.update({"tagged words": tagged, "parsed words": parsed})
        self.digests.append(digest("\n".join([*packed[:-1], packed.heads.tobytes().hex()])))
        self._rows.append((self.source_id, key, parsed > 0, *packed))
        if len(self._rows) >= BATCH_ANNOTATIONS:
            self.flush()

    def flush(self) -> None:
        copy.write(self.connection, tables.annotation, self._rows)
        self._rows.clear()


class _Intake:
    def __init__(self, connection: Connection, source_id: int) -> None:
        self.connection, self.source_id = connection, source_id
        self.seen: set[bytes] = set()
        self.characters = 0
        self.annotations = _Annotations(connection, source_id)
        self._awaited: deque[list[bytes]] = deque()

    def new_batches(self, records: Iterable[Record]) -> Iterator[list[str]]:
        stored = {row[0] for row in copy.read(self.connection, select(tables.document.c.hash))}
        names: list[tuple[int, str, bytes]] = []
        batch: dict[bytes, str] = {}
        size = 0
        for record in records:
            assert isinstance(record, Document)
            if not (text := record.text.strip()):
                continue
            key = digest(f"{ALGORITHMS} {text}")  # another tokeniser must not reuse these forms
            names.append((self.source_id, storable(record.name), key))
            if key not in self.seen:
                self.seen.add(key)
                self.characters += len(text)
                if record.sentences:
                    self.annotations.add(key, record.sentences)
                if key not in stored:
                    batch[key] = text
                    size += len(text)
            if len(names) >= 100_000:
                self._store_names(names)
            if size >= BATCH_CHARACTERS:
                yield self._awaiting(batch)
                batch, size = {}, 0
        self._store_names(names)
        self.annotations.flush()
        if batch:
            yield self._awaiting(batch)

    def _awaiting(self, batch: dict[bytes, str]) -> list[str]:
        self._awaited.append(list(batch))
        return list(batch.values())

    def _store_names(self, names: list[tuple[int, str, bytes]]) -> None:
        copy.write(self.connection, tables.source_document, names)
        names.clear()

    def store(self, documents: list[Ints]) -> None:
        rows = zip(self._awaited.popleft(), documents, strict=True)
        copy.write(self.connection, tables.document, rows)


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
