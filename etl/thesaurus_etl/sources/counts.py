"""The `counts` source: a table of co-occurrences that were counted elsewhere."""

import re
from collections.abc import Iterator

from thesaurus_etl.io.tabular import Column, Table
from thesaurus_etl.records import ContextCount
from thesaurus_etl.sources.source import Reading, Source

COLUMNS = [
    Column(("term", "word", "target", "word1")),
    Column(("context", "feature", "context word", "word2")),
    Column(("count", "frequency", "freq", "n")),
]
# Google Books writes "learning_VERB" for a tagged word, and "_VERB_" for any verb.
_TAGS = r"(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.)"
TAG = re.compile(rf"_{_TAGS}$|^_(?:{_TAGS}|START|END|ROOT)_$")


class CountTable(Source, frozen=True):
    """Rows of term, context and count. A pair may come more than once: its counts add up."""

    def records(self, reading: Reading) -> Iterator[ContextCount]:
        for path in self.files(reading):
            table = Table(path, COLUMNS, self.text_encoding, reading.rejects, headerless=True)
            for line, (term, context, cell) in table:
                count = table.number(cell, line, whole=True)
                if count is None or count < 0:
                    table.reject(line, f"'{cell[:40]}' is not a count")
                elif count and (term := _word(term)) and (context := _word(context)):
                    yield ContextCount(term, context, count)


def _word(cell: str) -> str:
    return TAG.sub("", cell) if "_" in cell else cell
