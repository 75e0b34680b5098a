"""Brings a database up to date: tables by Alembic, then the views and functions in sql/."""

import logging
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, text

from thesaurus.store import release
from thesaurus.store.advisory import Lock, take, wait_for
from thesaurus.store.database import REFUSALS, driver, driver_error
from thesaurus.store.tables import SCHEMA
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

LOCK_SECONDS = 60  # While a change to a table waits for one reader, all others wait behind it.


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(release.MIGRATIONS).replace("%", "%%"))
    return config


def catch_up(engine: Engine) -> None:
    """Upgrade a database that another release has set up. An empty one is left empty."""
    with engine.begin() as connection:
        if not release.is_from_another_release(driver(connection)):
            return
        wait_for(connection, Lock.SCHEMA)
        if not release.is_from_another_release(driver(connection)):  # another command was quicker
            return
        try:
            _act_as_owner(connection)
            take(connection, Lock.BUILD)  # that release may be in mid-build
            upgrade_in(connection)
        except Exception as error:
            if isinstance(driver_error(error), REFUSALS):
                raise UserError(
                    "The database was set up by another release, and this connection may not"
                    " change it. Run `thesaurus db upgrade` as the database's owner."
                ) from None
            raise
        log.info("Upgraded the database to this release.")


def upgrade(engine: Engine) -> None:
    """Create the schemas, or upgrade them."""
    with engine.begin() as connection:
        upgrade_in(connection)


def upgrade_in(connection: Connection) -> None:
    """Do so within the caller's transaction. Readers are locked out only if something changes."""
    comment = text(f"SELECT obj_description(to_regnamespace('{SCHEMA}'), 'pg_namespace')")
    is_newest = revision(connection) == release.revisions()[-1]
    if is_newest and connection.scalar(comment) == release.schema_comment():
        return
    wait_for(connection, Lock.SCHEMA)
    _act_as_owner(connection)
    connection.execute(text(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'"))
    if not is_newest:
        migrate(connection, "head")
    driver(connection).execute(
        f"{release.interface()}\nCOMMENT ON SCHEMA {SCHEMA} IS '{release.schema_comment()}'"
    )


def revision(connection: Connection) -> str | None:
    if not connection.scalar(text(f"SELECT to_regclass('{SCHEMA}.alembic_version')")):
        return None
    found: str | None = connection.scalar(text(f"SELECT version_num FROM {SCHEMA}.alembic_version"))
    return found


def migrate(connection: Connection, target: str) -> None:
    """Bring the tables up to a revision."""
    from alembic import command

    if revision(connection) not in (None, *release.revisions()):
        raise UserError("The database is from a later release. Upgrade thesaurus.")
    connection.execute(text(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}"))
    command.upgrade(alembic_config(connection), target)


def _act_as_owner(connection: Connection) -> None:
    """Take the role that owns our tables, which could not use any that a superuser added."""
    as_owner = f"""
        SELECT set_config('role', pg_get_userbyid(relowner), true) FROM pg_class
        WHERE oid = to_regclass('{SCHEMA}.alembic_version')
    """
    connection.execute(text(as_owner))
