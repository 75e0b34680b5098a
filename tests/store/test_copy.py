import numpy as np
import psycopg
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    LargeBinary,
    MetaData,
    Table,
    Text,
    create_engine,
    select,
)

from thesaurus.store import copy
from thesaurus.store.database import driver
from thesaurus.store.tables import INTEGERS, REALS, TEXTS

TEXT = st.text(st.characters(codec="utf-8", min_codepoint=1)) | st.sampled_from(["NULL", "\\N"])
VALUES = {
    BigInteger: st.integers(-(2**63), 2**63 - 1),
    Double: st.floats(allow_nan=False),
    Text: TEXT,
    LargeBinary: st.binary(),
    TEXTS: st.lists(TEXT),
    INTEGERS: st.lists(st.integers(-(2**31), 2**31 - 1)),
    REALS: st.lists(st.floats(width=32, allow_nan=False)),
}
TABLE = Table("sample", MetaData(), *(Column(f"c{n}", kind) for n, kind in enumerate(VALUES)))


@pytest.fixture
def connection(database):
    engine = create_engine("postgresql+psycopg://", creator=lambda: psycopg.connect(database))
    TABLE.create(engine)
    with engine.connect() as connection:
        yield connection
    engine.dispose()


@settings(
    derandomize=True,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(st.lists(st.tuples(*(st.none() | each for each in VALUES.values())), max_size=4))
def test_rows_come_back_by_copy_and_by_select(connection, rows):
    with connection.begin() as transaction:
        copy.write(connection, TABLE, rows)
        assert driver(connection).execute("TABLE sample", binary=True).fetchall() == rows
        assert rows == [
            tuple(value.tolist() if isinstance(value, np.ndarray) else value for value in row)
            for row in copy.read(connection, select(TABLE))
        ]
        transaction.rollback()


def test_columns_are_written_by_name(connection):
    connection.exec_driver_sql("ALTER TABLE sample DROP c0, ADD c0 bigint")
    copy.write(connection, TABLE, [(7, 0.5, *[None] * 5)])
    assert connection.execute(select(TABLE.c.c0, TABLE.c.c1)).all() == [(7, 0.5)]


def test_a_reader_that_stops_early_does_not_block_the_rollback(connection):
    copy.write(connection, TABLE, [(number, *[None] * 6) for number in range(50_000)])
    rows = copy.read(connection, select(TABLE.c.c0).where(copy.among(TABLE.c.c0, range(7, 40_000))))
    assert next(rows) == (7,)
    connection.rollback()
    assert connection.execute(select(TABLE)).all() == []


def test_rows_written_behind_are_all_there_in_order(connection):
    with copy.writing_behind(connection) as write:
        for number in range(10):
            write(TABLE, [(number, *[None] * 6)])
    assert connection.scalars(select(TABLE.c.c0)).all() == list(range(10))


@pytest.mark.parametrize("later_writes", [0, 10])
def test_a_failed_write_behind_raises_its_own_error(connection, later_writes):
    with pytest.raises(psycopg.DataError), copy.writing_behind(connection) as write:
        for text in ["\0"] + ["fine"] * later_writes:
            write(TABLE, [(1, 1.0, text, *[None] * 4)])
    connection.rollback()
    assert connection.execute(select(TABLE)).all() == []
