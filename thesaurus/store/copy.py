"""The one path for bulk data: binary, with numeric arrays going to and from NumPy whole."""

import struct
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import Any, TextIO, cast

import numpy as np
from numpy.typing import NDArray
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.pq import Format
from sqlalchemy import Column, ColumnElement, Connection, Select, Table, any_, event, func, literal
from sqlalchemy.types import ARRAY, REAL, Integer, LargeBinary, TypeEngine

from thesaurus.store.database import driver

# An array on the wire: dimensions, null flag, element type, length, first index; then each
# element's size and value.
_HEADER = struct.Struct(">5i")
_ELEMENTS = {Integer: (23, np.dtype("i4")), REAL: (700, np.dtype("f4"))}
_TEXT, _INTEGERS, _REALS = 25, 1007, 1021
_CHUNK_ROWS = 16  # more gain little, and a row may be a whole document
_WRITES_PENDING = 2
_RUNS_AT_ONCE = 100
Query = Select[*tuple[Any, ...]]
_Encoder = Callable[[Any], bytes]


def write(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Append rows that have a value for each of the table's columns, in order."""
    wire = [_wire_type(connection, column.type) for column in table.columns]
    encoders = {place: encode for place, (_, encode) in enumerate(wire) if encode}

    def encoded(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for place, encode in encoders.items():
            if not (values[place] is None or type(values[place]) is bytes):
                values[place] = encode(values[place])
        return values

    # A column that a migration added comes last, wherever the table declares it.
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    command = f"COPY {table.fullname} ({names}) FROM STDIN BINARY"
    with driver(connection).cursor().copy(command) as copy:
        copy.set_types([name for name, _ in wire])
        write_row = copy.write_row
        for row in map(encoded, rows) if encoders else rows:
            write_row(row)


@contextmanager
def writing_behind(
    connection: Connection,
) -> Iterator[Callable[[Table, Iterable[Sequence[Any]]], None]]:
    """Yield a `write` that returns early, so that the caller and the server work at the same time.

    The connection can do nothing else until the block ends.
    """
    pending: deque[Future[None]] = deque()

    def submit(table: Table, rows: Iterable[Sequence[Any]]) -> None:
        pending.append(thread.submit(write, connection, table, rows))
        if len(pending) > _WRITES_PENDING:
            pending.popleft().result()

    thread = ThreadPoolExecutor(1)
    try:
        yield submit
        for future in pending:
            future.result()
    finally:
        thread.shutdown(cancel_futures=True)


def read(connection: Connection, query: Query) -> Iterator[Any]:
    """Stream a query's rows. The connection can do nothing else until the last is read."""
    rows = _read(connection, query)
    # The driver stays locked while the stream is open. If the reader fails, and its traceback
    # keeps the stream, the rollback that follows would wait for ever.
    weak = weakref.ref(rows)

    def close(_: Connection) -> None:
        if stream := weak():
            stream.close()

    event.listen(connection, "rollback", close, once=True)
    return rows


def _read(connection: Connection, query: Query) -> Generator[Any, None, None]:
    # psycopg parses a result in chunks four times as fast as the rows of a COPY.
    statement = query.compile(connection, compile_kwargs={"render_postcompile": True})
    with driver(connection).cursor(binary=True) as cursor:
        cursor.adapters.register_loader(_INTEGERS, _Integers)
        cursor.adapters.register_loader(_REALS, _Reals)
        yield from cursor.stream(str(statement).encode(), statement.params, size=_CHUNK_ROWS)


def to_csv(connection: Connection, query: Query, out: TextIO) -> int:
    """Write a query's rows, each ending as RFC 4180 asks, and count them."""
    statement = query.compile(connection, compile_kwargs={"render_postcompile": True})
    command = f"COPY ({statement}) TO STDOUT CSV".encode()
    with driver(connection).cursor() as cursor:
        with cursor.copy(command, statement.params) as copy:
            out.writelines(str(row[:-1], "utf-8") + "\r\n" for row in copy)
        return cursor.rowcount


class _Integers(Loader):
    format = Format.BINARY
    wire, native = ">i4", "i4"

    def load(self, data: Buffer) -> NDArray[Any]:
        return np.frombuffer(data, self.wire)[6::2].astype(self.native)


class _Reals(_Integers):
    wire, native = ">f4", "f4"


def among(column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """Test as `in_` does, for any number of values: they go as one array."""
    return column == any_(literal(list(values), ARRAY(type(column.type))))


def _wire_type(connection: Connection, kind: TypeEngine[Any]) -> tuple[str, _Encoder | None]:
    """Name a column's type for COPY. Arrays also get an encoder, since psycopg's own is slow."""
    if not isinstance(kind, ARRAY):
        return kind.compile(connection.dialect).partition(" COLLATE")[0].lower(), None
    element = _ELEMENTS.get(type(kind.item_type))
    return "bytea", partial(_encode, *element) if element else _encode_texts


def runs(column: Column[Any], values: NDArray[Any], bounds: NDArray[Any]) -> Iterator[bytes]:
    """Encode the slices between these bounds as arrays for `write`, many at once for speed."""
    type_id, dtype = _ELEMENTS[type(cast(ARRAY[Any], column.type).item_type)]
    for first in range(0, len(bounds), _RUNS_AT_ONCE):
        own = bounds[first : first + _RUNS_AT_ONCE + 1]
        cells = _cells(dtype, values[own[0] : own[-1]])
        for start, end in pairwise((own - own[0]).tolist()):
            yield _HEADER.pack(1, 0, type_id, end - start, 1) + cells[8 * start : 8 * end]


def whole(column: Column[Any]) -> ColumnElement[bytes]:
    """Select arrays as they are on the wire, for `joined`."""
    return func.array_send(column, type_=LargeBinary)


def joined(column: Column[Any], arrays: Sequence[bytes]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Decode many arrays at once. Return each item's array, and the items."""
    _, dtype = _ELEMENTS[type(cast(ARRAY[Any], column.type).item_type)]
    cells = [each[_HEADER.size :] for each in arrays]
    owners = np.repeat(np.arange(len(cells)), np.fromiter(map(len, cells), int) // 8)
    return owners, np.frombuffer(b"".join(cells), dtype.newbyteorder(">"))[1::2].astype(dtype)


def _encode(type_id: int, dtype: np.dtype[Any], values: NDArray[Any]) -> bytes:
    return _HEADER.pack(1, 0, type_id, len(values), 1) + _cells(dtype, values)


def _cells(dtype: np.dtype[Any], values: NDArray[Any]) -> bytes:
    cells = np.empty((len(values), 2), dtype.newbyteorder(">"))
    cells.view(">i4")[:, 0] = 4
    cells[:, 1] = values
    return cells.tobytes()


def _encode_texts(texts: Sequence[str]) -> bytes:
    encoded = _HEADER.pack(1, 0, _TEXT, len(texts), 1)
    if not texts:
        return encoded
    return encoded + b"".join([len(text).to_bytes(4) + text for text in map(str.encode, texts)])
