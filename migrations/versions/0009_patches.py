"""Let an update store patches beside the stages of the build before it, and pack rows."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

SCHEMA = "thesaurus_store"


def upgrade() -> None:
    op.add_column("stage", sa.Column("base_id", sa.Integer()), schema=SCHEMA)
    op.add_column("matrix_row", sa.Column("packed", sa.LargeBinary()), schema=SCHEMA)
    op.alter_column("matrix_row", "cells", nullable=True, schema=SCHEMA)
    # Compressing would take long and gain little.
    op.execute(f"ALTER TABLE {SCHEMA}.matrix_row ALTER packed SET STORAGE EXTERNAL")
    # This is only a cache, which the next build fills again.
    op.execute(f"TRUNCATE {SCHEMA}.embedding")
    op.drop_column("embedding", "vector", schema=SCHEMA)
    op.add_column("embedding", sa.Column("packed", sa.LargeBinary(), nullable=False), schema=SCHEMA)
