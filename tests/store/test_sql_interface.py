"""What docs/reference/sql.md promises, with the manual's own SQL."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import psycopg
import pytest

from tests.drafts import SKY, scored_draft
from tests.projects import documents, write_documents
from tests.published import column, replace_published, republish
from thesaurus.store import release
from thesaurus.store.database import connect

PAGE = (Path(__file__).parents[2] / "docs/reference/sql.md").read_text("utf-8")
GUIDE = (Path(__file__).parents[2] / "docs/how-to/query-in-sql.md").read_text("utf-8")
STATE = """SELECT (SELECT count(*) FROM thesaurus.term), (SELECT count(*) FROM thesaurus.relation),
    (SELECT count(*) FROM thesaurus.entry('Cars')),
    thesaurus.expand_query('car', 'english')::text"""


def blocks(heading):
    section = GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```sql\n(.*?)```", section, re.DOTALL)


def session(**options):
    return psycopg.connect(os.environ["THESAURUS_DATABASE_URL"], autocommit=True, **options)


@pytest.fixture
def reader(built):
    """A session with only the rights that the recipe gives."""
    with session() as connection:
        connection.execute(blocks("A read-only role")[0])
        connection.execute("SET ROLE thesaurus_reader")
        yield connection
    built.sql("DROP OWNED BY thesaurus_reader CASCADE; DROP ROLE thesaurus_reader")


@pytest.mark.superuser
def test_the_role_reads_every_view_and_nothing_else(built, reader):
    for view in column(built, "SELECT viewname FROM pg_views WHERE schemaname = 'thesaurus'"):
        query = f"SELECT count(*) FROM thesaurus.{view}"
        assert list(reader.execute(query).fetchone()) == column(built, query)
    for query in ("TABLE thesaurus_store.term", "DELETE FROM thesaurus.relation"):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            reader.execute(query)


@pytest.mark.superuser
def test_the_role_gets_rows_from_every_query_of_the_cookbook(built, reader):
    republish(built, SKY, forget=False)
    reader.execute("CREATE TEMP TABLE article AS SELECT 1 AS id, 'A fast automobile.' AS body")
    queries = blocks("Cookbook")
    assert len(queries) > 8
    for query in queries:
        assert reader.execute(query).fetchall(), query


def test_everything_has_a_comment_and_is_on_the_page(built):
    described = built.sql("""
        SELECT relname AS name, obj_description(oid, 'pg_class') AS comment FROM pg_class
        WHERE relnamespace = 'thesaurus'::regnamespace
        UNION ALL SELECT attname, col_description(oid, attnum)
        FROM pg_class JOIN pg_attribute ON attrelid = oid
        WHERE relnamespace = 'thesaurus'::regnamespace
        UNION ALL SELECT proname, obj_description(oid, 'pg_proc') FROM pg_proc
        WHERE pronamespace = 'thesaurus'::regnamespace""")
    assert len(described) > 60
    assert [row["name"] for row in described if not row["comment"]] == []
    assert [row["name"] for row in described if not re.search(rf"\b{row['name']}\b", PAGE)] == []


@pytest.mark.superuser
def test_users_views_and_grants_outlive_a_rebuild_and_a_release(
    built, reader, tmp_path, monkeypatch
):
    built.sql("""
        CREATE VIEW public.mine AS
        SELECT entry.related, thesaurus.expand_query(term.term)
        FROM thesaurus.term, thesaurus.entry(term.term);
        GRANT SELECT ON public.mine TO thesaurus_reader""")
    sql = shutil.copytree(release._HERE / "sql", tmp_path / "sql")
    (sql / "9_later.sql").write_text("CREATE OR REPLACE VIEW thesaurus.later AS SELECT 7;")
    monkeypatch.setattr(release, "_HERE", tmp_path)
    write_documents(tmp_path / "farm2.jsonl", documents(20, seed=2))
    outcome = built.build()
    assert outcome.changed
    assert reader.execute("SELECT count(*) FROM mine").fetchone() == (outcome.relations,)
    assert reader.execute("TABLE thesaurus.later").fetchone() == (7,)


def test_readers_see_one_thesaurus_or_the_other_and_never_wait(built):
    drafts = scored_draft(SKY), scored_draft([("car", "related", "cart", 0.5)])
    states = (9, 13, 3, "'car' | 'automobil'"), (2, 1, 1, "'car'")
    republish(built, SKY)
    finished = Event()

    def read_on():
        with session() as connection:
            seen = {connection.execute(STATE).fetchone()}
            while not finished.is_set():
                seen.add(connection.execute(STATE).fetchone())
            return seen

    with (
        connect(built.project) as engine,
        session(options="-c lock_timeout=1") as impatient,
        session() as slow,
        ThreadPoolExecutor() as pool,
    ):
        slow.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM thesaurus.relation")
        running = pool.submit(read_on)
        try:
            for turn in range(1, 10):
                with engine.begin() as connection:
                    connection.exec_driver_sql("SET LOCAL lock_timeout = 1000")
                    replace_published(connection, drafts[turn % 2])
                    assert impatient.execute(STATE).fetchone() == states[1 - turn % 2]
                assert impatient.execute(STATE).fetchone() == states[turn % 2]
        finally:
            finished.set()
        assert running.result() <= set(states)
        assert slow.execute(STATE).fetchone() == states[0]
