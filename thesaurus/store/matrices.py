"""A stage's matrix, sparse or dense, as a table row for each of its rows that is not empty."""

from collections.abc import Iterable, Iterator
from itertools import compress, groupby, islice, repeat
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from scipy.sparse import csr_array, vstack
from sqlalchemy import Connection, Engine, select

from thesaurus.runtime.packing import (
    are_counts,
    pack_counts,
    pack_vectors,
    unpack_counts,
    unpack_vectors,
)
from thesaurus.runtime.spool import SpooledMatrix
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Floats, Ints, Sparse, narrowed, ranges
from thesaurus_etl.errors import UserError

Matrix: TypeAlias = "Sparse | Floats"
BATCH_ROWS = 500
_ROW = tables.matrix_row.c
_REPLACED = "A build replaced the evidence meanwhile. Run the command again."


class Rows(Protocol):
    """A matrix of which some rows can be read. One that it lacks, such as row -1, is empty."""

    def sparse(self, rows: Ints) -> Sparse: ...

    def dense(self, rows: Ints) -> Floats: ...


def write_matrix(matrix: SpooledMatrix, connection: Connection, stage_id: int) -> None:
    blocks = ((first + np.arange(block.shape[0]), block) for first, block in matrix.blocks())
    write_rows(connection, stage_id, blocks)


def write_rows(
    connection: Connection, stage_id: int, blocks: Iterable[tuple[Ints, Matrix]]
) -> None:
    """Each block comes after the numbers of its rows."""

    def rows() -> Iterator[tuple[Any, ...]]:
        for ids, block in blocks:
            nulls, values = repeat(None), tuple[Iterable[Any], ...]()
            if isinstance(block, np.ndarray):
                is_filled, values = (
                    np.asarray(block.any(axis=1)),
                    (nulls, nulls, pack_vectors(block)),
                )
            elif are_counts(block):
                is_filled, values = np.diff(block.indptr), (nulls, nulls, pack_counts(block))
            else:
                columns = copy.runs(_ROW["columns"], block.indices, block.indptr)
                cells = copy.runs(_ROW.cells, block.data, block.indptr)
                is_filled, values = np.diff(block.indptr), (columns, cells, nulls)
            yield from compress(zip(repeat(stage_id), ids.tolist(), *values), is_filled.tolist())

    copy.write(connection, tables.matrix_row, rows())


class StoredMatrix(NamedTuple):
    engine: Engine
    stage_ids: tuple[int, ...]  # its own, then any patch's, whose rows replace them
    details: Any

    def sparse(self, rows: Ints) -> Sparse:
        width, ids = self.details["width"], [-1]
        parts = [csr_array((1, width), dtype=np.float32)]
        for own, columns, cells, packed in self._batches(rows):
            ids += own
            if packed[0] is None:
                bounds = np.cumsum([0, *map(len, cells)])
                data, indices = np.concatenate(cells), np.concatenate(columns)
            else:
                data, indices, bounds = unpack_counts(packed)
            parts.append(csr_array((data, indices, narrowed(bounds)), (len(own), width)))
        places = {id: place for place, id in enumerate(ids)}
        parts = [vstack(parts, format="csr")]  # which frees the parts before the next copy
        found: Sparse = parts.pop()[np.array([places.get(row, 0) for row in rows.tolist()], int)]
        return found

    def dense(self, rows: Ints) -> Floats:
        matrix, order = np.zeros((len(rows), self.details["width"]), np.float32), np.argsort(rows)
        ordered = rows[order]
        for own, _, cells, packed in self._batches(rows):
            vectors = np.array(cells) if packed[0] is None else unpack_vectors(packed)
            starts, ends = (np.searchsorted(ordered, own, side) for side in ("left", "right"))
            matrix[order[ranges(starts, ends)]] = vectors.repeat(ends - starts, axis=0)
        return matrix

    def _batches(self, rows: Ints) -> Iterator[Iterator[tuple[Any, ...]]]:
        """Yield the ids, columns, cells and packings of some rows, which are all packed or none."""
        ids = np.unique(rows[rows >= 0]).tolist()
        is_prefix = max(ids, default=0) < len(ids)
        wanted = _ROW.id < len(ids) if is_prefix else copy.among(_ROW.id, ids)
        query, stage = (
            select(*_ROW["id", "columns", "cells", "packed"]).where(wanted),
            tables.stage.c,
        )
        with self.engine.connect() as connection:
            for id in self.stage_ids:
                stored = copy.read(connection, query.filter_by(stage_id=id))
                for _, run in groupby(stored, lambda row: row[3] is None):
                    while batch := [*islice(run, BATCH_ROWS)]:
                        yield zip(*batch, strict=True)
                # Queries run without the build lock, and a pruned matrix would read as empty.
                if not connection.scalar(select(stage.id).filter_by(id=id)):
                    raise UserError(_REPLACED)
