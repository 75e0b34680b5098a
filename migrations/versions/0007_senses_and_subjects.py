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
    _add_subjects()


def _add_subjects() -> None:
    texts, uri = sa.ARRAY(sa.Text()), sa.Text(collation="C")
    op.create_table(
        "draft_group",
        sa.Column("build_id", sa.Integer(), primary_key=True),
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("names", texts, nullable=False),
        sa.Column("is_seeded", sa.Boolean(), nullable=False),
        sa.Column("terms", texts, nullable=False),
        sa.Column("fringe", texts, nullable=False),
        schema=SCHEMA,
    )
    op.create_table(
        "subject",
        sa.Column("uri", uri, primary_key=True),
        sa.Column("name", sa.Text()),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("given_name", sa.Text()),
        sa.Column("terms", texts, nullable=False),
        schema=SCHEMA,
    )
    op.create_table(
        "subject_member",
        sa.Column("concept", uri, primary_key=True),
        sa.Column("subject", uri, nullable=False),
        sa.Column("parent", uri),
        sa.Column("rank", sa.Integer(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("subject_member_rank", "subject_member", ["subject", "rank"], schema=SCHEMA)
