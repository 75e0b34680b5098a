"""The one path for bulk data: binary COPY, with numeric arrays going to and from NumPy whole."""

import struct
import weakref
from collections.abc import Generator, Iterable, Iterator, Sequence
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
Query = Select[*tuple[Any, ...]]
_Element = tuple[int, np.dtype[Any]]


def driver(connection: Connection) -> psycopg.Connection[Any]:
    """The psycopg connection under SQLAlchemy's, within its transaction."""
    if not connection.in_transaction():
        connection.begin()
    return cast(psycopg.Connection[Any], connection.connection.driver_connection)


def write(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Append rows that have a value for each of the table's columns, in order."""
    types, arrays = _wire_types(connection, table.columns)
    with driver(connection).cursor().copy(f"COPY {table.fullname} FROM STDIN BINARY") as copy:
        copy.set_types(types)
        for row in rows:
            copy.write_row(_converted(row, arrays, _encode) if arrays else row)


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
        for row in copy.rows():
            yield _converted(row, arrays, _decode) if arrays else row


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


def _converted(row: Sequence[Any], arrays: dict[int, _Element], convert: Any) -> list[Any]:
    values = list(row)
    for place, element in arrays.items():
        if values[place] is not None:
            values[place] = convert(values[place], *element)
    return values


def _encode(values: NDArray[Any], type_id: int, dtype: np.dtype[Any]) -> bytes:
    cells = np.empty((len(values), 2), dtype.newbyteorder(">"))
    cells.view(">i4")[:, 0] = 4
    cells[:, 1] = values
    return _HEADER.pack(1, 0, type_id, len(values), 1) + cells.tobytes()


def _decode(data: bytes, _type_id: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    return np.frombuffer(data, dtype.newbyteorder(">"))[6::2].astype(dtype)
