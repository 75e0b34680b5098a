import struct

import pytest

from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.sources.vectors import WordVectors

VECTORS = [("star", 0, [1.0, 0.5]), ("black hole", 1, [-2.0, 0.25])]
BINARY = (
    b"2 2\nstar " + struct.pack("<2f", 1, 0.5) + b"\nblack_hole " + struct.pack("<2f", -2, 0.25)
)


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    reading = Reading(tmp_path)
    return list(WordVectors(path=name).records(reading)), reading.rejects


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("word2vec.vec", b"2 2\nstar 1 0.5\nblack_hole -2 0.25\n"),
        ("glove.txt", b"\xef\xbb\xbfstar\t1\t.5 \r\n\r\nblack hole -2 2.5e-1"),
        ("word2vec.bin", BINARY),
    ],
)
def test_each_format_gives_the_same_vectors(tmp_path, name, content):
    assert read(tmp_path, name, content)[0] == VECTORS


def test_a_bad_line_is_reported_with_its_place(tmp_path):
    found, rejects = read(tmp_path, "v.txt", b"star 1 0.5\nsun nan 1\nmoon 1 1\n")
    assert [vector.word for vector in found] == ["star", "moon"]
    assert "line 2" in rejects.examples[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.vec", b"3 2\nstar 1 0.5\n", "cut short"),
        ("v.bin", BINARY[:-1], "cut short"),
        ("v.bin", b"\xba\x16O/\x0c", "does not start as word vectors"),
        ("v.txt", b"this is plain prose\nand so is this\n", "does not look like word vectors"),
    ],
)
def test_a_damaged_file_fails(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, name, content)
