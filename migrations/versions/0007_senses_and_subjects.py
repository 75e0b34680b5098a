"""Store which terms are instances, and the reasons for likely parents."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

SCHEMA = "thesaurus_store"


def upgrade() -> None:
    for table in ("draft_term", "term"):
        op.add_column(table, sa.Column("is_instance", sa.Boolean()), schema=SCHEMA)

    op.create_table(
        "draft_reason",
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("parent_key", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("draft_reason_lookup", "draft_reason", ["build_id"], schema=SCHEMA)
    op.execute(f"ALTER TABLE {SCHEMA}.draft_reason REPLICA IDENTITY FULL")
