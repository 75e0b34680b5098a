"""Writes tables that are safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from thesaurus_etl.io.workbooks import WORKBOOK, workbook_of

# Text with apostrophes before a formula gets one too, so that the guard can always be undone.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")


def inert(cell: Any) -> Any:
    """Put an apostrophe before a formula, so that a spreadsheet shows it and does not run it."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_table(out: TextIO, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> int:
    writer, count = csv.writer(out), 0
    writer.writerow(columns)
    for row in rows:
        writer.writerow(map(inert, row))
        count += 1
    return count


def write_sheet(out: TextIO, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> int:
    """Write a table for people to edit: a workbook if the file is named so, or else CSV."""
    if str(getattr(out, "name", "")).lower().endswith(WORKBOOK):
        content, count = workbook_of(columns, rows)
        out.buffer.write(content)
        return count
    out.write("\ufeff")  # without it, Excel misreads all but ASCII
    return write_table(out, columns, rows)
