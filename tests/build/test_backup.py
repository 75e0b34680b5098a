import stat
from zipfile import ZipFile

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from tests.conftest import new_database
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
    built.build()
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
        assert restored.rollback().build == restored.status().published == 2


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
    later = b'{"revision": "9999", "tables": {}}'
    for name, changed, message in (
        ("term", b"{}", "is damaged"),
        (MANIFEST, b"{}", "is damaged"),
        (MANIFEST, members[MANIFEST].replace(b'"label"', b'"other"'), "is damaged"),
        (MANIFEST, later, "from a later release"),
    ):
        with ZipFile(bad, "w") as archive:
            for member, content in (members | {name: changed}).items():
                archive.writestr(member, content)
        refused(message)


def test_a_backup_is_private_even_in_place_of_one_that_was_not(built, tmp_path):
    for _ in range(2):
        built.backup(file := tmp_path / "farm.zip")
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        file.chmod(0o644)


def test_a_backup_replaces_nothing_but_a_backup(built):
    for name in ("thesaurus.toml", "farm.jsonl"):
        before = (file := built.project.folder / name).read_bytes()
        with pytest.raises(UserError, match="is not a backup"):
            built.backup(file)
        assert file.read_bytes() == before


def test_a_database_with_no_build_does_not_replace_a_backup(built, server, tmp_path):
    built.backup(good := tmp_path / "good.zip")
    before, new = good.read_bytes(), tmp_path / "new.zip"
    with new_database(server), Thesaurus(built.project.file) as unbuilt:

        def refused(*files):
            for file in files:
                with pytest.raises(UserError, match="no published thesaurus"):
                    unbuilt.backup(file)

        refused(good, new)
        unbuilt.upgrade()
        refused(good, new)
        unbuilt.load()
        refused(good)
        assert (good.read_bytes(), new.exists()) == (before, False)
        unbuilt.backup(new)
        assert new.exists()
