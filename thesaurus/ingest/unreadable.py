"""A corpus's unchanged files keep their text. So do unreadable ones, if they are few."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath

from sqlalchemy import Connection, delete, exists, func, select, update

from thesaurus.store import copy, tables
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.source import Reading

MOST_UNREADABLE = 0.25  # of a source's documents
_ASIDE = 0  # no source has this id. The earlier rows wait under it, within one transaction.
_LISTED, _ANNOTATION = tables.source_document, tables.annotation


@contextmanager
def replacing_readable(connection: Connection, source_id: int, reading: Reading) -> Iterator[None]:
    """Let the block write the rows of the changed files, then put back the unreadable ones'."""
    listed, annotation = _LISTED.c, _ANNOTATION.c
    is_changed = ~copy.among(listed.file, reading.unchanged)
    own = update(_LISTED).where(listed.source_id == source_id, is_changed)
    connection.execute(own.values(source_id=_ASIDE))
    parses = update(_ANNOTATION).where(annotation.source_id == source_id)
    connection.execute(parses.values(source_id=_ASIDE))
    yield
    kept, unreadable = [*reading.unchanged], reading.rejects.unreadable
    kept += _put_back(connection, source_id, unreadable) if unreadable else []
    other = _ANNOTATION.alias().c
    annotated = select(other.hash).where(other.source_id == source_id)
    is_kept = (listed.source_id == source_id) & copy.among(listed.file, kept)
    wanted = select(listed.hash).where(is_kept).except_(annotated)
    earlier = update(_ANNOTATION).where(annotation.source_id == _ASIDE, annotation.hash.in_(wanted))
    connection.execute(earlier.values(source_id=source_id))
    for table in (_LISTED, _ANNOTATION):
        connection.execute(delete(table).where(table.c.source_id == _ASIDE))


def _put_back(connection: Connection, source_id: int, unreadable: Mapping[str, str]) -> list[str]:
    """Return the names of the files that were put back."""
    listed, annotation = _LISTED.c, _ANNOTATION.c
    before, now = _documents_by_file(connection, _ASIDE), _documents_by_file(connection, source_id)
    # An unreadable folder stands for all the files that were in it.
    kept = {
        file: name
        for file in before
        for name in (file, *map(str, PurePosixPath(file).parents))
        if name in unreadable and (file == name or file not in now)
    }
    lost = Counter[str]()
    for file, name in kept.items():
        lost[name] += before[file]
    _check_share(
        sum(max(lost[name], now[name], 1) for name in unreadable),
        sum(count for file, count in now.items() if file not in unreadable),
        unreadable,
    )

    is_new = listed.source_id == source_id
    connection.execute(delete(_LISTED).where(is_new, copy.among(listed.file, unreadable)))
    is_listed = exists().where(is_new, listed.hash == annotation.hash)
    connection.execute(delete(_ANNOTATION).where(annotation.source_id == source_id, ~is_listed))
    is_kept = (listed.source_id == _ASIDE) & copy.among(listed.file, kept)
    connection.execute(update(_LISTED).where(is_kept).values(source_id=source_id))
    return [*kept]


def _documents_by_file(connection: Connection, source_id: int) -> Counter[str]:
    counts = select(_LISTED.c.file, func.count()).where(_LISTED.c.source_id == source_id)
    return Counter(dict(copy.read(connection, counts.group_by(_LISTED.c.file))))


def _check_share(lost: int, read: int, unreadable: Mapping[str, str]) -> None:
    if lost > MOST_UNREADABLE * (lost + read):
        raise UserError(
            f"Too much of it is unreadable: {len(unreadable):,} of its files, with at least"
            f" {lost:,} of its {lost + read:,} documents. Mend them, or name them in `exclude`."
            f" The first: {next(iter(unreadable.values()))}"
        )
