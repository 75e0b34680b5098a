"""Servers as administrators set them up: behind PgBouncer, and with settings of their own."""

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.operating import add_documents
from tests.postgres import pgbouncer
from tests.published import entry
from thesaurus import Thesaurus
from thesaurus.store.advisory import BusyError, only_build
from thesaurus.store.database import connect

TIMEOUTS = """
    SELECT name FROM pg_catalog.pg_settings
    WHERE name ~ '(statement|lock|session|transaction)_timeout$' AND name <> 'deadlock_timeout'
"""
ADVISORY_LOCKS = """
    SELECT backend_xmin FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND datname = current_database()
"""


@pytest.mark.parametrize("host", ["separate"], indirect=True)
@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_behind_pgbouncer_one_build_runs_at_a_time_and_leaves_nothing(
    config, database, mode, monkeypatch
):
    with Thesaurus(config) as direct, pgbouncer(database, mode) as url:
        direct.sql("ALTER ROLE CURRENT_USER SET statement_timeout = '9min'")
        try:
            monkeypatch.setenv("THESAURUS_DATABASE_URL", url)
            with Thesaurus(config) as pooled:
                with connect(pooled.project) as engine, only_build(engine):
                    for _ in range(3):
                        with pytest.raises(BusyError, match=r"process \d+"):
                            pooled.build()
                assert pooled.build().changed
                for _ in range(8):  # the driver would prepare a statement that is repeated
                    pooled.add("dog", "wolf")
                pooled.backup(file := config.with_name("backup.zip"))
                pooled.restore(file, replace=True)
                assert entry(pooled, "dog")["wolf"] == "related!"
                assert pooled.sql("SHOW statement_timeout") == [{"statement_timeout": "9min"}]
                assert direct.sql(ADVISORY_LOCKS) == []
        finally:
            direct.sql("ALTER ROLE CURRENT_USER RESET statement_timeout")


def test_the_build_lock_does_not_hold_back_vacuum(built):
    with connect(built.project) as engine, only_build(engine) as locked:
        with locked.begin():
            pass
        assert built.sql(ADVISORY_LOCKS) == [{"backend_xmin": None}]


def test_a_databases_settings_bind_only_the_users_own_sql(config, database):
    with psycopg.connect(database) as admin:
        timeouts = [name for (name,) in admin.execute(TIMEOUTS)]
        settings = dict.fromkeys(timeouts, "'9min'") | {
            "default_transaction_isolation": "serializable",
            "search_path": "public, thesaurus_store, pg_catalog",
            "DateStyle": "German",
            "extra_float_digits": "-15",
            "standard_conforming_strings": "off",
        }
        for name, value in settings.items():
            admin.execute(
                f"ALTER DATABASE {conninfo_to_dict(database)['dbname']} SET {name}={value}"
            )
        admin.execute("CREATE FUNCTION public.clock_timestamp() RETURNS int RETURN 0")
    with Thesaurus(config) as thesaurus:
        with connect(thesaurus.project) as engine, engine.connect() as connection:
            show = [*timeouts, "transaction_isolation"]
            ours = {connection.exec_driver_sql(f"SHOW {name}").scalar() for name in show}
        assert (len(timeouts), ours) == (5, {"0", "1h", "read committed"})
        thesaurus.build()
        add_documents(thesaurus)
        assert thesaurus.build()[:2] == (2, True)
        assert thesaurus.status().changed_at and entry(thesaurus, "Cars")["automobile"]
        theirs = "SELECT current_setting('statement_timeout') AS timeout FROM build WHERE published"
        assert thesaurus.sql(theirs) == [{"timeout": "9min"}]
