"""Evaluates scores that were computed elsewhere."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from thesaurus.evaluate.evaluation import Evaluation
from thesaurus.evaluate.figures import Cutoffs, match_key
from thesaurus.evaluate.gold import PairGold, read_golds
from thesaurus_etl.errors import UserError
from thesaurus_etl.sources.pairs import read_pairs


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
    evaluations = []
    for gold in read_golds(gold_files):
        if not isinstance(gold, PairGold):
            raise UserError(
                f"{gold.name} judges a built thesaurus, and {path} holds scores of pairs."
                " Leave out one of the two."
            )
        scores = [exact.get(pair, folded.get(_key(pair))) for pair in gold.pairs]
        figures = gold.figures(np.array(scores, dtype=float), cutoffs)
        evaluations.append(Evaluation(gold.name, path.name, figures))
    return evaluations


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
