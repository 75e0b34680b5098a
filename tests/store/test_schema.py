import pytest
from alembic import command

from thesaurus import Thesaurus, UserError
from thesaurus.store.database import connect
from thesaurus.store.schema import alembic_config

OBJECTS = """
    SELECT schema::regnamespace::text, name FROM (
        SELECT relnamespace, relname FROM pg_class UNION SELECT pronamespace, proname FROM pg_proc
    ) AS object(schema, name)
    WHERE schema::regnamespace::text !~ '^(thesaurus|thesaurus_store|pg_toast)$' ORDER BY 1, 2
"""


def test_the_migration_equals_the_declared_tables(built):
    with connect(built.project) as engine, engine.begin() as connection:
        command.check(alembic_config(connection))
        connection.exec_driver_sql("ALTER TABLE thesaurus_store.form ADD extra int")
        with pytest.raises(Exception, match="remove_column"):
            command.check(alembic_config(connection))


def test_a_whole_build_leaves_a_shared_databases_other_tables_alone(config):
    names = ("alembic_version", "term", "relation", "document", "source")
    with Thesaurus(config) as thesaurus:
        for name in names:
            thesaurus.sql(f"CREATE TABLE public.{name} AS SELECT 'theirs' AS version_num")
        before = thesaurus.sql(OBJECTS)
        thesaurus.build()
        best = "SELECT related FROM thesaurus.relation WHERE term = 'car' AND rank = 1"
        assert thesaurus.sql(best) == [{"related": "automobile"}]
        assert thesaurus.sql(OBJECTS) == before
        for name in names:
            assert thesaurus.sql(f"TABLE public.{name}") == [{"version_num": "theirs"}]


def test_a_database_from_a_later_release_is_refused(built):
    built.sql("UPDATE thesaurus_store.alembic_version SET version_num = '9999'")
    with pytest.raises(UserError, match="from a later release"):
        built.build()


@pytest.mark.superuser
def test_a_role_that_does_not_own_the_database_is_told_so(separate_server, config, monkeypatch):
    monkeypatch.setenv("THESAURUS_DATABASE_URL", separate_server[1])
    with Thesaurus(config) as thesaurus, pytest.raises(UserError, match="Connect as its owner"):
        thesaurus.upgrade()
