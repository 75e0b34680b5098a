from zipfile import ZipFile

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from tests.operating import add_documents, command
from tests.published import entry
from thesaurus import Thesaurus, UserError
from thesaurus.store import tables
from thesaurus.store.backup import MANIFEST


def everything(thesaurus):
    return {
        name: sorted(map(repr, thesaurus.sql(f"SET timezone = 'UTC'; SELECT * FROM {name}")))
        for name in tables.metadata.tables
    }


@pytest.fixture
def older_server(separate_server):
    """The URL of an empty database on an older PostgreSQL, for a role that merely owns it."""
    admin, owner = separate_server
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute("CREATE DATABASE restored OWNER editor")
    return make_conninfo(owner, dbname="restored")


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
