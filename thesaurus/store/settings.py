"""The settings that our transactions run under, whatever the server, database or role sets.

Each lasts for one transaction, since a pooler may hand the session to another client after it.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlalchemy import Connection

# What the driver and our SQL need in order to read values correctly
_FORMATS = {"DateStyle": "ISO", "extra_float_digits": "3", "standard_conforming_strings": "on"}
# Limits that suit an application's queries would end a load, and a search path could hide
# PostgreSQL's own functions.
_OVERRIDES = {
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "lock_timeout": "'1h'",
    "search_path": "pg_catalog, pg_temp",
}


def settings_script(server_version: int, *, users_sql: bool = False) -> str:
    """Write a transaction's SET statements. A user's own SQL keeps the role's limits and path."""
    settings = dict(_FORMATS)
    if not users_sql:
        settings |= _OVERRIDES | ({"transaction_timeout": "0"} if server_version >= 17 else {})
    return "; ".join(f"SET LOCAL {name} = {value}" for name, value in settings.items())


def apply_settings(connection: "Connection") -> None:
    """Set them as a transaction begins. The execution option `users_sql` marks a user's own."""
    options = connection.get_execution_options()
    if options.get("isolation_level") != "AUTOCOMMIT":
        version, *_ = connection.dialect.server_version_info or (0,)
        connection.exec_driver_sql(settings_script(int(version), users_sql="users_sql" in options))
