"""The machinery of upgrades. tests/release opens what the first release really stored."""

import shutil

from thesaurus.store import release


def test_a_backup_goes_through_migrations_that_rename_drop_and_move(built, tmp_path, monkeypatch):
    folder = shutil.copytree(release.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(release, "MIGRATIONS", folder)

    def add_migration(revision, statements):
        statements = f"SET LOCAL search_path = thesaurus_store; {statements}"
        head = f"revision, down_revision = {revision!r}, {release.revisions()[-1]!r}"
        script = f"from alembic import op\n{head}\ndef upgrade(): op.execute({statements!r})"
        (folder / "versions" / f"{revision}_test.py").write_text(script)
        built.upgrade()

    add_migration("9001", "CREATE TABLE note (a text, b text); CREATE TABLE old (c text)")
    built.sql("INSERT INTO thesaurus_store.note VALUES ('A', 'B')")
    built.sql("INSERT INTO thesaurus_store.old VALUES ('C')")
    built.backup(file := tmp_path / "backup.zip")
    add_migration(
        "9002",
        """
        ALTER TABLE note RENAME a TO text; ALTER TABLE note RENAME TO remark;
        ALTER TABLE remark ADD id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY;
        CREATE TABLE moved (remark int REFERENCES remark, text text);
        INSERT INTO moved SELECT id, b || c FROM remark, old;
        ALTER TABLE remark DROP b; DROP TABLE old
        """,
    )
    built.sql("UPDATE thesaurus_store.moved SET text = 'changed since'")
    built.restore(file, replace=True)
    joined = (
        "SELECT r.text || m.text AS text FROM thesaurus_store.remark r, thesaurus_store.moved m"
    )
    assert built.sql(f"{joined} WHERE remark = id") == [{"text": "ABC"}]


def test_functions_are_renewed_even_when_the_tables_are_the_same(built, monkeypatch):
    added = "CREATE VIEW thesaurus.added AS SELECT 1 AS one;"
    monkeypatch.setattr(release, "interface", lambda: added)
    built.close()
    assert built.sql("TABLE thesaurus.added") == [{"one": 1}]
