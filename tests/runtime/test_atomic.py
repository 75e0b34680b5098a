import os
import stat

import pytest

from thesaurus.runtime.atomic import replacing, writing
from thesaurus_etl.errors import UserError


@pytest.fixture
def old(tmp_path):
    (tmp_path / "file").write_text("old")
    return tmp_path / "file"


def test_the_old_file_stays_until_the_new_is_whole_and_passes_on_its_mode(old):
    old.chmod(0o640)
    with writing(old) as file:
        print("new", end="", file=file, flush=True)
        assert old.read_text() == "old"
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", 0o640)


def test_a_private_file_is_private_from_the_start(old):
    old.chmod(0o644)
    with replacing(old, private=True) as partial:
        assert stat.S_IMODE(partial.stat().st_mode) == 0o600
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


def test_a_failure_leaves_only_the_old_file(old):
    with pytest.raises(KeyboardInterrupt), writing(old) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert old.read_text() == "old" and list(old.parent.iterdir()) == [old]


def test_a_link_is_followed(old):
    (link := old.with_name("link")).symlink_to("file")
    with writing(link) as file:
        file.write("new")
    assert link.is_symlink() and old.read_text() == "new"


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with writing(pipe) as file:
            file.write("new")
        assert pipe.is_fifo() and reader.read() == "new"


@pytest.mark.parametrize("name", [".", "missing/file", "file/below"])
def test_a_bad_place_is_named(old, name):
    with pytest.raises(UserError, match="Cannot write"), writing(old.parent / name):
        pass
