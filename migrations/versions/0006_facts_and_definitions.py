"""Store facts about terms, the origins of definitions, and a kept vocabulary's other languages."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

SCHEMA = "thesaurus_store"
FACTS = {"probability": sa.Double, "documents": sa.Integer, "kind": sa.Text}
ORIGIN = {"definition_origin": sa.Text, "definition_document": sa.LargeBinary}
COLUMNS: dict[str, Mapping[str, Any]] = {
    "draft_term": FACTS | ORIGIN,
    "term": FACTS,
    "concept": ORIGIN | {"definition_status": sa.Text},
    "decision": {"definition": sa.Text, "origin": sa.Text, "document": sa.Text},
}


def upgrade() -> None:
    for table, columns in COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind()), schema=SCHEMA)
    op.execute(f"ALTER TABLE {SCHEMA}.draft_term ADD waiting boolean NOT NULL DEFAULT false")

    # Until now, a definition that was not imported came from a dictionary.
    op.execute(f"""
        UPDATE {SCHEMA}.draft_term SET definition_origin = 'dictionary' WHERE definition IS NOT NULL
    """)
    op.execute(f"""
        UPDATE {SCHEMA}.concept
        SET definition_origin = CASE status WHEN 'imported' THEN status ELSE 'dictionary' END,
            definition_status = CASE status WHEN 'imported' THEN status ELSE 'proposed' END
        WHERE definition IS NOT NULL
    """)
    op.create_index("source_document_hash", "source_document", ["hash"], schema=SCHEMA)

    # A proposed label that is not published has no concept.
    op.alter_column("proposal", "concept", nullable=True, schema=SCHEMA)
    op.drop_index("proposal_lookup", "proposal", schema=SCHEMA)
    op.create_index("proposal_lookup", "proposal", ["term"], schema=SCHEMA)

    # The next build fills it.
    op.create_table(
        "translation",
        sa.Column("lookup", sa.Text(collation="C"), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("concept", sa.Text(collation="C"), nullable=False),
        sa.Column("preferred", sa.Boolean(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("translation_lookup", "translation", ["lookup"], schema=SCHEMA)
    op.create_index("translation_label", "translation", ["label"], schema=SCHEMA)
    op.execute(f"ALTER TABLE {SCHEMA}.translation REPLICA IDENTITY FULL")
