"""Sentence-embedding vectors of texts. Each is computed once, and cached in the database."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import select

from thesaurus.evidence import Evidence
from thesaurus.ingest.model_choice import model_name
from thesaurus.runtime.timing import timed
from thesaurus.runtime.workers import slices
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Floats
from thesaurus_etl.hashing import digest
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.progress import bar


def encoder(evidence: Evidence) -> Encoder:
    name, folder = model_name(evidence.config), evidence.project.folder
    revision = evidence.config.embedding.revision
    return evidence.keep("encoder", lambda: Encoder(name, folder, revision))


def embed(evidence: Evidence, texts: Sequence[str]) -> Floats:
    model, table = encoder(evidence), tables.embedding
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

    with evidence.engine.connect() as connection:
        for key, vector in copy.read(
            connection, select(table).where(copy.among(table.c.hash, places))
        ):
            put(key, vector)
    if places:
        missing = list(places)
        batches = [missing[part] for part in slices(len(missing), 500)]
        asked = [[texts[places[key][0]] for key in batch] for batch in batches]
        with (
            timed("embedding", evidence.stages.timings),
            bar("embedding", len(missing)) as progress,
        ):
            for batch, found in zip(
                batches, evidence.workers.map(model.encode, asked), strict=True
            ):
                # Each batch is committed, so that a build that is killed loses little.
                with evidence.engine.begin() as connection:
                    copy.write(connection, table, zip(batch, found, strict=True))
                for key, vector in zip(batch, found, strict=True):
                    put(key, vector)
                progress.update(len(batch))
    return embed(evidence, [""])[:0] if vectors is None else vectors
