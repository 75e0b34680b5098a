"""Store a language model's answers, and the questions that were exported for one."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0008"
down_revision = "0007"

SCHEMA = "thesaurus_store"
LISTS = (
    "candidates",
    "documents",
    "synonyms",
    "broader",
    "perhaps_broader",
    "narrower",
    "unrelated",
)


def upgrade() -> None:
    now = sa.func.clock_timestamp()
    op.create_table(
        "answer",
        sa.Column("model", sa.Text(), primary_key=True),
        sa.Column("question", sa.Text(), primary_key=True),
        sa.Column("is_control", sa.Boolean(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("is_term", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.ARRAY(sa.Text()), nullable=False) for name in LISTS),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=False, server_default=now),
        schema=SCHEMA,
    )
    op.create_index("answer_term", "answer", ["term"], schema=SCHEMA)
    op.create_table(
        "exported_batch",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("questions", JSONB(), nullable=False),
        schema=SCHEMA,
    )
