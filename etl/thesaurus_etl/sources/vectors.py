"""A user's own word vectors, in word2vec's text or binary form, as fastText and GloVe use too."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.dumps import cut_short
from thesaurus_etl.io.files import open_binary, read_lines, suffix
from thesaurus_etl.records import WordVector
from thesaurus_etl.sources.source import Reading, Source

MOST_DIMENSIONS, LONGEST_WORD = 4096, 1000


class WordVectors(Source, kw_only=True, frozen=True):
    def records(self, reading: Reading) -> Iterator[WordVector]:
        path, *others = self.files(reading)
        if others:
            raise UserError("Vectors from two files cannot be compared. Make each file a source.")
        found = self._binary(path) if suffix(path) == ".bin" else self._text(path, reading)
        for rank, (word, vector) in enumerate(found):
            yield WordVector(word.replace("_", " "), rank, vector)

    def _text(self, path: Path, reading: Reading) -> Iterator[tuple[str, list[float]]]:
        promised, width, lines, before = 0, 0, 0, reading.rejects.count
        for number, line in read_lines(path, self.text_encoding):
            if not (fields := line.split()):
                continue
            if not width and len(fields) == 2 and all(map(str.isdecimal, fields)):
                promised, width = _shape(path, fields)
                continue
            width, lines = width or _shape(path, ["0", str(len(fields) - 1)])[1], lines + 1
            try:
                vector = [*map(float, fields[-width:])]
            except ValueError:
                vector = []
            if len(fields) > width and vector and _is_finite(vector):
                yield " ".join(fields[:-width]), vector
            else:
                reading.rejects.add(path, number, f"not a word and {width} numbers")
        reading.rejects.check(path, reading.rejects.count - before, lines, "word vectors")
        if lines < promised:
            raise cut_short(path, f"it has {lines:,} of its {promised:,} vectors")

    def _binary(self, path: Path) -> Iterator[tuple[str, list[float]]]:
        with open_binary(path) as file:
            count, width = _shape(path, file.readline(100).decode("latin-1").split())
            numbers = struct.Struct(f"<{width}f")
            for done in range(count):
                word = bytearray()
                while (byte := file.read(1)) not in b" " and len(word) < LONGEST_WORD:
                    word += byte
                if len(data := file.read(numbers.size)) < numbers.size:
                    raise cut_short(path, f"it has {done:,} of its {count:,} vectors")
                if byte != b" " or not _is_finite(vector := [*numbers.unpack(data)]):
                    raise UserError(f"{path} is damaged at vector {done + 1:,}. Save it again.")
                yield word.decode(self.text_encoding, "replace").strip(), vector


def _shape(path: Path, fields: list[str]) -> tuple[int, int]:
    is_shape = len(fields) == 2 and all(map(str.isdecimal, fields))
    if not is_shape or not 2 <= int(fields[1]) <= MOST_DIMENSIONS:
        raise UserError(
            f"{path} does not start as word vectors of 2 to {MOST_DIMENSIONS} dimensions do. Save"
            " them in word2vec's format: a word and its numbers on each line, between spaces."
        )
    return int(fields[0]), int(fields[1])


def _is_finite(vector: list[float]) -> bool:
    return bool(np.abs(vector).max() < 1e15)  # or their squares would overflow
