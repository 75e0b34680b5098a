"""Evaluates a thesaurus and its measures, or scores that were computed elsewhere."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from thesaurus.config import Project
from thesaurus.evaluate.figures import Cutoffs, Figures, Scores, match_key
from thesaurus.evaluate.gold import Gold, PairGold, read_golds
from thesaurus.evaluate.retrieval import Collection
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.pairs import read_pairs

if TYPE_CHECKING:
    from thesaurus.query.entries import Entry, Relation
    from thesaurus.query.scoring import MeasureInfo

PUBLISHED = "published"  # stands for the published fusion among names of measures


class Evaluable(Protocol):
    """What evaluation asks of a `Thesaurus`."""

    project: Project

    def score(
        self, pairs: Sequence[tuple[str, str]], measure: str | None = None
    ) -> Sequence[float | None]: ...

    def measures(self) -> Sequence["MeasureInfo"]: ...

    def similar(self, term: str, limit: int | None) -> "Entry":
        """Raises a LookupError for an unknown term."""

    def expand(self, query: str) -> Iterable[tuple[str, float]]: ...

    def export(self, format: str, out: Path) -> object: ...


class Evaluation(NamedTuple):
    gold: str
    measure: str
    figures: Figures


def evaluate(
    thesaurus: Evaluable,
    gold_files: Iterable[str | Path],
    measures: Sequence[str] = (),
    *,
    all_measures: bool = False,
    k: Sequence[int] = (),
    precision: float = Cutoffs.precision,
) -> list[Evaluation]:
    """Compute figures for each gold file and measure; by default, for the published fusion."""
    cutoffs = Cutoffs(tuple(k), precision)
    golds = read_golds(gold_files, thesaurus.project.config.language)
    names = choose_measures(thesaurus, golds, measures, all_measures) or [PUBLISHED]
    return evaluations(thesaurus, golds, score_golds(thesaurus, golds, names), cutoffs)


def choose_measures(
    thesaurus: Evaluable, golds: Sequence[Gold], named: Sequence[str], all_measures: bool
) -> list[str]:
    if (named or all_measures) and not any(isinstance(gold, PairGold) for gold in golds):
        raise UserError(
            "Measures are compared on gold pairs; a gold thesaurus or a collection judges the"
            " published entries. Add a file of pairs, or name no measure."
        )
    if all_measures:
        available = [measure.name for measure in thesaurus.measures() if not measure.lacks]
        named = [*available, *named, PUBLISHED]
    return list(dict.fromkeys(named))


def score_golds(
    thesaurus: Evaluable, golds: Sequence[Gold], measures: Sequence[str]
) -> dict[PairGold, dict[str, Scores]]:
    """Score the gold pairs, asking each measure once for the distinct pairs of all files."""
    number: dict[tuple[str, str], int] = {}
    places = {
        gold: np.array([number.setdefault(pair, len(number)) for pair in gold.pairs])
        for gold in golds
        if isinstance(gold, PairGold)
    }
    if not places:
        return {}
    scores = {
        name: np.array(thesaurus.score(list(number), None if name == PUBLISHED else name), float)
        for name in measures
    }
    return {gold: {name: scores[name][at] for name in scores} for gold, at in places.items()}


def evaluations(
    thesaurus: Evaluable,
    golds: Sequence[Gold],
    scored: Mapping[PairGold, Mapping[str, Scores]],
    cutoffs: Cutoffs,
) -> list[Evaluation]:
    def look_up(term: str) -> Sequence["Relation"]:
        try:
            entry = thesaurus.similar(term, None)
        except LookupError:
            return []
        return [relation for sense in (entry, *entry.other_senses) for relation in sense.relations]

    results = []
    for gold in golds:
        if isinstance(gold, PairGold):
            for name, scores in scored[gold].items():
                results.append(Evaluation(gold.name, name, gold.figures(scores, cutoffs)))
        elif isinstance(gold, Collection):
            for way, figures in gold.figures(thesaurus.expand, _synonym_file(thesaurus)).items():
                results.append(Evaluation(gold.name, way, figures))
        else:
            results.append(Evaluation(gold.name, PUBLISHED, gold.figures(look_up, cutoffs)))
    return results


def _synonym_file(thesaurus: Evaluable) -> list[str]:
    with TemporaryDirectory() as folder:
        thesaurus.export("solr", file := Path(folder, "synonyms.txt"))
        return file.read_text("utf-8").splitlines()


def evaluate_score_file(
    path: Path,
    gold_files: Iterable[str | Path],
    *,
    k: Sequence[int] = (),
    precision: float = Cutoffs.precision,
) -> list[Evaluation]:
    """Evaluate a file's scores. A pair that it lacks, in the gold's order of terms, is unknown."""
    cutoffs = Cutoffs(tuple(k), precision)
    exact = _read_scores(path)
    folded = {_key(pair): score for pair, score in exact.items()}
    results = []
    for gold in read_golds(gold_files):
        if not isinstance(gold, PairGold):
            raise UserError(
                f"{gold.name} judges a built thesaurus, and {path} holds scores of pairs."
                " Leave out one of the two."
            )
        scores = [exact.get(pair, folded.get(_key(pair))) for pair in gold.pairs]
        figures = gold.figures(np.array(scores, dtype=float), cutoffs)
        results.append(Evaluation(gold.name, path.name, figures))
    return results


def _key(pair: tuple[str, str]) -> tuple[str, str]:
    return match_key(pair[0]), match_key(pair[1])


def _read_scores(path: Path) -> dict[tuple[str, str], float]:
    scores = {}
    for term, related, value in read_pairs(path):
        if isinstance(value, str):
            raise UserError(
                f"{path}: the score of '{term}', '{related}' is '{value}'."
                " Give a number, or leave it empty if it is unknown."
            )
        if value is not None:
            scores[term, related] = value
    return scores
