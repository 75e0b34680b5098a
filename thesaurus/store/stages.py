"""Stages: results stored under a fingerprint of their inputs, each in one transaction.

That is all there is to redoing only what is stale, and to resuming a build that was killed.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress, count, repeat
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sqlalchemy import Connection, Engine, select, text
from sqlalchemy.dialects.postgresql import insert

from thesaurus.runtime.fingerprints import fingerprint
from thesaurus.runtime.spool import SpooledMatrix
from thesaurus.runtime.timing import timed
from thesaurus.store import copy, tables
from thesaurus_etl.arrays import Floats, Ints, Sparse, narrowed


class Stage(NamedTuple):
    id: int
    details: Any


class Result(NamedTuple):
    """What a stage computed: something small enough for JSON, and a way to write the rest."""

    details: Any
    write: Callable[[Connection, int], None] | None = None
    matrix: SpooledMatrix | None = None  # a copy of what `write` wrote


@dataclass
class Stages:
    engine: Engine
    lexicon_id: int | None = None
    used: dict[str, Stage] = field(default_factory=dict)  # by fingerprint
    timings: dict[str, float] = field(default_factory=dict)
    # A matrix that was just stored is read from its copy, which spares the round trip.
    _copies: dict[int, SpooledMatrix] = field(default_factory=dict, init=False)

    def run(self, kind: str, name: str, inputs: Any, compute: Callable[[], Result]) -> Stage:
        """The stored stage with these inputs, computed now if there is none."""
        table, mark = tables.stage, fingerprint(kind, name, self.lexicon_id, inputs)
        if mark in self.used:
            return self.used[mark]
        stored = select(table.c.id, table.c.details).where(table.c.fingerprint == mark)
        with self.engine.connect() as connection:
            found = connection.execute(stored).first()
        if not found:
            with timed(f"{kind} {name}".strip(), self.timings):
                details, write, matrix = compute()
                row = {"kind": kind, "name": name, "fingerprint": mark, "details": details}
                added = insert(table).values(lexicon_id=self.lexicon_id, **row)
                with self.engine.begin() as connection:
                    # A stage that a power cut loses is only computed again.
                    connection.execute(text("SET LOCAL synchronous_commit = off"))
                    # Another command may have stored the same stage meanwhile.
                    new_id = connection.scalar(added.on_conflict_do_nothing().returning(table.c.id))
                    if new_id and write:
                        write(connection, new_id)
                    found = connection.execute(stored).one()
                if new_id and matrix:
                    self._copies[new_id] = matrix
        return self.used.setdefault(mark, Stage(*found))

    def sparse(self, stage: Stage, rows: Ints) -> Sparse:
        """Some rows of a stored sparse matrix. Row -1 is empty."""
        if stage.id in self._copies:
            return self._copies[stage.id].sparse(rows)
        columns: list[Ints] = [np.empty(0, np.int32)] * len(rows)
        cells: list[Floats] = [np.empty(0, np.float32)] * len(rows)
        for place, row_columns, row_cells in self._rows(stage, rows):
            columns[place], cells[place] = row_columns, row_cells
        indptr = narrowed(np.cumsum([0, *map(len, columns)]))
        flat = np.concatenate([np.empty(0, np.float32), *cells])
        indices = np.concatenate([np.empty(0, np.int32), *columns])
        return csr_array((flat, indices, indptr), (len(rows), stage.details["width"]))

    def dense(self, stage: Stage, rows: Ints) -> Floats:
        """Some rows of a stored dense matrix. Row -1 is zero."""
        if stage.id in self._copies:
            return self._copies[stage.id].dense(rows)
        matrix = np.zeros((len(rows), stage.details["width"]), np.float32)
        for place, _, cells in self._rows(stage, rows):
            matrix[place] = cells
        return matrix

    def _rows(self, stage: Stage, rows: Ints) -> Iterator[tuple[int, Ints, Floats]]:
        places: dict[int, list[int]] = {}
        for place, row in enumerate(rows.tolist()):
            places.setdefault(row, []).append(place)
        table = tables.matrix_row
        is_prefix = max(places, default=0) < len(places)
        wanted = table.c.id < len(places) if is_prefix else copy.among(table.c.id, places)
        query = select(table.c.id, table.c.columns, table.c.cells)
        with self.engine.connect() as connection:
            found = copy.read(connection, query.where(table.c.stage_id == stage.id, wanted))
            for row, columns, cells in found:
                for place in places.get(row, ()):
                    yield place, columns, cells


def matrix_result(matrix: "Sparse | Floats", **details: Any) -> Result:
    """A matrix with a row for each of the lexicon's first terms. Empty rows are not stored."""
    return banded_result([matrix], matrix.shape[1], **details)


def banded_result(bands: Iterable["Sparse | Floats"], width: int, /, **details: Any) -> Result:
    """The same, of a matrix whose bands of rows are made one by one as it is stored."""
    spooled = SpooledMatrix(int(width))

    def rows(stage_id: int) -> Iterator[tuple[Any, ...]]:
        for band in bands:
            first = spooled.add(band)
            if isinstance(band, np.ndarray):
                for row in np.flatnonzero(band.any(axis=1)).tolist():
                    yield stage_id, first + row, None, band[row]
            else:
                columns = copy.runs(tables.matrix_row.c["columns"], band.indices, band.indptr)
                cells = copy.runs(tables.matrix_row.c.cells, band.data, band.indptr)
                every = zip(repeat(stage_id), count(first), columns, cells)
                yield from compress(every, np.diff(band.indptr).tolist())

    return Result(
        {"width": int(width), **details},
        lambda connection, stage_id: copy.write(connection, tables.matrix_row, rows(stage_id)),
        spooled,
    )
