"""Store senses, which terms are instances, and the reasons for likely parents."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

SCHEMA = "thesaurus_store"
SENSE_COLUMNS = {
    "draft_term": ("qualifier",),
    "decision": ("term_sense", "related_sense"),
    "concept": ("signature",),
    "term": ("sense", "contexts"),
}


def upgrade() -> None:
    op.add_column("draft_term", sa.Column("contexts", sa.ARRAY(sa.Text())), schema=SCHEMA)
    for table, columns in SENSE_COLUMNS.items():
        for column in columns:
            op.add_column(table, sa.Column(column, sa.Text()), schema=SCHEMA)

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
