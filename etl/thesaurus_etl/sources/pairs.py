"""Reads lists of term pairs: gold standards as they are published, and users' own scores."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import has_more_lines
from thesaurus_etl.io.tabular import Column, Row, Table
from thesaurus_etl.records import ScoredPair
from thesaurus_etl.sources.source import Reading, Source
from thesaurus_etl.text.normaliser import LONGEST_TERM

TERM = Column(("term", "word1", "term1", "w1", "target", "concept", "word", "source"))
RELATED = Column(("related", "word2", "term2", "w2", "relatum", "related term", "neighbour"))
SCORE_NAMES = ("score", "rating", "similarity", "sim", "SimLex999", "avg score", "human (mean)")
TYPE_NAMES = ("type", "relation", "relation type", "label")
NO_VALUE = {"", "na", "n/a", "#n/a", "nan", "null", "-", "inf", "-inf"}
MOST_PAIRS = 5_000_000  # lines of a file that is read whole; Moby Thesaurus has half as many


class Pair(NamedTuple):
    term: str
    related: str
    value: float | str | None  # a rating or score, or a relation type


def read_pairs(path: Path, encoding: str = "utf-8-sig") -> list[Pair]:
    """A file's pairs in its order, repeats included. The values are all numbers or all types."""
    values = Column((*SCORE_NAMES, "value", *TYPE_NAMES), optional=True, any_name=True)
    table = Table(path, [TERM, RELATED, values], encoding, headerless=True)
    if has_more_lines(path, encoding, MOST_PAIRS):
        raise UserError(f"{path} has more than the limit of {MOST_PAIRS:,} lines. Split it.")
    pairs: dict[int, Pair] = {}
    for line, (term, related, cell) in _rows(table):
        if (number := table.number(cell, line)) is not None:
            pairs[line] = Pair(term, related, number)
        else:
            pairs[line] = Pair(term, related, None if cell.casefold() in NO_VALUE else cell)
    if not pairs:
        raise UserError(f"{path} holds no pairs.")
    typed = [line for line, pair in pairs.items() if isinstance(pair.value, str)]
    if typed and any(isinstance(pair.value, float) for pair in pairs.values()):
        raise UserError(
            f"{path}, line {typed[0]}: '{pairs[typed[0]].value}' is not a number, as other values"
            " are. Mend it or, if this is the header, name the columns term, related and score."
        )
    return list(pairs.values())


def _rows(table: Table) -> Iterator[Row]:
    for row in table:
        if len(row.cells[0]) > LONGEST_TERM or len(row.cells[1]) > LONGEST_TERM:
            table.reject(row.line, f"a term is longer than the limit of {LONGEST_TERM} characters")
        else:
            yield row


class ScoredPairs(Source, frozen=True):
    """Pairs that were scored elsewhere, to be used as a measure."""

    def records(self, reading: Reading) -> Iterator[ScoredPair]:
        columns = [TERM, RELATED, Column((*SCORE_NAMES, "value"), may_be_empty=True)]
        for path in self.files(reading):
            table = Table(path, columns, self.text_encoding, reading.rejects, headerless=True)
            for line, (term, related, cell) in _rows(table):
                if (score := table.number(cell, line)) is not None:
                    yield ScoredPair(term, related, score)
                elif cell.casefold() not in NO_VALUE:
                    table.reject(line, f"the score '{cell}' is not a number")
