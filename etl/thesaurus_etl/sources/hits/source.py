"""What all sources of hit counts share, and the one that imports them from a file."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta

from thesaurus_etl.errors import UserError
from thesaurus_etl.io.tabular import Column, Table
from thesaurus_etl.records import HitCount
from thesaurus_etl.sources.source import Reading, Source
from thesaurus_etl.text.normaliser import LONGEST_TERM

MOST_HITS = 10**15
EVERYTHING = "*"  # the term of the row that gives the index's size
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")

TERM = Column(("term", "term1", "word1", "word", "query"))
OTHER = Column(("other", "term2", "word2", "second term", "related"), optional=True, any_name=True)
COUNT = Column(("count", "hits", "hit count", "results", "frequency"))
DATE = Column(("date", "counted at", "retrieved", "timestamp"), optional=True)


class HitSource(Source, kw_only=True, frozen=True):
    size: Annotated[int, Meta(ge=2, le=MOST_HITS)] | None = None  # of the index, in documents

    def provider(self, name: str) -> str:
        """What the cache files this source's counts under, given the source's name."""
        return name

    def records(self, reading: Reading) -> Iterator[HitCount]:
        """The counts that can be had before there are pairs to ask about."""
        return iter(())


class HitFile(HitSource, kw_only=True, frozen=True):
    def records(self, reading: Reading) -> Iterator[HitCount]:
        lengths = {0} if self.size else set()  # of the rows' lists of terms
        for path in self.files(reading):
            # The count comes last, since the table learns its decimal mark from the last column.
            columns = [TERM, OTHER, DATE, COUNT]
            table = Table(path, columns, self.text_encoding, reading.rejects)
            for line, (term, other, date, cell) in table:
                try:
                    count = table.number(cell, line, whole=True)
                    if count is None or not 0 <= count <= MOST_HITS or count % 1:
                        raise ValueError(f"'{cell[:40]}' is not a count")
                    found = HitCount(_terms(term, other), int(count), _moment(date))
                except ValueError as error:
                    table.reject(line, str(error))
                else:
                    lengths.add(len(found.terms))
                    yield found
        unread = "".join(f" Unreadable: {each}." for each in reading.rejects.examples[:1])
        if 0 not in lengths:
            raise UserError(
                f"{self.origin()} does not say how many documents the index holds. Set `size`, or"
                f" add a row with that count and the term {EVERYTHING}.{unread}"
            )
        if missing := {1, 2} - lengths:
            raise UserError(
                f"{self.origin()} has no counts of {'single terms' if 1 in missing else 'pairs'}."
                " It needs a column `other`, with a pair's second term and empty for a single"
                f" term.{unread}"
            )


def is_searchable(term: str) -> bool:
    is_text = not _CONTROLS.search(term)
    return len(term) <= LONGEST_TERM and is_text and any(map(str.isalnum, term))


def _terms(term: str, other: str) -> tuple[str, ...]:
    terms = () if term == EVERYTHING else (term, other) if other else (term,)
    if wrong := [each for each in terms if not is_searchable(each)]:
        raise ValueError(f"{wrong[0][:40]!r} is not a term")
    return terms


def _moment(cell: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(cell.replace("/", "-")) if cell else None
    except ValueError:
        raise ValueError(f"the date '{cell[:40]}' is not written as YYYY-MM-DD") from None
    return moment and moment.replace(tzinfo=moment.tzinfo or UTC)
