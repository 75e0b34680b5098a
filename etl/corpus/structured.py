"""Documents as records with named fields: JSON Lines, JSON and CSV."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import msgspec

from etl.corpus.fields import document
from etl.corpus.file import CorpusFile, NoDocumentsError
from etl.errors import UserError
from etl.files import open_text
from etl.records import Document
from etl.tabular import MissingColumnError, Table

RECORDS_SEARCHED = 1000

_decode_object = msgspec.json.Decoder(dict[str, Any]).decode


def read_json_lines(file: CorpusFile) -> Iterator[Document]:
    return _documents(file, _objects_by_line(file))


def read_json(file: CorpusFile) -> Iterator[Document]:
    """An array of objects, a single object, or JSON Lines under the wrong suffix."""
    with open_text(file.path, file.encoding) as text:
        is_array = text.read(1000).lstrip().startswith("[")
    if not is_array and all(_is_object(line) for _, line in islice(file.lines(), 1)):
        return read_json_lines(file)
    try:
        value = msgspec.json.decode(file.read_text())
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{file.path} is not valid JSON: {error}.") from None
    items = value if is_array else [value]
    if not all(isinstance(item, dict) for item in items):
        raise NoDocumentsError(f"{file.path} is not an array of JSON objects.")
    return _documents(file, enumerate(items, 1))


def read_table(file: CorpusFile) -> Iterator[Document]:
    try:
        table = Table(file.path, file.fields.columns, file.encoding, rejects=file.rejects)
    except MissingColumnError as error:
        raise _no_field(file, f"{error} Check `text_field` and `id_field`.") from None
    for line, cells in table:
        yield document(cells, f"{file.name}:{line}")


def _is_object(line: str) -> bool:
    try:
        _decode_object(line)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _objects_by_line(file: CorpusFile) -> Iterator[tuple[int, dict[str, Any]]]:
    read = rejected = 0
    for number, line in file.lines():
        if line.isspace():
            continue
        try:
            record = _decode_object(line)
        except (msgspec.DecodeError, RecursionError) as error:
            if read and "truncated" in str(error) and not line.endswith("\n"):
                raise file.cut_short(number) from None
            rejected += 1
            file.rejects.add(file.path, number, str(error))
        else:
            read += 1
            yield number, record
    file.rejects.check(file.path, rejected, read + rejected, "JSON Lines")


def _documents(
    file: CorpusFile, records: Iterator[tuple[int, dict[str, Any]]]
) -> Iterator[Document]:
    """Records may leave fields out, but each field that is needed must be in one of the first."""
    first = []
    names: dict[str, None] = {}
    problem = None
    for number, record in islice(records, RECORDS_SEARCHED):
        first.append((number, record))
        names |= dict.fromkeys(record)
        if not (problem := file.fields.problem(names)):
            break
    if problem:
        raise _no_field(file, f"{file.path} {problem}")
    keys: object = None
    chosen: list[str | None] = []
    for number, record in chain(first, records):
        if record.keys() != keys:
            keys, chosen = record.keys(), file.fields.among(record)
        yield document([name and record[name] for name in chosen], f"{file.name}:{number}")


def _no_field(file: CorpusFile, message: str) -> UserError:
    """A field that the user named must be there; without any, this may be just a stray file."""
    return UserError(message) if any(file.fields) else NoDocumentsError(message)
