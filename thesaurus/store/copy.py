"""The one path for bulk data: binary COPY, with numeric arrays going to and from NumPy whole."""

import struct
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import numpy as np
import psycopg
from numpy.typing import NDArray
from sqlalchemy import (
    ARRAY,
    REAL,
    ColumnElement,
    Connection,
    Integer,
    Select,
    Table,
    any_,
    event,
    literal,
)

# An array on the wire: dimensions, null flag, element type, length, first index; then each
# element's size and value.
_HEADER = struct.Struct(">5i")
_ELEMENTS = {Integer: (23, np.dtype("i4")), REAL: (700, np.dtype("f4"))}
_TEXT = 25
_WRITES_PENDING = 2
Query = Select[*tuple[Any, ...]]
_Element = tuple[int, np.dtype[Any]]
_Converters = dict[int, Callable[[Any], Any]]  # by column


def driver(connection: Connection) -> psycopg.Connection[Any]:
    """The psycopg connection under SQLAlchemy's, within its transaction."""
    if not connection.in_transaction():
        connection.begin()
    return cast(psycopg.Connection[Any], connection.connection.driver_connection)


def write(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Append rows that have a value for each of the table's columns, in order."""
    types, arrays = _wire_types(connection, table.columns)
    encoders: _Converters = {place: partial(_encode, *element) for place, element in arrays.items()}
    # psycopg's own encoding of an array costs more than the rest of the row.
    encoders |= {place: _encode_texts for place, kind in enumerate(types) if kind == "text[]"}
    with driver(connection).cursor().copy(f"COPY {table.fullname} FROM STDIN BINARY") as copy:
        copy.set_types(["bytea" if place in encoders else kind for place, kind in enumerate(types)])
        write_row = copy.write_row
        for row in _converted(rows, encoders):
            write_row(row)


@contextmanager
def writing_behind(
    connection: Connection,
) -> Iterator[Callable[[Table, Iterable[Sequence[Any]]], None]]:
    """A `write` that returns early, so that the caller and the server work at the same time.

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
    types, arrays = _wire_types(connection, query.selected_columns)
    statement = query.compile(connection, compile_kwargs={"render_postcompile": True})
    command = f"COPY ({statement}) TO STDOUT BINARY"
    with driver(connection).cursor().copy(command, statement.params) as copy:
        copy.set_types(types)
        decoders: _Converters = {at: partial(_decode, dtype) for at, (_, dtype) in arrays.items()}
        yield from _converted(copy.rows(), decoders)


def among(column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """Like `in_`, for any number of values: they go as one array."""
    return column == any_(literal(list(values), ARRAY(type(column.type))))


def _wire_types(
    connection: Connection, columns: Iterable[ColumnElement[Any]]
) -> tuple[list[str], dict[int, _Element]]:
    types, arrays = [], {}
    for place, column in enumerate(columns):
        kind = column.type
        if isinstance(kind, ARRAY) and type(kind.item_type) in _ELEMENTS:
            arrays[place] = _ELEMENTS[type(kind.item_type)]
            types.append("bytea")  # psycopg passes these bytes through untouched
        else:
            types.append(kind.compile(connection.dialect).partition(" COLLATE")[0].lower())
    return types, arrays


def _converted(rows: Iterable[Sequence[Any]], converters: _Converters) -> Iterable[Sequence[Any]]:
    def converted(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for place, convert in converters.items():
            if values[place] is not None:
                values[place] = convert(values[place])
        return values

    return map(converted, rows) if converters else rows


def _encode(type_id: int, dtype: np.dtype[Any], values: NDArray[Any]) -> bytes:
    cells = np.empty((len(values), 2), dtype.newbyteorder(">"))
    cells.view(">i4")[:, 0] = 4
    cells[:, 1] = values
    return _HEADER.pack(1, 0, type_id, len(values), 1) + cells.tobytes()


def _encode_texts(texts: Sequence[str]) -> bytes:
    encoded = _HEADER.pack(1, 0, _TEXT, len(texts), 1)
    if not texts:
        return encoded
    return encoded + b"".join([len(text).to_bytes(4) + text for text in map(str.encode, texts)])


def _decode(dtype: np.dtype[Any], data: bytes) -> NDArray[Any]:
    return np.frombuffer(data, dtype.newbyteorder(">"))[6::2].astype(dtype)
