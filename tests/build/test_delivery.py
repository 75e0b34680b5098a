import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.operating import add_documents, command, reconfigure, stage_ids, wait_for
from thesaurus import UserError
from thesaurus.export.delivery import DeliveryError

EXPORT = '[[exports]]\nformat = "csv"\npath = "out/relations.csv"\n'
COPY = "after_export = 'cp out/relations.csv seen.csv && echo $THESAURUS_BUILD >> runs'"


def test_exports_and_the_command_follow_every_change_and_only_those(built):
    folder, stages = built.project.folder, stage_ids(built)
    reconfigure(built, COPY, EXPORT)
    assert built.status().undelivered == ["out/relations.csv", "after_export"]
    assert not built.build().changed
    assert stage_ids(built) == stages
    first = (folder / "seen.csv").read_text()
    built.build()

    built.add("dog", "$(touch harm)")
    assert "$(touch harm)" in (folder / "seen.csv").read_text()
    built.undo("dog", "$(touch harm)")
    add_documents(built, count=100)
    built.build()
    assert (folder / "seen.csv").read_text() != first
    built.rollback()
    (folder / "out/relations.csv").unlink()
    built.build()
    assert (folder / "seen.csv").read_text() == first
    assert (folder / "runs").read_text().split() == ["1", "1", "1", "2", "1", "1"]
    assert not (folder / "harm").exists()


def test_a_failed_command_has_its_own_exit_code_and_is_tried_again(built):
    folder = built.project.folder
    reconfigure(built, 'after_export = ["cp", "ready", "done"]')
    run = command(built, "build")
    assert run.returncode == 5
    assert "Build 1 is published" in run.stderr and "exited with code 1" in run.stderr
    (folder / "ready").touch()
    assert not built.build().changed
    assert (folder / "done").exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('after_export = ["./absent"]', "could not start"),
        ('after_export = ["sleep", "30"]\nafter_export_timeout = 1', "ran for longer"),
    ],
)
def test_a_command_that_cannot_finish(built, settings, message):
    reconfigure(built, settings)
    with pytest.raises(DeliveryError, match=message):
        built.build()


CHILDREN = """
sh ./child &
(trap '' TERM; sh ./child) &
timeout 99 sh ./child &  # in a process group of its own
setsid sh ./child &
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def with_children(thesaurus, ending, settings=""):
    """Configures a command that starts them. Returns a function that lists the living."""
    folder = thesaurus.project.folder
    (folder / "child").write_text("echo $$ >> pids; exec sleep 99")
    (folder / "pids").touch()
    (folder / "command").write_text(CHILDREN + ending)
    reconfigure(thesaurus, f"after_export = 'sh ./command'\n{settings}")

    def living():
        pids = (folder / "pids").read_text().split()
        return [int(pid) for pid in pids if Path("/proc", pid, "cwd").exists()]

    return living


@on_linux
def test_a_timeout_ends_the_commands_children(built):
    living = with_children(built, "wait", "after_export_timeout = 1")
    with pytest.raises(DeliveryError, match="ran for longer"):
        built.build()
    assert (built.project.folder / "pids").read_text() and not living()


@on_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_commands_children_end_with_the_build(built, how):
    living = with_children(built, "wait")
    line = [sys.executable, "-m", "thesaurus", "build", "--quiet"]
    with subprocess.Popen(line, cwd=built.project.folder) as build:
        wait_for(lambda: len(living()) == 4)
        build.send_signal(how)
    wait_for(lambda: not living())


@on_linux
def test_a_successful_commands_daemons_live_on(built):
    living = with_children(built, "")
    built.build()
    wait_for(lambda: len(living()) == 4)
    for pid in living():
        os.kill(pid, signal.SIGKILL)


def test_an_export_that_cannot_be_written_leaves_the_old_file(built):
    folder = built.project.folder
    reconfigure(built, COPY, EXPORT)
    built.build()
    before = (folder / "out/relations.csv").read_bytes()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2,) * 2)

    run = command(built, "decide", "block", "dog", preexec_fn=limit)
    assert (run.returncode, "File too large" in run.stderr) == (5, True)
    assert [file.read_bytes() for file in (folder / "out").iterdir()] == [before]
    assert (folder / "runs").read_text() == "1\n"
    built.build()
    assert "\ndog," not in (folder / "seen.csv").read_text()


@pytest.mark.parametrize(
    ("tables", "message"),
    [(EXPORT + "min_scor = 1", "Did you mean 'min_score'"), (EXPORT * 2, "a file of its own")],
)
def test_mistakes_in_exports_are_named(built, tables, message):
    with pytest.raises(UserError, match=message):
        reconfigure(built, tables=tables)
