"""Sentence-embedding vectors of texts. Each is computed once, and cached in the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sqlalchemy import select

from thesaurus.config import Project
from thesaurus.ingest.model_choice import model_name
from thesaurus.runtime.timing import timed
from thesaurus.runtime.workers import Workers, slices
from thesaurus.store import copy, tables
from thesaurus.store.stages import Stages
from thesaurus_etl.arrays import Floats
from thesaurus_etl.hashing import digest
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.progress import bar
from thesaurus_etl.text.languages import language_of


@dataclass(frozen=True, eq=False)
class Embedder:
    project: Project
    stages: Stages
    workers: Workers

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
        model, table = self._model, tables.embedding
        places: dict[bytes, list[int]] = {}
        for place, text in enumerate(texts):
            places.setdefault(digest(f"{model.checksum} {text}"), []).append(place)
        vectors: Floats | None = None

        def put(key: bytes, vector: Floats) -> None:
            nonlocal vectors
            if vectors is None:
                vectors = np.empty((len(texts), len(vector)), np.float32)
            for place in places.pop(key, ()):
                vectors[place] = vector

        with self.stages.engine.connect() as connection:
            for key, vector in copy.read(
                connection, select(table).where(copy.among(table.c.hash, places))
            ):
                put(key, vector)
        if places:
            missing = list(places)
            batches = [missing[part] for part in slices(len(missing), 500)]
            asked = [[texts[places[key][0]] for key in batch] for batch in batches]
            with (
                timed("embedding", self.stages.timings),
                bar("embedding", len(missing)) as progress,
            ):
                for batch, found in zip(
                    batches, self.workers.map(model.encode, asked), strict=True
                ):
                    # Each batch is committed, so that a build that is killed loses little.
                    with self.stages.engine.begin() as connection:
                        copy.write(connection, table, zip(batch, found, strict=True))
                    for key, vector in zip(batch, found, strict=True):
                        put(key, vector)
                    progress.update(len(batch))
        return self.embed([""])[:0] if vectors is None else vectors
