"""A stage's matrix, sparse or dense, as a table row for each of its rows that is not empty."""

from collections.abc import Iterable, Iterator
from itertools import compress, count, repeat
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from sqlalchemy import Connection, Engine, select

from thesaurus.runtime.spool import SpooledMatrix
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Floats, Ints, Sparse, narrowed
from thesaurus_etl.errors import UserError

Matrix: TypeAlias = "Sparse | Floats"
_ROW = tables.matrix_row.c


def write_matrix(
    row_blocks: Iterable[Matrix], spooled: SpooledMatrix, connection: Connection, stage_id: int
) -> None:
    def rows() -> Iterator[tuple[Any, ...]]:
        for block in row_blocks:
            first = spooled.add(block)
            if isinstance(block, np.ndarray):
                for row in np.flatnonzero(block.any(axis=1)).tolist():
                    yield stage_id, first + row, None, block[row]
            else:
                columns = copy.runs(_ROW["columns"], block.indices, block.indptr)
                cells = copy.runs(_ROW.cells, block.data, block.indptr)
                every = zip(repeat(stage_id), count(first), columns, cells)
                yield from compress(every, np.diff(block.indptr).tolist())

    copy.write(connection, tables.matrix_row, rows())


class StoredMatrix(NamedTuple):
    """Reads some rows. One that the matrix lacks, such as row -1, is empty."""

    engine: Engine
    stage_id: int
    details: Any

    def sparse(self, rows: Ints) -> Sparse:
        columns: list[Ints] = [np.empty(0, np.int32)] * len(rows)
        cells: list[Floats] = [np.empty(0, np.float32)] * len(rows)
        for place, row_columns, row_cells in self._rows(rows):
            columns[place], cells[place] = row_columns, row_cells
        indptr = narrowed(np.cumsum([0, *map(len, columns)]))
        flat = np.concatenate([np.empty(0, np.float32), *cells])
        indices = np.concatenate([np.empty(0, np.int32), *columns])
        return csr_array((flat, indices, indptr), (len(rows), self.details["width"]))

    def dense(self, rows: Ints) -> Floats:
        matrix = np.zeros((len(rows), self.details["width"]), np.float32)
        for place, _, cells in self._rows(rows):
            matrix[place] = cells
        return matrix

    def _rows(self, rows: Ints) -> Iterator[tuple[int, Ints, Floats]]:
        places: dict[int, list[int]] = {}
        for place, row in enumerate(rows.tolist()):
            places.setdefault(row, []).append(place)
        is_prefix = max(places, default=0) < len(places)
        wanted = _ROW.id < len(places) if is_prefix else copy.among(_ROW.id, places)
        query = select(_ROW.id, _ROW["columns"], _ROW.cells)
        with self.engine.connect() as connection:
            found = copy.read(connection, query.where(_ROW.stage_id == self.stage_id, wanted))
            for row, columns, cells in found:
                for place in places.get(row, ()):
                    yield place, columns, cells
            # Queries run without the build lock, and a pruned matrix would read as an empty one.
            if not connection.scalar(select(tables.stage.c.id).filter_by(id=self.stage_id)):
                raise UserError("A build replaced the evidence meanwhile. Run the command again.")
