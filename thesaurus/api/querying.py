"""The methods of `Thesaurus` that browse, query, evaluate and export what is published."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thesaurus.api.connected import Connected
from thesaurus.config import convert
from thesaurus.export import Exported
from thesaurus.model.exports import QUESTIONS, STDOUT, Export
from thesaurus.query import browsing, strengths
from thesaurus.query.entries import Entry, read_entry
from thesaurus.query.subjects import Member, Subject, list_subjects, members, subject_path
from thesaurus.store.database import driver, explained
from thesaurus.store.queries import run_query
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.build.questions import Estimate
    from thesaurus.evaluate.evaluation import Evaluation
    from thesaurus.query.expansion.expander import Expansion
    from thesaurus.query.explanation import Explanation
    from thesaurus.query.scoring import MeasureInfo
    from thesaurus.query.sentences import Example


class Querying(Connected):
    def similar(self, term: str, limit: int | None = None) -> Entry:
        """A term's entry, found by any spelling. Raises UnknownTermError if there is none."""
        with self._snapshot() as connection:
            return read_entry(driver(connection), term, limit)

    def suggest(self, typed: str = "", limit: int = 10) -> list[browsing.Suggestion]:
        """Complete the start of a term, in any spelling. With nothing typed, list the commonest."""
        return self._read(browsing.suggestions, typed, limit, self.project.config.language)

    def tree(
        self, term: str | None = None, limit: int = 50, offset: int = 0, childless: bool = False
    ) -> list[browsing.Branch]:
        """List the concepts directly below a term, or the top concepts, broadest first.

        A top concept with none below it is listed only if `childless`.
        """
        return self._read(browsing.branches, term, limit, offset, childless)

    def subjects(self) -> list[Subject]:
        """List the subjects that the concepts are gathered into, in alphabetical order."""
        return self._read(list_subjects)

    def members(
        self, subject: str, under: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[Member]:
        """List a subject's top members, or all the concepts directly `under` a term.

        Those of the subject come first, kinds before instances, and then the weightiest.
        """
        return self._read(members, subject, under, limit, offset)

    def subject_path(self, term: str | Entry, *, uris: bool = False) -> list[str]:
        """List the concepts from a top member of a term's subject down to its parent there."""
        return self._read(subject_path, term, uris)

    def path(self, term: str | Entry, *, uris: bool = False) -> list[str]:
        """List the concepts from the top down to the parent of a term, or of an entry."""
        return self._read(browsing.path, term, uris)

    def graph(self, term: str, limit: int = 16) -> list[browsing.Link]:
        """List every relation among a term and its `limit` nearest neighbours."""
        return self._read(browsing.neighbourhood, term, limit)

    def evidence(self, term: str, other: str) -> list[strengths.MeasureScore]:
        """List each measure's stored score of a pair: none if the build did not score the pair."""
        return self._read(strengths.stored_scores, term, other)

    def expand(self, query: str) -> list["Expansion"]:
        """The query's own terms at weight 1, then the terms to add, heaviest first."""
        from thesaurus.query.expansion.expander import Expander
        from thesaurus.query.expansion.published import Published, version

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
        from thesaurus.measures.asking import SearchEngines
        from thesaurus.query.scoring import score_senses
        from thesaurus.query.senses import named_senses

        with self._published(as_built=not measure) as published:
            engines = SearchEngines(published.resources.hit_caches)
            with published.resources.stages.engine.connect() as connection:
                senses = named_senses(connection, (text for pair in pairs for text in pair))
            return score_senses(published.measure(measure), engines, pairs, senses)

    def explain(self, term: str, other: str) -> "Explanation":
        """The evidence for any pair of terms."""
        from thesaurus.query.explanation import explain

        with self._published() as published:
            return explain(published.resources, published.measure(), term, other)

    def examples(self, term: str) -> list["Example"]:
        """Sentences of the documents that use a term, for each sense that it names."""
        from thesaurus.query.sentences import examples

        with self._published() as published:
            corpora, lexicon = published.resources.corpus.sources, published.resources.lexicon
            return examples(corpora, lexicon, [term])

    def fit(self, gold: Sequence[str | Path] = ()) -> str:
        """Refit the published fusion to the SKOS sources, the decisions and any files of gold.

        The decisions also correct the model of parents. Returns tables for thesaurus.toml.
        """
        from thesaurus.build.published import read_published
        from thesaurus.evaluate.refitting import refit

        with self._database() as engine:
            published = read_published(engine, self.project, as_built=True)
            return refit(published.project, published.measure(), gold)

    def measures(self) -> list["MeasureInfo"]:
        """Every measure, with what this project lacks for it."""
        from thesaurus.query.scoring import list_measures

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
        from thesaurus.export.running import export

        path = STDOUT if out == STDOUT else str(Path.cwd() / out)
        if format == QUESTIONS:
            from thesaurus.build.questions import export_questions

            if given := [name for name, value in options.items() if value not in (None, (), [])]:
                raise UserError(f"Cannot export: `{given[0]}` is not for the format '{format}'.")
            with self._published() as published:
                return export_questions(published, self.project, path)
        options |= {"format": format, "path": path}
        if stop_words := options.get("stop_words"):
            options["stop_words"] = str(Path.cwd() / stop_words)
        wanted = convert(options, Export, "Cannot export")
        with self._database() as engine:
            return export(engine, self.project, wanted)

    def questions(self) -> "Estimate":
        """Count what a language model has yet to be asked. Nothing is sent."""
        from thesaurus.build.questions import estimate

        with self._published() as published:
            return estimate(published, self.project)

    def sql(self, query: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Run a statement and commit it. Parameters are written `%(name)s`."""
        with self._database() as engine:
            return run_query(engine, query, parameters)
