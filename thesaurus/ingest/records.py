"""Stores the records of every source that is not a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np
from sqlalchemy import Connection, Table, func, select

from thesaurus.config import MOST_TERMS
from thesaurus.ingest.sources import Contents, Load
from thesaurus.runtime.fingerprints import work_fingerprint
from thesaurus.runtime.garbage import collecting_seldom
from thesaurus.store import copy, tables
from thesaurus_etl import records as kinds
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.normaliser import LONGEST_TERM, Normaliser

BATCH_RECORDS = 5_000
TABLES: dict[type, tuple[Table, str]] = {
    kinds.Meaning: (tables.meaning, "meanings"),
    kinds.Sense: (tables.sense, "senses"),
    kinds.MeaningLink: (tables.meaning_link, "links between meanings"),
    kinds.WordLink: (tables.word_link, "links between words"),
    kinds.ContextCount: (tables.context_count, "counts"),
    kinds.ListedTerm: (tables.listed_term, "terms"),
    kinds.Statement: (tables.statement, "statements"),
    kinds.ScoredPair: (tables.imported_pair, "pairs"),
    kinds.WordVector: (tables.word_vector, "vectors"),
}


def storable(value: Any) -> Any:
    """PostgreSQL's text has no room for NUL, nor for half of a surrogate pair."""
    if isinstance(value, str):
        return value.replace("\0", "").encode(errors="replace").decode()
    return [*map(storable, value)] if isinstance(value, list | tuple) else value


@collecting_seldom()
def store_records(load: Load) -> Contents:
    connection, source_id, job, reading, *_ = load
    headword = lru_cache(1024)(Normaliser(reading.language).headword)
    volumes: Counter[str] = Counter()
    with copy.writing_behind(connection) as write:
        for kind, batch in _batches(job.source.records(reading)):
            table, name = TABLES[kind]
            if kind is kinds.ListedTerm:
                _check_terms(batch, volumes[name])
            if "headword" in table.c:
                fitting = (record for record in batch if len(record.word) <= LONGEST_TERM)
                rows = [(source_id, headword(record.word), *record) for record in fitting]
            else:
                rows = [(source_id, *record) for record in batch]
            # Cleaning every field would cost more than the COPY, and NULs are very rare.
            write(table, map(storable, rows) if _is_dirty(rows) else rows)
            volumes[name] += len(rows)
    content = None
    if job.kind == "skos":  # another `base_uri` changes only a vocabulary that has relative URIs
        statements = _statements_checksum(connection, source_id)
        content = work_fingerprint([reading.language, statements, type(job.source), store_records])
    return dict(volumes), content


def _batches(records: Iterable[kinds.Record]) -> Iterator[tuple[type, list[Any]]]:
    batches: dict[type, list[Any]] = {kind: [] for kind in TABLES}
    for record in records:
        batch = batches[type(record)]
        batch.append(record)
        if len(batch) == BATCH_RECORDS:
            yield type(record), batch
            batches[type(record)] = []
    yield from ((kind, batch) for kind, batch in batches.items() if batch)


def _is_dirty(batch: list[Any]) -> bool:
    try:
        return b"\\u0000" in msgspec.json.encode(batch)
    except UnicodeEncodeError:
        return True


def _check_terms(terms: list[kinds.ListedTerm], earlier: int) -> None:
    if earlier + len(terms) > MOST_TERMS:
        raise UserError(f"It lists more than the limit of {MOST_TERMS:,} terms. List fewer.")
    if long := next((term.label for term in terms if len(term.label) > LONGEST_TERM), None):
        raise UserError(
            f"The term '{long[:40]}…' is longer than {LONGEST_TERM} characters. Shorten it, or"
            " check that the file has one term a line."
        )


def _statements_checksum(connection: Connection, source_id: int) -> str:
    """Sum a vocabulary's statements, in whatever order they were written."""
    row = tables.statement.c
    hashes = func.hashtextextended(func.concat_ws(" ", *row[kinds.Statement._fields]), 0)
    return str(connection.scalar(select(func.sum(hashes)).where(row.source_id == source_id)))


def store_information_content(connection: Connection, source_id: int) -> None:
    from thesaurus.dictionaries.taxonomy import Taxonomy

    taxonomy, sense = Taxonomy.read(connection, [source_id]), tables.sense
    totals = select(sense.c.meaning, func.sum(sense.c.frequency)).group_by(sense.c.meaning)
    counted = connection.execute(totals.where(sense.c.source_id == source_id)).all()
    meanings, frequencies = np.array([*map(tuple, counted)], np.int64).reshape(-1, 2).T
    values = taxonomy.information_content(meanings, frequencies)
    rows = zip(taxonomy.meanings.tolist(), values.tolist(), strict=False)
    copy.write(connection, tables.information_content, ((source_id, *row) for row in rows))
