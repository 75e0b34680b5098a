"""Keep a log of editors' steps, which starts with a step for each decision that stands."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0010"
down_revision = "0009"

SCHEMA = "thesaurus_store"


def upgrade() -> None:
    op.add_column("decision", sa.Column("author", sa.Text()), schema=SCHEMA)
    op.add_column("decision", sa.Column("step", sa.Integer()), schema=SCHEMA)
    op.execute(f"UPDATE {SCHEMA}.decision SET step = id")
    op.alter_column("decision", "step", nullable=False, schema=SCHEMA)
    op.create_table(
        "step",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("author", sa.Text()),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("note", sa.Text()),
        sa.Column("added", postgresql.JSONB(), nullable=False),
        sa.Column("removed", postgresql.JSONB(), nullable=False),
        sa.Column("reverts", sa.Integer()),
        sa.Column("token", sa.Text()),
        sa.Column("names", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index("step_token", "step", ["token"], unique=True, schema=SCHEMA)
    op.execute(f"""
        INSERT INTO {SCHEMA}.step (id, made_at, note, added, removed, names)
        SELECT id, decided_at, note, jsonb_build_array(to_jsonb(decision) - 'id'), '[]', ARRAY(
            SELECT DISTINCT coalesce(uri, name)
            FROM (VALUES (term, term_key, concept), (related, related_key, related_concept))
                AS ends (label, key, uri), unnest(ARRAY[label, split_part(key, E'\\n', 1)]) AS name
            WHERE label IS NOT NULL
        )
        FROM {SCHEMA}.decision
    """)
