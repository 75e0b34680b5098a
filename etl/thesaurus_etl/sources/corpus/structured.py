"""Documents as records with named fields: JSON Lines, JSON and CSV."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any

import msgspec

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import open_text
from thesaurus_etl.io.tabular import Column, MissingColumnError, Table
from thesaurus_etl.records import Document
from thesaurus_etl.sources.corpus.fields import TEXT_NAMES, Layout, is_prose_name, name_list
from thesaurus_etl.sources.corpus.file import CorpusFile, NoDocumentsError

RECORDS_SEARCHED = 1000

_decode_object = msgspec.json.Decoder(dict[str, Any]).decode


def read_json_lines(file: CorpusFile) -> Iterator[Document]:
    return _documents(file, _objects_by_line(file))


def read_json(file: CorpusFile) -> Iterator[Document]:
    """Read an array of objects, a single object, or JSON Lines under the wrong suffix."""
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
    table = _table(file)
    layout = Layout(file.fields, table.header)
    for line, cells in table.whole_rows():
        yield from _document(file, layout, line, cells)


def _table(file: CorpusFile) -> Table:
    def with_header(*text: Column) -> Table:
        columns = [Column((file.fields.id,)), *text] if file.fields.id else text
        columns = [column._replace(may_be_empty=True) for column in columns]
        return Table(file.path, columns, file.encoding, file.rejects)

    try:
        if file.fields.text:
            return with_header(*(Column((name,)) for name in file.fields.text))
        with suppress(MissingColumnError):  # a line above the header may well read "Summary"
            return with_header(Column(TEXT_NAMES))
        return with_header(Column(TEXT_NAMES, accepts=is_prose_name))
    except MissingColumnError as error:
        raise _no_field(file, f"{error} Check `text_field` and `id_field`.") from None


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
            file.reject(number, str(error))
        else:
            read += 1
            yield number, record
    file.rejects.check(file.path, rejected, read + rejected, "JSON Lines")


def _documents(
    file: CorpusFile, records: Iterator[tuple[int, dict[str, Any]]]
) -> Iterator[Document]:
    """Make documents of JSON objects. Each field that is needed must be in one of the first."""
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
    layout_of = lru_cache(maxsize=1000)(partial(Layout, file.fields))
    lacking: Counter[str | None] = Counter()
    for number, record in chain(first, records):
        layout = layout_of(tuple(record))
        lacking[layout.missing_field] += 1
        if layout.missing_field:
            names |= dict.fromkeys(record) if len(names) < 30 else {}
        yield from _document(file, layout, number, list(record.values()))
    if 2 * lacking[None] < lacking.total():
        raise UserError(
            f"{file.path}: {lacking.total() - lacking[None]} of {lacking.total()} records have no"
            f" field `{next(filter(None, lacking))}`. Set `text_field` to all that hold text:"
            f" {name_list(names)}."
        )


def _document(
    file: CorpusFile, layout: Layout, line: int, values: Sequence[object]
) -> Iterator[Document]:
    document = layout.document(values, f"{file.name}:{line}", file.prose)
    if problem := layout.problem(document):
        file.reject(line, problem)
    yield document


def _no_field(file: CorpusFile, message: str) -> UserError:
    """Make the error for a missing field. If the user named none, the file is merely skipped."""
    return UserError(message) if any(file.fields) else NoDocumentsError(message)
