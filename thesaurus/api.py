"""The `Thesaurus` object, which offers in Python what the commands do.

Its methods import what they need, so that looking up an entry never loads Numba or SciPy.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import Engine

from thesaurus.config import Project, convert
from thesaurus.entries import Entry, read_entry
from thesaurus.export import STDOUT, Export, Exported, export
from thesaurus.store.database import connect, explained

if TYPE_CHECKING:
    from thesaurus.build.running import Outcome
    from thesaurus.evaluate.evaluation import Evaluation
    from thesaurus.scoring import MeasureInfo


class Thesaurus:
    """A project and its database. Use it in a `with` block, or call `close`."""

    def __init__(self, config: str | os.PathLike[str] | None = None) -> None:
        self.project = Project.read(config)
        self._resources = ExitStack()
        self._engine: Engine | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine = None
        self._resources.close()

    @contextmanager
    def _database(self) -> Iterator[Engine]:
        with explained():
            self._engine = self._engine or self._resources.enter_context(connect(self.project))
            yield self._engine

    def upgrade(self) -> None:
        """Create the schema, or migrate it to this release. `load` and `build` do so too."""
        from thesaurus.store.schema import upgrade

        with self._database() as engine:
            upgrade(engine)

    def load(self, source: str | None = None) -> None:
        """Run the ETL jobs whose files or settings have changed: all of them, or the one named."""
        from thesaurus.load.loading import load_sources
        from thesaurus.store.advisory import only_build

        with self._database() as engine, only_build(engine):
            self.upgrade()
            load_sources(engine, self.project, {}, source)

    def build(self) -> "Outcome":
        """Load, measure, fuse and publish, redoing only what is stale."""
        from thesaurus.build.running import run_build

        with self._database() as engine:
            return run_build(engine, self.project)

    def similar(self, term: str, limit: int | None = None) -> Entry:
        """A term's entry, found by any spelling. Raises UnknownTermError if there is none."""
        with self._database() as engine, engine.connect() as connection:
            snapshot = connection.execution_options(isolation_level="REPEATABLE READ")
            return read_entry(snapshot, term, limit)

    def score(
        self, pairs: Sequence[tuple[str, str]], measure: str | None = None
    ) -> list[float | None]:
        """Score any pairs, by the published fusion unless a measure is named. None is unknown."""
        from thesaurus.scoring import published_evidence, score_pairs

        with self._database() as engine, closing(published_evidence(engine, self.project)) as found:
            return score_pairs(found, pairs, measure)

    def measures(self) -> list["MeasureInfo"]:
        """Every measure, with what this project lacks for it."""
        from thesaurus.scoring import list_measures

        with self._database() as engine:
            return list_measures(engine, self.project)

    def evaluate(
        self,
        gold: Sequence[str | Path],
        measures: Sequence[str] = (),
        *,
        all_measures: bool = False,
        k: Sequence[int] = (),
        precision: float = 0.8,
    ) -> list["Evaluation"]:
        """Compare the thesaurus, or some measures, with files of gold data."""
        from thesaurus.evaluate.evaluation import evaluate

        return evaluate(self, gold, measures, all_measures=all_measures, k=k, precision=precision)

    def report(
        self,
        out: str | Path,
        gold: Sequence[str | Path],
        measures: Sequence[str] = (),
        *,
        all_measures: bool = False,
    ) -> None:
        """Write those figures, with plots, as one HTML page."""
        from thesaurus.evaluate.report import write_report

        write_report(self, Path(out), gold, measures, all_measures=all_measures)

    def export(self, format: str, out: str | os.PathLike[str], **options: Any) -> Exported:
        """Write a file, or stdout if `out` is "-". The options are the fields of `Export`."""
        options |= {"format": format, "path": STDOUT if out == STDOUT else str(Path.cwd() / out)}
        if stop_words := options.get("stop_words"):
            options["stop_words"] = str(Path.cwd() / stop_words)
        wanted = convert(options, Export, "Cannot export")
        with self._database() as engine:
            return export(engine, self.project, wanted)

    def sql(self, query: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Run a statement and commit it. Parameters are written `%(name)s`."""
        from thesaurus.store.queries import run_query

        with self._database() as engine:
            columns, rows = run_query(engine, query, parameters)
        return [dict(zip(columns, row, strict=True)) for row in rows]
