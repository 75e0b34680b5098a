"""The first schema."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None

SCHEMA = "thesaurus_store"


def upgrade() -> None:
    op.create_table(
        "annotation",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("hash", sa.LargeBinary(), nullable=False),
        sa.Column("parsed", sa.Boolean(), nullable=False),
        sa.Column("forms", sa.Text(), nullable=False),
        sa.Column("lemmas", sa.Text(), nullable=False),
        sa.Column("tags", sa.Text(), nullable=False),
        sa.Column("dependencies", sa.Text(), nullable=False),
        sa.Column("heads", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.PrimaryKeyConstraint("source_id", "hash"),
        schema=SCHEMA,
    )
    op.create_table(
        "build",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("published", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("hits", sa.Text(), nullable=True),
        sa.Column("config", postgresql.JSONB(), nullable=False),
        sa.Column("sources", postgresql.JSONB(), nullable=True),
        sa.Column("inputs", postgresql.JSONB(), nullable=True),
        sa.Column("stages", postgresql.ARRAY(sa.Integer()), nullable=True),
        sa.Column("figures", postgresql.JSONB(), nullable=True),
        sa.Column("timings", postgresql.JSONB(), nullable=True),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column(
            "started_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("clock_timestamp()"),
            nullable=False,
        ),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column(
            "run_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("clock_timestamp()"),
            nullable=False,
        ),
        sa.Column("edited_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index(
        "build_published",
        "build",
        ["published"],
        unique=True,
        schema=SCHEMA,
        postgresql_where=sa.text("published"),
    )
    op.create_table(
        "concept",
        sa.Column("uri", sa.Text(collation="C"), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=True),
        sa.Column("close_match", sa.Text(), nullable=True),
        sa.Column("deprecated", sa.Boolean(), nullable=False),
        sa.Column("replaced_by", sa.Text(), nullable=True),
        sa.Column("generation", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("uri"),
        schema=SCHEMA,
    )
    op.create_table(
        "conflict",
        sa.Column("decision", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("decision"),
        schema=SCHEMA,
    )
    op.create_table(
        "context_count",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("context", sa.Text(), nullable=False),
        sa.Column("frequency", sa.Double(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("context_count_lookup", "context_count", ["source_id"], schema=SCHEMA)
    op.create_table(
        "decision",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("related", sa.Text(), nullable=True),
        sa.Column("type", sa.Text(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("term_key", sa.Text(), nullable=False),
        sa.Column("related_key", sa.Text(), nullable=True),
        sa.Column("concept", sa.Text(), nullable=True),
        sa.Column("related_concept", sa.Text(), nullable=True),
        sa.Column("adopted_in", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_table(
        "delivery",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
        schema=SCHEMA,
    )
    op.create_table(
        "document",
        sa.Column("hash", sa.LargeBinary(), nullable=False),
        sa.Column("forms", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.PrimaryKeyConstraint("hash"),
        schema=SCHEMA,
    )
    op.create_table(
        "draft_corpus",
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("hashes", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build_id"),
        schema=SCHEMA,
    )
    op.create_table(
        "draft_statement",
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(collation="C"), nullable=False),
        sa.Column("predicate", sa.Text(collation="C"), nullable=False),
        sa.Column("object", sa.Text(collation="C"), nullable=False),
        sa.Column("datatype", sa.Text(collation="C"), nullable=True),
        sa.Column("language", sa.Text(collation="C"), nullable=True),
        schema=SCHEMA,
    )
    op.create_index("draft_statement_lookup", "draft_statement", ["build_id"], schema=SCHEMA)
    op.create_table(
        "draft_term",
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("frequency", sa.BigInteger(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=True),
        sa.Column("close_match", sa.Text(), nullable=True),
        sa.Column("merit", sa.REAL(), nullable=False),
        sa.Column("related", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("types", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("scores", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("confidences", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("parents", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("parent_scores", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.Column("parent_confidences", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.PrimaryKeyConstraint("build_id", "id"),
        schema=SCHEMA,
    )
    op.create_table(
        "draft_usage",
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("documents", sa.Integer(), nullable=False),
        sa.Column("example", sa.Text(), nullable=True),
        sa.Column("trend", sa.Text(), nullable=True),
        sa.Column("share_before", sa.REAL(), nullable=True),
        sa.Column("share_now", sa.REAL(), nullable=True),
        sa.Column("ratio", sa.REAL(), nullable=True),
        sa.Column("q_value", sa.Double(), nullable=True),
        schema=SCHEMA,
    )
    op.create_index("draft_usage_lookup", "draft_usage", ["build_id"], schema=SCHEMA)
    op.create_table(
        "embedding",
        sa.Column("hash", sa.LargeBinary(), nullable=False),
        sa.Column("vector", postgresql.ARRAY(sa.REAL()), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("embedding_lookup", "embedding", ["hash"], schema=SCHEMA)
    op.create_table(
        "entry_digest",
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("term"),
        schema=SCHEMA,
    )
    op.create_table(
        "fault",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("concept", sa.Text(collation="C"), nullable=False),
        sa.Column("related_concept", sa.Text(collation="C"), nullable=True),
        sa.Column("message", sa.Text(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("fault_lookup", "fault", ["kind"], schema=SCHEMA)
    op.create_table(
        "form",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_table(
        "hit_count",
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("term", sa.Text(collation="C"), nullable=False),
        sa.Column("other", sa.Text(collation="C"), nullable=False),
        sa.Column("query", sa.Text(), nullable=False),
        sa.Column("hits", sa.BigInteger(), nullable=False),
        sa.Column("counted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("cached_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("provider", "term", "other"),
        schema=SCHEMA,
    )
    op.create_table(
        "imported_pair",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("related", sa.Text(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("imported_pair_lookup", "imported_pair", ["source_id"], schema=SCHEMA)
    op.create_table(
        "information_content",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("meaning", sa.Integer(), nullable=False),
        sa.Column("value", sa.REAL(), nullable=False),
        sa.PrimaryKeyConstraint("source_id", "meaning"),
        schema=SCHEMA,
    )
    op.create_table(
        "lexicon_term",
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("frequency", sa.BigInteger(), nullable=False),
        sa.Column("part_of_speech", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("stage_id", "id"),
        schema=SCHEMA,
    )
    op.create_index("lexicon_term_label", "lexicon_term", ["label"], schema=SCHEMA)
    op.create_table(
        "listed_term",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("concept", sa.Text(), nullable=True),
        sa.Column("preferred", sa.Boolean(), nullable=False),
        sa.Column("deprecated", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("listed_term_lookup", "listed_term", ["source_id"], schema=SCHEMA)
    op.create_table(
        "matrix_row",
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("columns", postgresql.ARRAY(sa.Integer()), nullable=True),
        sa.Column("cells", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.PrimaryKeyConstraint("stage_id", "id"),
        schema=SCHEMA,
    )
    op.create_table(
        "meaning",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("part_of_speech", sa.Text(), nullable=False),
        sa.Column("gloss", sa.Text(), nullable=False),
        sa.Column("examples", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("topics", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("usage", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("uri", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("source_id", "id"),
        schema=SCHEMA,
    )
    op.create_table(
        "meaning_link",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("meaning", sa.Integer(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("other", sa.Integer(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("meaning_link_lookup", "meaning_link", ["source_id"], schema=SCHEMA)
    op.create_table(
        "parse",
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("hash", sa.BigInteger(), nullable=False),
        sa.Column("forms", sa.Text(), nullable=False),
        sa.Column("lemmas", sa.Text(), nullable=False),
        sa.Column("tags", sa.Text(), nullable=False),
        sa.Column("dependencies", sa.Text(), nullable=False),
        sa.Column("heads", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.PrimaryKeyConstraint("model", "hash"),
        schema=SCHEMA,
    )
    op.create_table(
        "proposal",
        sa.Column("concept", sa.Text(collation="C"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("related", sa.Text(), nullable=True),
        sa.Column("related_concept", sa.Text(collation="C"), nullable=True),
        sa.Column("score", sa.REAL(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.Column("parent_rank", sa.SmallInteger(), nullable=True),
        sa.Column("parent_score", sa.REAL(), nullable=True),
        schema=SCHEMA,
    )
    op.create_index("proposal_lookup", "proposal", ["concept"], schema=SCHEMA)
    op.create_table(
        "relation",
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("related", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("score", sa.REAL(), nullable=False),
        sa.Column("term_concept", sa.Text(collation="C"), nullable=False),
        sa.Column("related_concept", sa.Text(collation="C"), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("relation_lookup", "relation", ["term"], schema=SCHEMA)
    op.create_index(
        "relation_typed",
        "relation",
        ["type", "term"],
        schema=SCHEMA,
        postgresql_where=sa.text("type <> 'related'"),
    )
    op.create_table(
        "sense",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("headword", sa.Text(collation="C"), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("meaning", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("frequency", sa.Integer(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("sense_lookup", "sense", ["source_id", "headword"], schema=SCHEMA)
    op.create_table(
        "source",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("licence", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("files", postgresql.JSONB(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("volumes", postgresql.JSONB(), nullable=False),
        sa.Column("rejects", postgresql.JSONB(), nullable=False),
        sa.Column(
            "loaded_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("clock_timestamp()"),
            nullable=False,
        ),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index("source_name", "source", ["name"], unique=True, schema=SCHEMA)
    op.create_table(
        "source_document",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("hash", sa.LargeBinary(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("source_document_lookup", "source_document", ["source_id"], schema=SCHEMA)
    op.create_table(
        "spelling",
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(collation="C"), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build_id", "text"),
        schema=SCHEMA,
    )
    op.create_table(
        "stage",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("lexicon_id", sa.Integer(), nullable=True),
        sa.Column("details", postgresql.JSONB(), nullable=False),
        sa.Column(
            "finished_at",
            sa.DateTime(timezone=True),
            server_default=sa.text("clock_timestamp()"),
            nullable=False,
        ),
        sa.PrimaryKeyConstraint("id"),
        schema=SCHEMA,
    )
    op.create_index("stage_fingerprint", "stage", ["fingerprint"], unique=True, schema=SCHEMA)
    op.create_table(
        "statement",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(collation="C"), nullable=False),
        sa.Column("predicate", sa.Text(collation="C"), nullable=False),
        sa.Column("object", sa.Text(collation="C"), nullable=False),
        sa.Column("datatype", sa.Text(collation="C"), nullable=True),
        sa.Column("language", sa.Text(collation="C"), nullable=True),
        schema=SCHEMA,
    )
    op.create_index("statement_lookup", "statement", ["source_id"], schema=SCHEMA)
    op.create_table(
        "term",
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("lookup", sa.Text(collation="C"), nullable=False),
        sa.Column("concept", sa.Text(collation="C"), nullable=False),
        sa.Column("preferred", sa.Boolean(), nullable=False),
        sa.Column("frequency", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("label", "concept"),
        schema=SCHEMA,
    )
    op.create_index("term_concept", "term", ["concept"], schema=SCHEMA)
    op.create_index("term_frequency", "term", ["frequency"], schema=SCHEMA)
    op.create_index("term_lookup", "term", ["lookup"], schema=SCHEMA)
    op.create_table(
        "word_link",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("headword", sa.Text(collation="C"), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("other", sa.Text(), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("word_link_lookup", "word_link", ["source_id", "headword"], schema=SCHEMA)
    op.create_table(
        "word_vector",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("headword", sa.Text(collation="C"), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("vector", postgresql.ARRAY(sa.REAL()), nullable=False),
        schema=SCHEMA,
    )
    op.create_index("word_vector_lookup", "word_vector", ["source_id", "headword"], schema=SCHEMA)
    # Compressing these would cost more time than all the rest of storing them.
    for table, column in (
        ("document", "forms"),
        ("matrix_row", "columns"),
        ("matrix_row", "cells"),
    ):
        op.execute(f"ALTER TABLE {SCHEMA}.{table} ALTER {column} SET STORAGE EXTERNAL")
