"""Give terms and concepts ids that last from one publication to the next."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

SCHEMA = "thesaurus_store"
COLUMNS = (("concept", "id"), ("term", "id"), ("term", "concept_id"))


def upgrade() -> None:
    for table, column in COLUMNS:
        op.add_column(table, sa.Column(column, sa.BigInteger()), schema=SCHEMA)

    # An imported concept whose URI we issued goes by its name too, unless one of ours has that.
    op.execute(f"""
        UPDATE {SCHEMA}.concept SET id = CASE
            WHEN status <> 'imported' OR (
                right(uri, 10) ~ '^[0-9a-f]{{10}}$'
                AND left(uri, -10)
                    = (SELECT config ->> 'base_uri' FROM {SCHEMA}.build WHERE published)
                AND right(uri, 10)
                    NOT IN (SELECT right(uri, 10) FROM {SCHEMA}.concept WHERE status <> 'imported')
            ) THEN CAST(CAST('x' || right(uri, 10) AS bit(40)) AS bigint)
            ELSE {1 << 52} + {_hash("uri")}
        END
    """)
    op.execute(f"""
        UPDATE {SCHEMA}.term
        SET id = {_hash("CASE WHEN is_shared THEN key || chr(10) || term.label ELSE key END")},
            concept_id = (SELECT id FROM {SCHEMA}.concept WHERE uri = term.concept)
        FROM (
            SELECT key AS own, min(label) <> max(label) AS is_shared FROM {SCHEMA}.term GROUP BY key
        ) AS keys
        WHERE own = key
    """)

    for table, column in COLUMNS:
        op.alter_column(table, column, nullable=False, schema=SCHEMA)
    op.create_index("concept_id", "concept", ["id"], unique=True, schema=SCHEMA)


def _hash(text: str) -> str:
    """The SQL for the first 52 bits of a text's SHA-256."""
    digits = f"left(encode(sha256(convert_to({text}, 'UTF8')), 'hex'), 13)"
    return f"CAST(CAST('x' || {digits} AS bit(52)) AS bigint)"
