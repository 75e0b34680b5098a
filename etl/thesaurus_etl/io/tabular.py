"""Reads users' tables as spreadsheets and scripts really save them.

table = Table(path, [Column(("term", "word")), Column(("count", "hits"))], headerless=True)
for line, (term, count) in table:
    print(term, table.number(count, line, whole=True))
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.delimited import SEPARATORS, split_line, split_rows
from thesaurus_etl.io.files import read_lines, suffix
from thesaurus_etl.io.numerals import decimal_mark, is_ambiguous, parse_number
from thesaurus_etl.io.workbooks import WORKBOOK, sheet_lines
from thesaurus_etl.sources.source import Rejects

HEAD_LINES = 30  # the header, or the first row, is among these
LONGEST_HEADER = 200_000  # characters; an issue tracker's export has thousands of columns
OTHER_WORKBOOKS = {".xls", ".ods", ".numbers"}


class Column(NamedTuple):
    names: tuple[str, ...]  # accepted headers, the best first
    optional: bool = False  # it may be absent, and then its cells are empty
    may_be_empty: bool = False  # otherwise a row that leaves a required column empty is malformed
    any_name: bool = False  # failing `names`, it is the one column that is left over
    accepts: Callable[[str], bool] | None = None  # failing `names`, a test for its header

    def position(self, header: list[str]) -> int | None:
        keys = [header_key(cell) for cell in header]
        named = (keys.index(key) for key in map(header_key, self.names) if key in keys)
        accepted = (at for at, cell in enumerate(header) if self.accepts and self.accepts(cell))
        return next(chain(named, accepted), None)


class Row(NamedTuple):
    line: int
    cells: list[str]  # in the order of the wanted columns, without padding


class _Layout(NamedTuple):
    separator: str
    first_line: int  # of the data
    width: int
    positions: list[int | None]  # of the wanted columns
    header: Sequence[str] = ()


class MissingColumnError(UserError):
    """No line near the top of a file is the header that was asked for."""


def header_key(name: str) -> str:
    """What is compared of a column's name: 'Word 1' and 'word_1' are the same."""
    return re.sub(r"[\W_]+", "", name.casefold())


class Table:
    """The wanted columns of a delimited file or a workbook, as a stream of rows.

    With `headerless`, a file that has no header holds the columns in their given order.
    A malformed row goes to `rejects` or, without any, raises.
    """

    def __init__(
        self,
        path: Path,
        columns: Sequence[Column],
        encoding: str = "utf-8-sig",
        rejects: Rejects | None = None,
        *,
        headerless: bool = False,
    ) -> None:
        if suffix(path) in OTHER_WORKBOOKS:
            raise UserError(f"Cannot read {path}. Save the sheet as CSV (UTF-8) or as {WORKBOOK}.")
        self.path, self._is_workbook = path, suffix(path) == WORKBOOK
        self._columns = columns
        self._encoding = encoding
        self._headerless = headerless
        self._rejects = rejects
        self._rejected = 0
        required = [f"`{column.names[0]}`" for column in columns if not column.optional]
        self._required, self._wanted = len(required), ", ".join(required)
        self._layout = self._find_layout()
        self.header = self._layout.header  # the names of all columns, wanted or not

    def __iter__(self) -> Iterator[Row]:
        return self._cells(self._layout.positions)

    def whole_rows(self) -> Iterator[Row]:
        """Rows with a cell for each name in `header`. The wanted columns must allow empty ones."""
        return self._cells(range(self._layout.width))

    def _cells(self, positions: Sequence[int | None]) -> Iterator[Row]:
        separator, width = self._layout.separator, self._layout.width
        needed = [i for i, c in enumerate(self._columns) if not (c.optional or c.may_be_empty)]
        rows = self._rejected = 0
        for line, found in self._rows():
            rows += 1
            cells = ["" if at is None else found[at].strip() for at in positions]
            # A header with spaces between its names may end in one that stands for many columns.
            if len(found) > width and separator != " " and "".join(found[width:]).strip():
                self.reject(line, f"more than {width} cells. Quote any that holds {separator!r}")
            elif "" in cells and (empty := [i for i in needed if not cells[i]]):
                self.reject(line, f"the `{self._columns[empty[0]].names[0]}` is missing")
            else:
                yield Row(line, cells)
        if self._rejects:
            self._rejects.check(self.path, self._rejected, rows, f"a table of {self._wanted}")

    def reject(self, line: int, reason: str) -> None:
        """Report a malformed row."""
        if self._rejects is None:
            raise UserError(f"{self.path}, line {line}: {reason}.")
        self._rejected += 1
        self._rejects.add(self.path, line, reason)

    def number(self, cell: str, line: int, *, whole: bool = False) -> float | None:
        """The finite number in a cell, or None if it holds something else.

        Whether 1,234 has a decimal or a thousands mark is told by the other numbers in the last
        wanted column. If they do not tell, it is thousands where `whole` numbers are expected;
        otherwise only a point, in a file without semicolons, is safe to take as decimal.
        """
        mark = decimal_mark(cell)
        if is_ambiguous(cell):
            mark = self._decimal_mark
            if not (mark or whole):
                if "," in cell or self._layout.separator == ";":
                    raise UserError(
                        f"{self.path}, line {line}: '{cell}' may have a decimal or a thousands"
                        f" mark. Write {cell.replace(',', '.')}0 or {re.sub('[.,]', '', cell)}."
                    )
                mark = "."
        value = parse_number(cell, mark)
        return value if value is not None and math.isfinite(value) else None

    @cached_property
    def _decimal_mark(self) -> str | None:
        at = self._layout.positions[-1]
        cells = (found[at].strip() for _, found in self._rows() if at is not None)
        return next(filter(None, map(decimal_mark, cells)), None)

    def _lines(self) -> Iterator[tuple[int, str]]:
        return (
            sheet_lines(self.path) if self._is_workbook else read_lines(self.path, self._encoding)
        )

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        separator, first_line, width, *_ = self._layout
        lines = islice(self._lines(), first_line - 1, None)
        for line, cells in split_rows(self.path, lines, separator, width):
            if any(map(str.strip, cells)):
                yield line, cells + [""] * (width - len(cells))

    def _find_layout(self) -> _Layout:
        lines = islice(self._lines(), HEAD_LINES)
        head = [(line, text[:LONGEST_HEADER]) for line, text in lines]
        separators: Sequence[str] = "," if self._is_workbook else SEPARATORS
        if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0][1], re.IGNORECASE)):
            separators, head = declared[1], head[1:]
        splits = {
            separator: [
                Row(line, cells) for line, text in head if (cells := split_line(text, separator))
            ]
            for separator in separators
        }
        if not all(splits.values()):
            raise MissingColumnError(f"{self.path} is empty.")
        if headers := [found for split in splits.items() if (found := self._below_header(*split))]:
            header_lines = dict(head)
            used = [h for h in headers if h.separator in header_lines[h.first_line - 1].strip()]
            # A header without any separator means one column, whose cells may hold commas.
            return min(used or headers, key=lambda layout: layout.positions.count(None))
        separator = max(splits, key=lambda s: s != " " and self._full_rows(splits[s], 2))
        if self._headerless and (layout := self._without_header(splits, separator)):
            return layout
        names = max(splits[separator][:5], key=lambda row: len(row.cells)).cells
        raise MissingColumnError(
            f"{self.path} needs a header that names {self._wanted}."
            f" Its columns are: {', '.join(cell[:40] for cell in names[:30])}."
        )

    @staticmethod
    def _full_rows(rows: list[Row], width: int) -> int:
        return sum(len(row.cells) >= width for row in rows)

    def _below_header(self, separator: str, rows: list[Row]) -> _Layout | None:
        for index, (line, cells) in enumerate(rows):
            positions = [column.position(cells) for column in self._columns]
            missing = [c for c, at in zip(self._columns, positions, strict=True) if at is None]
            if len(missing) == len(positions) or not all(column.optional for column in missing):
                continue
            # Any sentence may hold one column's name, and any row of data a few.
            if separator == " " and (self._required < 2 or not self._headerless):
                continue
            above = [row for row in rows[:index] if not row.cells[0].startswith("#")]
            if self._headerless and self._full_rows(above, len(cells)) > 2:
                continue
            left_over = [at for at in range(len(cells)) if at not in positions]
            if len(left_over) == 1:
                positions = [
                    left_over[0] if at is None and column.any_name else at
                    for column, at in zip(self._columns, positions, strict=True)
                ]
            return _Layout(separator, line + 1, len(cells), positions, cells)
        return None

    def _without_header(self, splits: dict[str, list[Row]], separator: str) -> _Layout | None:
        if self._required > 1 and not self._full_rows(splits[separator], 2) and " " in splits:
            separator = " "
        rows = [row for row in splits[separator] if not row.cells[0].startswith("# ")]
        widths = [len(row.cells) for row in rows]
        usual = max(widths, key=widths.count, default=0)
        if not self._required <= usual <= len(self._columns):
            return None
        first = next(row for row in rows if len(row.cells) >= self._required)
        names = {header_key(name) for column in self._columns for name in column.names}
        if names.issuperset(map(header_key, first.cells)):
            return None  # a header after all, which lacks a column
        width = len(self._columns)
        return _Layout(separator, first.line, width, list(range(width)))
