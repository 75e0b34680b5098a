"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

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
