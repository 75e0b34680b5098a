"""Builds in processes of their own, on real servers, while things go wrong."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from itertools import count

import pytest

from tests.operating import (
    add_documents,
    build_in_child,
    command,
    paused_build,
    scored_pairs,
    stage_ids,
    states,
    wait_until_unlocked,
)
from tests.projects import MEANINGS, wordnet_xml
from tests.published import entry, published
from thesaurus import Thesaurus, UserError
from thesaurus.store import copy
from thesaurus.store.embedded.server import EmbeddedServer

PROGRESS = """
    SELECT concat_ws(
        ' ',
        (SELECT kind FROM thesaurus_store.stage ORDER BY id DESC LIMIT 1),
        (SELECT md5(string_agg(content, '' ORDER BY name)) FROM thesaurus_store.source),
        (SELECT count(*) FROM thesaurus_store.build WHERE state = 'finished')
    )
"""


def test_a_build_that_is_killed_in_every_kind_of_stage_resumes_and_loses_nothing(built, tmp_path):
    built.add("dog", "wolf")
    before, old_stages = (published(built), scored_pairs(built)), stage_ids(built)
    add_documents(built)
    (tmp_path / "wordnet.xml").write_text(wordnet_xml(MEANINGS[:-1]))
    (killed := tmp_path / "killed").mkdir()
    (killed / built.sql(f"{PROGRESS} AS now")[0]["now"]).touch()

    def die_before_each_new_commit(connection):
        with suppress(FileExistsError):
            (killed / connection.exec_driver_sql(PROGRESS).scalar()).touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGKILL)

    finished = set()
    for kills in count():
        child = build_in_child(built.project.file, die_before_each_new_commit)
        child.join()
        wait_until_unlocked(built)
        assert finished <= (finished := stage_ids(built))
        if child.exitcode == 0:
            break
        assert child.exitcode == -signal.SIGKILL
        assert built.status().last_state == "killed"
        assert (published(built), scored_pairs(built)) == before, kills
    kinds = built.sql(
        f"SELECT DISTINCT kind FROM thesaurus_store.stage WHERE id > {max(old_stages)}"
    )
    assert len(kinds) > 10 and kills >= len(kinds) + 3  # two sources, and the publication
    resumed = published(built), scored_pairs(built)
    assert resumed != before

    built.sql("DELETE FROM thesaurus_store.stage; UPDATE thesaurus_store.build SET stages = NULL")
    assert built.build().changed
    assert (published(built), scored_pairs(built)) == resumed


def test_while_a_build_runs_another_exits_and_readers_and_editors_carry_on(built):
    pairs = [("dog", "cat"), ("dog", "hammer")]
    before = built.score(pairs), scored_pairs(built)
    with paused_build(built):
        second = command(built, "build")
        assert (second.returncode, "Another build" in second.stderr) == (3, True)
        assert states(built) == {1: "published", 2: "running"}
        assert (built.score(pairs), scored_pairs(built)) == before
        built.add("dog", "wolf")
    assert states(built) == {1: "finished", 2: "published"}
    assert entry(built, "dog")["wolf"] == "related!"


def test_a_build_that_has_lost_its_lock_publishes_nothing(built):
    with paused_build(built) as child:
        built.sql("""
            SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND datname = current_database()
        """)
    assert child.exitcode == 1
    assert states(built) == {1: "published", 2: "failed"}


@pytest.fixture
def moved(built, tmp_path, monkeypatch):
    """Restores the built project to an embedded server in a given folder."""

    def move(home):
        built.backup(tmp_path / "backup.zip")
        monkeypatch.setenv(
            "THESAURUS_DATABASE_URL", servers.setdefault(home, EmbeddedServer(home)).start()
        )
        with Thesaurus(built.project.file) as thesaurus:
            thesaurus.restore(tmp_path / "backup.zip")
        return Thesaurus(built.project.file)

    servers = {}
    yield move
    for server in servers.values():
        server.stop()


def test_a_restart_of_the_database_in_mid_build(moved, tmp_path):
    server = EmbeddedServer(home := tmp_path / "home")
    with moved(home) as thesaurus:
        before = published(thesaurus)
        with paused_build(thesaurus) as child:
            stages = stage_ids(thesaurus)
            # A stage's commit does not wait for the disk. This one does, and takes them along.
            thesaurus.sql("SELECT pg_logical_emit_message(true, 'flush', '')")
            thesaurus.close()
            postmaster = int((home / "postgres/data/postmaster.pid").read_text().split()[0])
            os.kill(postmaster, signal.SIGQUIT)  # no checkpoint, as in a crash
            while server.running:
                time.sleep(0.01)
            server.start()
        assert child.exitcode == 1
        assert published(thesaurus) == before
        assert thesaurus.status().last_state in ("failed", "killed")
        assert thesaurus.build()[:2] == (3, True)
        assert stages <= stage_ids(thesaurus)


@pytest.mark.parametrize(
    ("table", "victim"), [("meaning", "backend"), ("relation", "backend"), ("document", "server")]
)
def test_a_process_killed_during_a_copy_fails_the_build_and_the_next_recovers(
    built, tmp_path, monkeypatch, table, victim
):
    """The first of these tables is written by another thread, and the second by publication."""
    built.backup(tmp_path / "backup.zip")
    before, write, home = published(built), copy.write, built.project.home
    monkeypatch.delenv("THESAURUS_DATABASE_URL")

    def write_and_kill(connection, target, rows):
        def killing():
            pid = connection.connection.driver_connection.info.backend_pid
            if victim == "server":
                pid = int((home / "postgres/data/postmaster.pid").read_text().split()[0])
            os.kill(pid, signal.SIGKILL)
            yield from rows

        write(connection, target, killing() if target.name == table else rows)

    with Thesaurus(built.project.file) as thesaurus:
        thesaurus.restore(tmp_path / "backup.zip")
        add_documents(thesaurus)
        (tmp_path / "wordnet.xml").write_text(wordnet_xml(MEANINGS[:-1]))
        with monkeypatch.context() as patch, pytest.raises(UserError, match="database failed"):
            patch.setattr(copy, "write", write_and_kill)
            thesaurus.build()
        assert published(thesaurus) == before
        assert thesaurus.build().changed
    assert not EmbeddedServer(home).running


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", disk]
    if os.geteuid() != 0 or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small tmpfs is not permitted here")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with pytest.raises(OSError), (disk / "filler").open("wb", 0) as filler:
        while True:
            filler.write(bytes(1 << 20))


def test_a_disk_that_is_full_at_the_start(small_disk):
    server = EmbeddedServer(small_disk / "home")
    for message in ("No space left on device", "Its disk is full"):  # the first start, and a later
        fill(small_disk)
        with pytest.raises(UserError, match=message):
            server.start()
        assert not server.running
        (small_disk / "filler").unlink()
        with server.session():
            assert (server.home / ".gitignore").read_text() == "*\n"


def reserve_log(thesaurus, home):
    """Allocate the write-ahead log's next megabytes, which are a sparse file until written."""
    thesaurus.sql("SELECT pg_switch_wal(); CREATE TABLE first_in_segment ()")
    (row,) = thesaurus.sql("SELECT pg_walfile_name(pg_current_wal_insert_lsn()) AS name")
    with (home / "postgres/data/pg_wal" / row["name"]).open("r+b") as segment:
        os.posix_fallocate(segment.fileno(), 0, os.fstat(segment.fileno()).st_size)


@pytest.mark.parametrize("log_has_room", [True, False])
def test_a_full_disk(small_disk, moved, log_has_room):
    """A server that cannot write its log crashes, and then no client need be told the reason."""
    with moved(home := small_disk / "home") as thesaurus:
        before = published(thesaurus)
        add_documents(thesaurus)
        message = "The database failed|Cannot reach the database"
        if log_has_room:
            reserve_log(thesaurus, home)
            message = "No space left on device"
        fill(small_disk)
        with pytest.raises(UserError, match=message):
            thesaurus.build()
        thesaurus.close()
        (small_disk / "filler").unlink()
        # A server may answer once more before it notices that one of its processes has crashed.
        EmbeddedServer(home).stop()
        EmbeddedServer(home).start()
        assert published(thesaurus) == before
        assert thesaurus.build().changed
