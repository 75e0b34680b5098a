"""What earlier releases stored opens whole: their backups and their databases.

backups/0001.zip is the first release's own backup of the farm project, in which an editor had
related "wolf" to "dog" and blocked "hoe". It is never to be written again.
"""

import shutil
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.conftest import new_database
from tests.published import entry
from thesaurus import Thesaurus, UserError
from thesaurus.store import backup, release
from thesaurus.store.advisory import BusyError, only_build
from thesaurus.store.database import connect
from thesaurus.store.schema import migrate

FIRST_BACKUP = Path(__file__).with_name("backups") / "0001.zip"
REVISION = "SELECT version_num FROM thesaurus_store.alembic_version"
on_own_server = pytest.mark.parametrize("host", ["separate"], indirect=True)


def assert_whole(thesaurus):
    facts = """
        SELECT (SELECT count(text) FROM thesaurus.document) AS documents,
            (SELECT count(*) FROM thesaurus.relation) AS relations,
            (SELECT md5(string_agg(uri, ' ' ORDER BY uri)) FROM thesaurus.concept) AS uris
    """
    uris = "9f6588419f0dbf9b12fc1caecc2bcbce"  # as the first release gave it
    assert thesaurus.sql(facts) == [{"documents": 240, "relations": 508, "uris": uris}]
    assert [each.term for each in thesaurus.decisions()] == ["dog", "hoe"]
    assert entry(thesaurus, "Dogs")["wolf"] == "related!"


@on_own_server
def test_the_first_releases_backup_restores_to_an_empty_database_and_is_built_on(config):
    with Thesaurus(config) as thesaurus:
        thesaurus.restore(FIRST_BACKUP)
        assert_whole(thesaurus)
        concept = thesaurus.similar("dog").concept
        assert thesaurus.build(force=True)[:2] == (2, True)
        assert thesaurus.similar("dog").concept == concept
        assert entry(thesaurus, "dog")["wolf"] == "related!"


def test_it_replaces_a_thesaurus_and_keeps_users_views_and_grants(built):
    built.sql("""
        CREATE PUBLICATION everything FOR ALL TABLES;
        CREATE VIEW public.mine AS SELECT term FROM thesaurus.term WHERE term = 'wolf';
        CREATE VIEW thesaurus.mine AS TABLE public.mine;
        GRANT SELECT ON thesaurus.term TO pg_monitor
    """)
    with pytest.raises(UserError, match="Add --replace"):
        built.restore(FIRST_BACKUP)
    built.restore(FIRST_BACKUP, replace=True)
    assert_whole(built)
    granted = "has_table_privilege('pg_monitor', 'thesaurus.term', 'SELECT') AS granted"
    assert built.sql(f"SELECT *, {granted} FROM thesaurus.mine") == [
        {"term": "wolf", "granted": True}
    ]


def test_a_backup_goes_through_migrations_that_rename_drop_and_move(built, tmp_path, monkeypatch):
    folder = shutil.copytree(release.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(release, "MIGRATIONS", folder)

    def add_migration(revision, statements):
        statements = f"SET LOCAL search_path = thesaurus_store; {statements}"
        head = f"revision, down_revision = {revision!r}, {release.revisions()[-1]!r}"
        script = f"from alembic import op\n{head}\ndef upgrade(): op.execute({statements!r})"
        (folder / "versions" / f"{revision}_test.py").write_text(script)
        built.upgrade()

    add_migration("9001", "CREATE TABLE note (a text, b text); CREATE TABLE old (c text)")
    built.sql("INSERT INTO thesaurus_store.note VALUES ('A', 'B')")
    built.sql("INSERT INTO thesaurus_store.old VALUES ('C')")
    built.backup(file := tmp_path / "backup.zip")
    add_migration(
        "9002",
        """
        ALTER TABLE note RENAME a TO text; ALTER TABLE note RENAME TO remark;
        ALTER TABLE remark ADD id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY;
        CREATE TABLE moved (remark int REFERENCES remark, text text);
        INSERT INTO moved SELECT id, b || c FROM remark, old;
        ALTER TABLE remark DROP b; DROP TABLE old
        """,
    )
    built.sql("UPDATE thesaurus_store.moved SET text = 'changed since'")
    built.restore(file, replace=True)
    joined = (
        "SELECT r.text || m.text AS text FROM thesaurus_store.remark r, thesaurus_store.moved m"
    )
    assert built.sql(f"{joined} WHERE remark = id") == [{"text": "ABC"}]


@pytest.fixture
def old(config):
    """A database at the first revision, with a function that gives wrong answers."""
    with Thesaurus(config) as thesaurus:
        with connect(thesaurus.project) as engine, engine.begin() as connection:
            migrate(connection, "0001")
            with ZipFile(FIRST_BACKUP) as archive:
                backup._read(connection, archive)
            connection.exec_driver_sql("""
                CREATE SCHEMA thesaurus;
                CREATE VIEW thesaurus.source AS SELECT name FROM thesaurus_store.source;
                CREATE FUNCTION thesaurus.find(spelling text) RETURNS text RETURN 'cat'
            """)
        yield thesaurus


@pytest.mark.parametrize(
    ("line", "printed"),
    [("similar dogs", "wolf"), ("export csv -", "dog,wolf"), ("decide add dogs fox", "'dog'")],
)
def test_any_command_upgrades_an_old_database(old, run, line, printed):
    ran = run(*line.split())
    assert (ran.code, printed in ran.out + ran.err) == (0, True), ran.err


def test_functions_are_renewed_even_when_the_tables_are_the_same(built, monkeypatch):
    added = "CREATE VIEW thesaurus.added AS SELECT 1 AS one;"
    monkeypatch.setattr(release, "interface", lambda: added)
    built.close()
    assert built.sql("TABLE thesaurus.added") == [{"one": 1}]


def test_a_backup_leaves_an_old_database_as_it_is(old, database, server, tmp_path):
    old.backup(file := tmp_path / "before.zip")
    with psycopg.connect(database) as connection:
        assert connection.execute(REVISION).fetchone() == ("0001",)
    with new_database(server), Thesaurus(old.project.file) as restored:
        restored.restore(file)
        assert_whole(restored)


def test_an_upgrade_does_not_change_tables_under_a_running_build(old):
    with connect(old.project) as engine, only_build(engine), pytest.raises(BusyError):
        old.status()
    assert_whole(old)


@on_own_server
def test_a_reader_is_told_to_upgrade_and_a_superuser_upgrades_for_the_owner(
    old, host, database, run, monkeypatch
):
    admin = make_conninfo(host[0], dbname=conninfo_to_dict(database)["dbname"])
    with psycopg.connect(admin) as connection:
        password = conninfo_to_dict(admin)["password"]
        connection.execute(f"CREATE ROLE upgrade_reader LOGIN PASSWORD '{password}'")
    read_only = make_conninfo(database, options="-c default_transaction_read_only=on")
    for url in (make_conninfo(admin, user="upgrade_reader"), read_only):
        monkeypatch.setenv("THESAURUS_DATABASE_URL", url)
        for line in (["similar", "dog"], ["status"]):
            assert "Run `thesaurus db upgrade`" in run(*line).error
    monkeypatch.setenv("THESAURUS_DATABASE_URL", admin)
    assert run("db", "upgrade").code == 0
    owners = "SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'thesaurus_store'"
    assert old.sql(owners) == [{"tableowner": "editor"}]
    assert_whole(old)
