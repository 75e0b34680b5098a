"""Brings a database up to date: tables by Alembic, then the views and functions in sql/."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, text

from etl.errors import UserError
from thesaurus.fingerprints import fingerprint
from thesaurus.store.advisory import Lock, wait_for
from thesaurus.store.copy import driver
from thesaurus.store.tables import SCHEMA

_HERE = Path(__file__).parent
# The wheel carries the migrations beside this file; a checkout keeps them at its root.
MIGRATIONS = next(p for p in (_HERE / "migrations", _HERE.parents[1] / "migrations") if p.exists())


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(engine: Engine) -> None:
    with engine.begin() as connection:
        wait_for(connection, Lock.SCHEMA)
        connection.execute(text(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}"))
        try:
            command.upgrade(alembic_config(connection), "head")
        except CommandError:
            raise UserError("The database is from a later release. Upgrade thesaurus.") from None
        _define_interface(connection)


def _define_interface(connection: Connection) -> None:
    """Replacing a view locks out its readers for a moment, so do it only when it has changed."""
    script = "\n".join(path.read_text("utf-8") for path in sorted((_HERE / "sql").glob("*.sql")))
    note = f"Private to thesaurus; query the schema thesaurus instead. {fingerprint(script)}"
    if connection.scalar(text(f"SELECT obj_description('{SCHEMA}'::regnamespace)")) != note:
        driver(connection).execute(f"{script}\nCOMMENT ON SCHEMA {SCHEMA} IS '{note}'")
