"""Which documents a build was made from. Each goes by the first eight bytes of its hash."""

import numpy as np
from sqlalchemy import Connection, select

from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Ints


def loaded_documents(connection: Connection) -> Ints:
    """List the loaded documents, in the order in which the corpus gives them."""
    query = select(tables.document.c.hash).order_by(tables.document.c.hash)
    return np.frombuffer(b"".join(key[:8] for (key,) in copy.read(connection, query)), "<i8")


def record_documents(connection: Connection, build_id: int, documents: Ints) -> None:
    copy.write(connection, tables.draft_corpus, [(build_id, documents.tobytes())])


def documents_of_build(connection: Connection, build_id: int) -> Ints:
    corpus = tables.draft_corpus.c
    hashes = connection.scalar(select(corpus.hashes).where(corpus.build_id == build_id))
    return np.frombuffer(hashes or b"", "<i8")
