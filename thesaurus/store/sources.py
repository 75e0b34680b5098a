"""The loaded sources, and a way to read their rows that notices if a load has replaced them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Connection, Engine, select

from thesaurus.store import tables
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.store.copy import Query

CORPORA = ("corpus", "sql")
DICTIONARIES = ("wordnet", "wiktionary", "dbpedia")
SEARCH_ENGINES = ("opensearch", "elasticsearch", "mediawiki", "json-hits")
HITS = ("hits", *SEARCH_ENGINES)
LANGUAGE_MODEL = "language-model"
VOCABULARIES = ("terms", "skos")


class Loaded(NamedTuple):
    id: int
    name: str
    kind: str
    content: str  # changes when, and only when, the loaded records may have


def read_loaded(connection: Connection) -> set[Loaded]:
    return {Loaded(*row) for row in connection.execute(select(*tables.source.c[Loaded._fields]))}


@dataclass(frozen=True, eq=False)
class Sources:
    """Some of a build's sources, in order of name."""

    engine: Engine
    loaded: Sequence[Loaded]

    def __len__(self) -> int:
        return len(self.loaded)

    def of(self, *kinds: str) -> "Sources":
        return Sources(self.engine, [source for source in self.loaded if source.kind in kinds])

    @property
    def ids(self) -> list[int]:
        return [source.id for source in self.loaded]

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Open a snapshot that has these very sources. Queries run without the build lock."""
        with self.engine.connect() as connection:
            connection.execution_options(isolation_level="REPEATABLE READ")
            present = read_loaded(connection)
            changed = set(self.loaded) - present
            if self.of(*CORPORA):  # a corpus is read as every loaded document
                changed |= {each for each in present - set(self.loaded) if each.kind in CORPORA}
            if changed:
                raise UserError(
                    f"This needs the source '{min(source.name for source in changed)}' as the"
                    " published build had it, but it has changed since, or a new release has read"
                    " it again. Put it back and run `thesaurus build`, or publish a build of the"
                    " present sources. The view thesaurus.scored_pair still has the stored scores."
                )
            yield connection

    def read(self, query: "Query") -> Iterator[Any]:
        from thesaurus.store import copy  # a build with nothing to do should not wait for NumPy

        with self.reading() as connection:
            yield from copy.read(connection, query)

    def fingerprinted(self) -> Any:
        return [(source.kind, source.content) for source in self.loaded]
