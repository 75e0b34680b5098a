"""Splits the lines of CSV and its relatives into cells."""

import csv
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import MAX_LINE

SEPARATORS = "\t;|, "  # those least likely to be part of a cell come first

csv.field_size_limit(MAX_LINE)


def split_line(text: str, separator: str) -> list[str]:
    """The cells of a line on its own, up to the last that is filled."""
    reader = csv.reader([text], delimiter=separator, skipinitialspace=True)
    cells = [cell.strip() for cell in next(reader)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def split_rows(
    path: Path, lines: Iterator[tuple[int, str]], separator: str, width: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line. A quoted cell may span lines.

    Spreadsheets quote the cells of TSV and scripts do not, so a quote there counts as text
    unless it makes a well-formed row.
    """
    unread: deque[tuple[int, str]] = deque()
    continued: list[tuple[int, str]] = []

    def read() -> tuple[int, str] | None:
        return unread.popleft() if unread else next(lines, None)

    def is_tsv_row(text: str) -> bool:
        return separator == "\t" and text.count("\t") >= max(width - 1, 1)

    def starting_with(first: str) -> Iterator[str]:
        yield first
        while following := read():
            continued.append(following)
            if is_tsv_row(first) and is_tsv_row(following[1]):
                return
            yield following[1]

    while numbered := read():
        line, text = numbered
        if '"' not in text:
            yield line, text.split(None if separator == " " else separator)
            continue
        continued.clear()
        reader = csv.reader(
            starting_with(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            cells = next(reader)
        except csv.Error:
            cells = []
        if separator == "\t" and (not cells or (len(cells) < width and is_tsv_row(text))):
            unread.extendleft(reversed(continued))
            cells = text.split("\t")
        elif not cells and continued:
            raise UserError(
                f"{path}, line {line}: a quoted cell is not closed, or is longer than"
                f' {MAX_LINE:,} characters. Close it, and write any quote inside it as "".'
            )
        yield line, cells or split_line(text, separator)
