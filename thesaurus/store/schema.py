"""Brings a database up to date: tables by Alembic, then the views and functions in sql/."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, text

from etl.errors import UserError
from thesaurus.fingerprints import fingerprint
from thesaurus.store.advisory import Lock, wait_for
from thesaurus.store.database import driver
from thesaurus.store.tables import SCHEMA

if TYPE_CHECKING:
    from alembic.config import Config

_HERE = Path(__file__).parent
# The wheel carries the migrations beside this file; a checkout keeps them at its root.
MIGRATIONS = next(p for p in (_HERE / "migrations", _HERE.parents[1] / "migrations") if p.exists())


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(engine: Engine) -> None:
    with engine.begin() as connection:
        wait_for(connection, Lock.SCHEMA)
        # Importing Alembic would be a large part of a build that finds nothing changed.
        newest = max(path.name for path in (MIGRATIONS / "versions").glob("*_*.py"))
        if not newest.startswith(f"{revision(connection)}_"):
            _migrate(connection)
        _define_interface(connection)


def revision(connection: Connection) -> str | None:
    if not connection.scalar(text(f"SELECT to_regclass('{SCHEMA}.alembic_version')")):
        return None
    found: str | None = connection.scalar(text(f"SELECT version_num FROM {SCHEMA}.alembic_version"))
    return found


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.util import CommandError

    connection.execute(text(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}"))
    try:
        command.upgrade(alembic_config(connection), "head")
    except CommandError:
        raise UserError("The database is from a later release. Upgrade thesaurus.") from None


def _define_interface(connection: Connection) -> None:
    """Replacing a view locks out its readers for a moment, so do it only when it has changed."""
    script = "\n".join(path.read_text("utf-8") for path in sorted((_HERE / "sql").glob("*.sql")))
    note = f"Private to thesaurus; query the schema thesaurus instead. {fingerprint(script)}"
    if connection.scalar(text(f"SELECT obj_description('{SCHEMA}'::regnamespace)")) != note:
        driver(connection).execute(f"{script}\nCOMMENT ON SCHEMA {SCHEMA} IS '{note}'")
