"""Record each document's file, and set apart the text that must not be shown."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SCHEMA = "thesaurus_store"


def upgrade() -> None:
    # Most documents are named after their file. The next load fills in both columns exactly.
    _add_column("source_document", "file", sa.Text(), r"regexp_replace(name, '[:#]\d+$', '')")
    _add_column("source_document", "characters", sa.Integer(), "0")

    # The next publication shows again the labels that the corpus still has.
    _add_column("concept", "withheld", sa.Boolean(), "deprecated AND status <> 'imported'")
    op.create_table(
        "withheld",
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("text"),
        schema=SCHEMA,
    )
    op.execute(f"""
        INSERT INTO {SCHEMA}.withheld
        SELECT unnest(ARRAY[term, lower(term), term_key]) FROM {SCHEMA}.decision
        WHERE action = 'block'
        EXCEPT SELECT label FROM {SCHEMA}.term
    """)

    op.add_column("proposal", sa.Column("passage", sa.Text()), schema=SCHEMA)
    op.execute(f"""
        UPDATE {SCHEMA}.proposal
        SET passage = substring(evidence FROM '\\. “(.*)”$'),
            evidence = regexp_replace(evidence, '\\. “.*”$', '.')
    """)


def _add_column(table: str, name: str, kind: sa.types.TypeEngine[Any], value: str) -> None:
    op.add_column(table, sa.Column(name, kind), schema=SCHEMA)
    op.execute(f"UPDATE {SCHEMA}.{table} SET {name} = {value}")
    op.alter_column(table, name, nullable=False, schema=SCHEMA)
