"""Sentence-embedding vectors of texts. Each is computed once, and cached in the database."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import delete, select, text

from thesaurus.config import Project
from thesaurus.ingest.model_choice import model_name
from thesaurus.runtime.packing import pack_vectors, unpack_vectors
from thesaurus.runtime.timing import timed
from thesaurus.runtime.workers import Workers, slices
from thesaurus.store import copy, tables
from thesaurus.store.stages import Stages
from thesaurus_etl.arrays import Floats
from thesaurus_etl.hashing import digest
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.progress import bar
from thesaurus_etl.text.languages import language_of

BATCH_TEXTS = 200


@dataclass(frozen=True, eq=False)
class Embedder:
    project: Project
    stages: Stages
    workers: Workers
    _used: set[bytes] = field(default_factory=set)

    @cached_property
    def _model(self) -> Encoder:
        config = self.project.config
        return Encoder(model_name(config), self.project.folder, config.embedding.revision)

    def fingerprinted(self) -> str:
        return self._model.checksum

    def if_default(self) -> "Embedder | None":
        """Give this embedder to the shipped trees only if its model is the one that they know."""
        config = self.project.config
        default = language_of(config.language).embedding_model
        return self if default and default.name == model_name(config) else None

    def embed(self, texts: Sequence[str]) -> Floats:
        keys, table = [digest(f"{self._model.checksum} {each}") for each in texts], tables.embedding
        self._used.update(keys)
        with self.stages.engine.connect() as connection:
            cached = select(table).where(copy.among(table.c.hash, {*keys}))
            packed = dict(copy.read(connection, cached))
        if missing := {
            key: each for key, each in zip(keys, texts, strict=True) if key not in packed
        }:
            with timed("embedding", self.stages.timings):
                packed.update(self._computed(missing))
        return unpack_vectors([*map(packed.__getitem__, keys)]) if keys else self.embed([""])[:0]

    def forget_unused(self) -> None:
        """Keep only what has been asked for. The caller has asked for all that a build needs."""
        table = tables.embedding
        with self.stages.engine.begin() as connection:
            unused = {key for (key,) in copy.read(connection, select(table.c.hash))} - self._used
            connection.execute(delete(table).where(copy.among(table.c.hash, unused)))

    def _computed(self, texts: Mapping[bytes, str]) -> Iterator[tuple[bytes, bytes]]:
        keys = [*texts]
        batches = [keys[part] for part in slices(len(keys), BATCH_TEXTS)]
        found = self.workers.map(self._model.encode, [[texts[key] for key in b] for b in batches])
        with bar("embedding", len(keys)) as progress:
            for batch, vectors in zip(batches, found, strict=True):
                rows = [*zip(batch, pack_vectors(vectors), strict=True)]
                # Each batch is committed, so that a build that is killed loses little.
                with self.stages.engine.begin() as connection:
                    connection.execute(text("SET LOCAL synchronous_commit = off"))
                    copy.write(connection, tables.embedding, rows)
                progress.update(len(batch))
                yield from rows
