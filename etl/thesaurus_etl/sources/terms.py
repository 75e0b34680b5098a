"""The `terms` source: the vocabulary to relate, as a list."""

from collections.abc import Iterator
from pathlib import Path

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.files import read_lines, suffix
from thesaurus_etl.io.tabular import OTHER_WORKBOOKS, Column, Table, header_key
from thesaurus_etl.io.workbooks import WORKBOOK
from thesaurus_etl.records import ListedTerm
from thesaurus_etl.sources.source import Reading, Source
from thesaurus_etl.text.normaliser import LONGEST_TERM

TERM = Column(("term", "terms", "preferred term", "prefLabel"))


class TermList(Source, frozen=True):
    """A text file with a term on each line, or a table with a `term` column."""

    def records(self, reading: Reading) -> Iterator[ListedTerm]:
        for path in self.files(reading):
            listed = 0
            for line, term in self._terms(path, reading):
                if len(term) > LONGEST_TERM or "\0" in term:
                    raise UserError(
                        f"{path}, line {line} is not a term of at most {LONGEST_TERM} characters."
                        " Put each term on a line of its own, and check the `encoding`."
                    )
                listed += 1
                yield ListedTerm(" ".join(term.split()))  # pasted text has no-break spaces
            if not listed:
                raise UserError(f"{path} lists no terms.")

    def _terms(self, path: Path, reading: Reading) -> Iterator[tuple[int, str]]:
        encoding = self.text_encoding
        if _is_table(path, encoding):
            table = Table(path, [TERM], encoding, reading.rejects, headerless=True)
            return ((line, term) for line, (term,) in table)
        return ((line, text.strip()) for line, text in read_lines(path, encoding) if text.strip())


def _is_table(path: Path, encoding: str) -> bool:
    """Spreadsheets also save as .txt, with tabs between the columns."""
    if suffix(path) in {".csv", ".tsv", WORKBOOK, *OTHER_WORKBOOKS}:
        return True
    first = next((text for _, text in read_lines(path, encoding) if text.strip()), "")
    return header_key(first) == "term" or any(
        "\t" in text.strip() for _, text in read_lines(path, encoding)
    )
