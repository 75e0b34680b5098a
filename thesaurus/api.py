"""The `Thesaurus` object, which offers in Python what the commands do.

Its methods import what they need, so that looking up an entry never loads Numba or SciPy.
"""

import os
import threading
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import Connection, Engine

from thesaurus.config import Project, convert
from thesaurus.export import STDOUT, Export, Exported, export
from thesaurus.kept import reports
from thesaurus.lookup.entries import Entry, read_entry
from thesaurus.store.database import connect, driver, explained

if TYPE_CHECKING:
    from thesaurus.build.comparison import Diff
    from thesaurus.build.editing import Editor
    from thesaurus.build.history import Build, Status
    from thesaurus.build.records import Outcome
    from thesaurus.evaluate.evaluation import Evaluation
    from thesaurus.evidence import Evidence
    from thesaurus.expansion.expander import Expander, Expansion
    from thesaurus.lookup.explanation import Explanation
    from thesaurus.lookup.scoring import MeasureInfo
    from thesaurus.lookup.sentences import Example
    from thesaurus.relations.decisions import Decision


class Thesaurus:
    """A project and its database. Use it in a `with` block, or call `close`."""

    def __init__(self, config: str | os.PathLike[str] | None = None) -> None:
        self.project = Project.read(config)
        self._resources = ExitStack()
        self._connecting = threading.Lock()
        self._engine: Engine | None = None
        self._expander: Expander | None = None
        self._kept: dict[Hashable, dict[Hashable, Any]] = {}  # of the build last asked about

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine = self._expander = None
        self._resources.close()

    @contextmanager
    def _database(self) -> Iterator[Engine]:
        with explained():
            with self._connecting:
                self._engine = self._engine or self._resources.enter_context(connect(self.project))
            yield self._engine

    @contextmanager
    def _snapshot(self) -> Iterator[Connection]:
        with self._database() as engine, engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def _evidence(self, as_built: bool = True) -> Iterator["Evidence"]:
        from thesaurus.lookup.scoring import published_evidence

        with (
            self._database() as engine,
            closing(published_evidence(engine, self.project, as_built=as_built)) as evidence,
        ):
            evidence.kept |= self._kept.get(evidence.identity, {})
            yield evidence
        # Only closing has confirmed that it was all read from the build's own sources.
        self._kept = {evidence.identity: evidence.kept}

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

    def build(self, *, force: bool = False) -> "Outcome":
        """Load, measure, fuse, check and publish, redoing only what is stale.

        Raises HeldError if the check fails, unless `force` publishes the build all the same.
        """
        from thesaurus.build.running import run_build

        with self._database() as engine:
            return run_build(engine, self.project, force)

    def status(self) -> "Status":
        """What is published, and how the last run ended."""
        from thesaurus.build.history import status

        with self._snapshot() as connection:
            return status(connection, self.project)

    def builds(self) -> list["Build"]:
        """The kept builds, newest first."""
        from thesaurus.build.history import builds

        with self._snapshot() as connection:
            return builds(connection)

    def diff(self, old: int | None = None, new: int | None = None) -> "Diff":
        """Compare two builds: by default a held one with the published, or else the last two."""
        from thesaurus.build.comparison import diff

        with self._snapshot() as connection:
            return diff(connection, old, new)

    def publish(self, build: int | None = None) -> "Outcome":
        """Publish a kept build: by default the one that is held or was rolled back."""
        from thesaurus.build.history import publish_kept

        with self._database() as engine:
            return publish_kept(engine, self.project, build, back=False)

    def rollback(self, build: int | None = None) -> "Outcome":
        """Publish an earlier build again: by default the one before the published one."""
        from thesaurus.build.history import publish_kept

        with self._database() as engine:
            return publish_kept(engine, self.project, build, back=True)

    def backup(self, file: str | os.PathLike[str]) -> None:
        """Write all our tables to one file."""
        from thesaurus.store.backup import backup

        with self._database() as engine:
            backup(engine, Path(file))

    def restore(self, file: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Read a backup into an empty database or, with `replace`, over the one there."""
        from thesaurus.store.backup import restore

        with self._database() as engine:
            restore(engine, Path(file), replace)

    @contextmanager
    def editing(self) -> Iterator["Editor"]:
        """For several decisions, which are published together when the block ends, or none is."""
        from thesaurus.build.editing import editing

        with self._database() as engine, editing(engine, self.project) as editor:
            yield editor

    def accept(self, term: str, related: str, *, note: str | None = None) -> "Decision":
        """Keep a relation as it is published."""
        with self.editing() as editor:
            return editor.accept(term, related, note)

    def reject(self, term: str, related: str, *, note: str | None = None) -> "Decision":
        """Never relate these two terms."""
        with self.editing() as editor:
            return editor.reject(term, related, note)

    def retype(self, term: str, related: str, type: str, *, note: str | None = None) -> "Decision":
        """Decide that `related` is a `type` of `term`. The thesaurus must have both."""
        with self.editing() as editor:
            return editor.retype(term, related, type, note)

    def add(
        self, term: str, related: str, type: str = "related", *, note: str | None = None
    ) -> "Decision":
        """Add a relation, and either of its terms that the thesaurus lacks."""
        with self.editing() as editor:
            return editor.add(term, related, type, note)

    def prefer(self, term: str, *, note: str | None = None) -> "Decision":
        """Make a term the preferred label of its concept."""
        with self.editing() as editor:
            return editor.prefer(term, note)

    def keep(self, term: str, *, note: str | None = None) -> "Decision":
        """Approve a term, so that it stays whatever later builds choose."""
        with self.editing() as editor:
            return editor.keep(term, note)

    def block(self, term: str, *, note: str | None = None) -> "Decision":
        """Leave a term out of the thesaurus."""
        with self.editing() as editor:
            return editor.block(term, note)

    def undo(self, term: str, related: str | None = None) -> "Decision":
        """Withdraw the decision about a pair, or about one term, and return it."""
        with self.editing() as editor:
            return editor.undo(term, related)

    def decisions(self) -> list["Decision"]:
        """Oldest first."""
        from thesaurus.build.edition import stored_decisions

        with self._snapshot() as connection:
            return stored_decisions(connection)

    def conflicts(self) -> list[reports.Conflict]:
        """The decisions that are kept but cannot be applied, oldest first."""
        with self._snapshot() as connection:
            return reports.conflicts(connection)

    def proposals(
        self, kind: str | None = None, limit: int | None = None
    ) -> list[reports.Proposal]:
        """What a kept vocabulary may lack, by kind and rank. `limit` holds for each kind."""
        with self._snapshot() as connection:
            return reports.proposals(connection, kind, limit)

    def faults(self) -> list[reports.Fault]:
        """The faults that a kept vocabulary came with."""
        with self._snapshot() as connection:
            return reports.faults(connection)

    def unmentioned(self) -> list[reports.Unmentioned]:
        """The kept concepts that the corpus never mentions."""
        with self._snapshot() as connection:
            return reports.unmentioned(connection)

    def trends(self) -> list[reports.Trend]:
        """The terms that are new or rising since the build before, the surest first."""
        with self._snapshot() as connection:
            return reports.trends(connection)

    def import_decisions(self, file: str | os.PathLike[str], encoding: str = "utf-8") -> int:
        """Add a CSV file's decisions, all or none, and count them."""
        from thesaurus.relations.decision_file import read_decisions

        decisions = list(read_decisions(Path(file), encoding))
        with self.editing() as editor:
            return editor.take(decisions)

    def export_decisions(self, out: str | os.PathLike[str]) -> int:
        """Write the decisions as CSV, to stdout if `out` is "-", and count them."""
        from thesaurus.export.running import output
        from thesaurus.relations.decision_file import write_decisions

        decisions = self.decisions()
        with output(self.project, STDOUT if out == STDOUT else str(Path.cwd() / out)) as file:
            write_decisions(file, decisions)
        return len(decisions)

    def similar(self, term: str, limit: int | None = None) -> Entry:
        """A term's entry, found by any spelling. Raises UnknownTermError if there is none."""
        with self._snapshot() as connection:
            return read_entry(driver(connection), term, limit)

    def expand(self, query: str) -> list["Expansion"]:
        """The query's own terms at weight 1, then the terms to add, heaviest first."""
        from thesaurus.expansion.expander import Expander
        from thesaurus.expansion.published import Published, version

        with self._snapshot() as connection:
            if not self._expander or self._expander.published.version != version(connection):
                self._expander = Expander(Published(connection))
            expander = self._expander
        with explained():
            return expander.expand(query)

    def score(
        self, pairs: Sequence[tuple[str, str]], measure: str | None = None
    ) -> list[float | None]:
        """Score any pairs, by the published fusion unless a measure is named. None is unknown."""
        from thesaurus.lookup.scoring import score_pairs

        with self._evidence(as_built=not measure) as evidence:
            return score_pairs(evidence, pairs, measure)

    def explain(self, term: str, other: str) -> "Explanation":
        """The evidence for any pair of terms."""
        from thesaurus.lookup.explanation import explain

        with self._evidence() as evidence:
            return explain(evidence, term, other)

    def examples(self, term: str) -> list["Example"]:
        """Sentences of the documents that use a term."""
        from thesaurus.lookup.sentences import examples

        with self._evidence() as evidence:
            return examples(evidence, evidence.lexicon.terms([term]))

    def fit(self, gold: Sequence[str | Path] = ()) -> str:
        """Refit the published fusion to the SKOS sources, the decisions and any files of gold.

        Returns the table of settings that puts the new weights in thesaurus.toml.
        """
        from thesaurus.build.refitting import refit

        with self._evidence() as evidence:
            return refit(evidence, gold)

    def measures(self) -> list["MeasureInfo"]:
        """Every measure, with what this project lacks for it."""
        from thesaurus.lookup.scoring import list_measures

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
