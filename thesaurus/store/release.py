"""This release's schema, and whether a database has it. Quick: it needs no SQLAlchemy."""

from pathlib import Path
from typing import Any

from psycopg import Connection

from thesaurus.runtime.fingerprints import fingerprint

_HERE = Path(__file__).parent
# The wheel carries the migrations beside this file; a checkout keeps them at its root.
MIGRATIONS = next(p for p in (_HERE / "migrations", _HERE.parents[1] / "migrations") if p.exists())


def revisions() -> list[str]:
    """List the migrations' revisions, oldest first. Asking Alembic would take far longer."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*_*.py"))


def interface() -> str:
    """Read the script that defines the views and functions."""
    return "\n".join(path.read_text("utf-8") for path in sorted(_HERE.glob("sql/*.sql")))


def schema_comment() -> str:
    """Make the comment that marks `thesaurus_store` as this release's. Any role can read it."""
    mark = fingerprint(revisions(), interface())
    return f"Private to thesaurus; query the schema thesaurus instead. {mark}"


def is_from_another_release(session: Connection[Any]) -> bool:
    """Tell whether the database has our schemas, but with other tables, views or functions."""
    query = """
        SELECT obj_description(schema.oid, 'pg_namespace')
        FROM pg_catalog.pg_namespace AS schema JOIN pg_catalog.pg_class ON relnamespace = schema.oid
        WHERE nspname = 'thesaurus_store' AND relname = 'alembic_version'
    """
    return any(comment != schema_comment() for (comment,) in session.execute(query))
