import hashlib
import os

import pytest

from thesaurus.ingest.checksums import Checksums, sums


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.txt").write_text("A dog.")
    return tmp_path / "a.txt"


def checksums(file, earlier):
    return Checksums([file], file.parent, earlier)


def test_a_file_is_summed_in_blocks_while_other_work_runs(file, monkeypatch):
    monkeypatch.setattr("thesaurus.ingest.checksums.BLOCK_BYTES", 4)
    found = checksums(file, {})
    with found.meanwhile():
        pass
    file.unlink()
    assert sums(found.files()) == {"a.txt": hashlib.sha256(b"A dog.").hexdigest()}


@pytest.mark.parametrize(("text", "is_same"), [("A dog.", True), ("A cat.", False), ("A", False)])
def test_only_other_content_is_a_change(file, text, is_same):
    earlier = checksums(file, {}).files()
    file.write_text(text)
    os.utime(file, (0, 0))
    assert checksums(file, earlier).are_unchanged() == is_same


@pytest.mark.parametrize(("text", "is_same"), [(None, True), ("A longer dog.", False)])
def test_the_same_stamp_or_another_size_decides_without_reading(file, text, is_same):
    earlier = checksums(file, {}).files()
    if text:
        file.write_text(text)
    found = checksums(file, earlier)
    file.unlink()
    assert found.are_unchanged() == is_same


def test_a_file_that_cannot_be_read_is_summed_again(file, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.open", lambda *_: os.read(-1, 1))
        earlier = checksums(file, {}).files()
    assert not checksums(file, earlier).are_unchanged()


def test_an_edit_between_reading_and_summing_is_a_change(file):
    found = checksums(file, {})
    file.write_text("A cat.")
    os.utime(file, (0, 0))
    assert not checksums(file, found.as_read()).are_unchanged()
