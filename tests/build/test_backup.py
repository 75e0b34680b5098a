import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest

from tests.drafts import entry
from tests.operating import add_documents, command
from thesaurus import Thesaurus, UserError
from thesaurus.store import tables
from thesaurus.store.backup import MANIFEST

OLDER_SERVER = Path("/usr/lib/postgresql/15/bin")


def everything(thesaurus):
    return {
        name: sorted(map(repr, thesaurus.sql(f"SET timezone = 'UTC'; SELECT * FROM {name}")))
        for name in tables.metadata.tables
    }


@pytest.fixture
def older_server():
    """The URL of an empty database on PostgreSQL 15, for a role that merely owns it."""
    if not OLDER_SERVER.exists():
        pytest.skip(f"PostgreSQL 15 is not installed in {OLDER_SERVER.parent}")
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *options):
            line = [OLDER_SERVER / program, "-D", f"{folder}/data", *options]
            subprocess.run(line, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        run("initdb", "--no-sync", "--username=admin", "--auth=trust", "-E", "UTF8", "--locale=C")
        run("pg_ctl", "start", "-o", f"-k {folder} -p 5432 -c listen_addresses=")
        try:
            address = f"host={folder} port=5432"
            with psycopg.connect(f"{address} user=admin dbname=postgres", autocommit=True) as admin:
                admin.execute("CREATE ROLE editor LOGIN")
                admin.execute("CREATE DATABASE terms OWNER editor")
            yield f"{address} user=editor dbname=terms"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def test_a_backup_restores_to_an_older_server_as_a_plain_owner(
    built, older_server, tmp_path, monkeypatch
):
    built.add("dog", "wolf")
    assert command(built, "db", "backup", "farm.zip").returncode == 0
    before = everything(built)
    monkeypatch.setenv("THESAURUS_DATABASE_URL", older_server)
    assert command(built, "db", "restore", "farm.zip").returncode == 0
    with Thesaurus(built.project.file) as restored:
        assert everything(restored) == before
        assert not restored.build().changed
        add_documents(restored)
        assert restored.build().changed
        assert entry(restored, "Dogs")["wolf"] == "related!"
        assert restored.rollback().build == restored.status().published == 1


def test_a_restore_replaces_a_thesaurus_only_when_told(built, tmp_path):
    built.backup(file := tmp_path / "farm.zip")
    before = everything(built)
    built.block("dog")
    with pytest.raises(UserError, match="Add --replace"):
        built.restore(file)
    assert built.decisions()
    built.restore(file, replace=True)
    assert everything(built) == before


def test_a_bad_file_changes_nothing(built, tmp_path):
    built.backup(good := tmp_path / "farm.zip")
    built.block("dog")
    before, data, bad = everything(built), good.read_bytes(), tmp_path / "bad.zip"
    with ZipFile(good) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
        late = archive.getinfo("relation").header_offset + 500

    def refused(message):
        with pytest.raises(UserError, match=message):
            built.restore(bad, replace=True)
        assert everything(built) == before

    refused("Cannot read")
    for damaged in (b"", data[: len(data) // 2], data[:late] + bytes(20) + data[late + 20 :]):
        bad.write_bytes(damaged)
        refused("is damaged")
    for name, message in (("term", "is damaged"), (MANIFEST, "another schema")):
        with ZipFile(bad, "w") as archive:
            for member, content in (members | {name: b"{}"}).items():
                archive.writestr(member, content)
        refused(message)
