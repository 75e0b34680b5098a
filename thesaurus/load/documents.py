"""Stores documents as arrays of form ids, by content hash. Only new ones are tokenised."""

import hashlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from etl.parsing.packing import Packed, pack
from etl.records import Document, ParsedWord, Record
from etl.text.tokens import Tokenised, tokenise
from thesaurus.fingerprints import ALGORITHMS, digest
from thesaurus.load.records import storable
from thesaurus.store import copy, tables
from thesaurus.workers import Workers

# The tokeniser gets quicker as a batch goes on, and meets fewer words that are new to it.
BATCH_CHARACTERS = 24_000_000
BATCH_ANNOTATIONS = 100


def store_documents(
    connection: Connection, source_id: int, records: Iterable[Record], workers: Workers
) -> tuple[dict[str, int], str]:
    """Returns the source's volumes, and a fingerprint of the set of its texts and their parses."""
    intake = _Intake(connection, source_id)
    for tokenised in workers.map(tokenise, intake.new_batches(records), interpreted=True):
        intake.store(tokenised)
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

    @cached_property
    def _form_ids(self) -> dict[str, int]:
        form = tables.form
        return dict(copy.read(self.connection, select(form.c.text, form.c.id)))

    def store(self, tokenised: Tokenised) -> None:
        ids = self._form_ids
        unknown = [form for form in tokenised.forms if form not in ids]
        added = list(enumerate(unknown, max(ids.values(), default=0) + 1))
        ids.update((form, form_id) for form_id, form in added)
        copy.write(self.connection, tables.form, added)
        renumbered = np.array([ids[form] for form in tokenised.forms], np.int32)
        documents = (renumbered[np.frombuffer(each, np.int32)] for each in tokenised.documents)
        rows = zip(self._awaited.popleft(), documents, strict=True)
        copy.write(self.connection, tables.document, rows)
