"""Give the tables that have no primary key a replica identity.

PostgreSQL refuses to delete from a table without one once a publication covers it.
"""

from alembic import op

revision = "0002"
down_revision = "0001"

SCHEMA = "thesaurus_store"
KEYLESS = (
    "context_count",
    "draft_statement",
    "draft_usage",
    "embedding",
    "fault",
    "imported_pair",
    "listed_term",
    "meaning_link",
    "proposal",
    "relation",
    "sense",
    "source_document",
    "statement",
    "word_link",
    "word_vector",
)


def upgrade() -> None:
    for table in KEYLESS:
        op.execute(f"ALTER TABLE {SCHEMA}.{table} REPLICA IDENTITY FULL")
