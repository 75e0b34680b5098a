"""Record the code that loaded each source and that tokenised each document."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    # No code has an empty fingerprint, so the next build loads and tokenises afresh.
    for table, name in (("source", "code"), ("source", "release"), ("document", "tokeniser")):
        column = sa.Column(name, sa.Text(), nullable=False, server_default="")
        op.add_column(table, column, schema="thesaurus_store")
