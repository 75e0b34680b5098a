"""Reads gold data from JSON Lines. Unlike a corpus, it may have no bad line."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import read_lines

T = TypeVar("T")


def read_json_lines(path: Path, kind: type[T], example: str) -> Iterator[T]:
    for number, line in read_lines(path):
        try:
            if line.strip():
                yield msgspec.json.decode(line, type=kind)
        except msgspec.DecodeError as error:
            raise UserError(
                f"{path}, line {number}: {error}. Give one entry a line, such as {example}."
            ) from None
