"""Reads and writes Excel workbooks of one sheet."""

import csv
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from io import BytesIO, StringIO
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import check_expansion

WORKBOOK = ".xlsx"


def sheet_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each row's number, and the row as CSV, so that one reader finds every table."""
    try:
        with closing(_opened(path)) as workbook:
            for number, row in enumerate(
                _only_sheet(path, workbook).iter_rows(values_only=True), 1
            ):
                csv.writer(line := StringIO(), quoting=csv.QUOTE_ALL).writerow(row)
                yield number, line.getvalue()
    except (UserError, OSError):
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl each have their own
        raise UserError(f"{path} is not a readable workbook ({error}). Save it again.") from None


def _opened(path: Path) -> Any:
    from openpyxl import load_workbook

    with ZipFile(path) as archive:
        unpacked = sum(each.file_size for each in archive.infolist())
    check_expansion(path, path.stat().st_size, unpacked)
    with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
        return load_workbook(path, read_only=True, data_only=True)


def _only_sheet(path: Path, workbook: Any) -> Any:
    sheets = [each for each in workbook.worksheets if each.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs record wrong ones
    filled = [each for each in sheets if any(map(any, each.iter_rows(values_only=True)))]
    if len(filled) > 1:
        names = ", ".join(each.title for each in filled)
        raise UserError(f"{path} has several sheets: {names}. Hide all but the one to read.")
    return (filled or sheets)[0]


def workbook_of(columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> tuple[bytes, int]:
    """Make a workbook in which all text stays text, and count its rows."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    sheet, count = (workbook := Workbook(write_only=True)).create_sheet(), -1
    sheet.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        if value is None or isinstance(value, int | float):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", str(value)))
        text.data_type, text.number_format = "s", "@"  # not a formula, even once it is edited
        return text

    for row in chain([columns], rows):
        sheet.append([*map(cell, row)])
        count += 1
    workbook.save(file := BytesIO())
    return file.getvalue(), count
