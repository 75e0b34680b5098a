"""Precision and recall of the pairs that a measure ranks highest for each target."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.evaluate.figures import Cutoffs, Figures, Scores, coverage, unknown_last
from thesaurus_etl.errors import UserError

CUSTOMARY_K = (10, 20, 50)
UNRELATED = "random"
# As BLESS's first release and K&H+N spell it.
UNRELATED_SPELLINGS = {"random-n", "random-v", "random-j", "false"}


class Curve(NamedTuple):
    """Precision and recall at k = 1% to 100%."""

    precision: Scores
    recall: Scores

    def recall_at(self, precision: float) -> float | None:
        """Find the most recall at any k that is this precise."""
        precise = self.precision.round(9) >= precision  # shares of ties do not add up exactly
        return float(self.recall[precise].max()) if precise.any() else None


class TypedPairs:
    """Pairs of a target and another term, each with a relation type or `random`."""

    def __init__(self, name: str, pairs: list[tuple[str, str]], types: Sequence[str]) -> None:
        labels = [label.casefold() for label in types]
        labels = [UNRELATED if label in UNRELATED_SPELLINGS else label for label in labels]
        related_types = sorted(set(labels) - {UNRELATED})
        if UNRELATED not in labels or not related_types:
            raise UserError(
                f"{name} needs both related pairs and pairs typed '{UNRELATED}', or every measure"
                f" is equally precise. Its types: {', '.join(sorted(set(labels))[:10])}."
            )
        self.name = name
        self.pairs = pairs
        self.types = [*related_types, UNRELATED]
        number = {label: position for position, label in enumerate(self.types)}
        self.type_of = np.array([number[label] for label in labels])
        self.type_sizes = np.bincount(self.type_of)
        _, self.target_of, self.target_sizes = np.unique(
            [term for term, _ in pairs], return_inverse=True, return_counts=True
        )

    def extracted(self, scores: Scores, percents: Sequence[int]) -> Scores:
        """Count, for each k, the pairs of each type in the top k% of their target's pairs.

        A tie across the cut earns its average, so the order of the file is of no help.
        """
        scores = unknown_last(scores)
        order = np.lexsort((-scores, self.target_of))
        target, score = self.target_of[order], scores[order]
        tie = np.cumsum(np.r_[False, (target[1:] != target[:-1]) | (score[1:] != score[:-1])])
        tie_types = np.zeros((tie[-1] + 1, len(self.types)))
        np.add.at(tie_types, (tie, self.type_of[order]), 1)
        expected = (tie_types / tie_types.sum(axis=1, keepdims=True))[tie]
        running = np.vstack([np.zeros(len(self.types)), expected.cumsum(axis=0)])
        first = self.target_sizes.cumsum() - self.target_sizes
        top = np.maximum(1, (np.outer(percents, self.target_sizes) + 50) // 100)
        return np.array([(running[first + count] - running[first]).sum(axis=0) for count in top])

    def curve(self, scores: Scores) -> Curve:
        extracted = self.extracted(scores, range(1, 101))
        correct = extracted[:, :-1].sum(axis=1)
        recall = np.minimum(1, correct / self.type_sizes[:-1].sum())
        return Curve(correct / extracted.sum(axis=1), recall)

    def figures(self, scores: Scores, cutoffs: Cutoffs) -> Figures:
        if any(k > 100 for k in cutoffs.k):
            raise UserError(
                f"k is {max(cutoffs.k)}, but for the typed pairs of {self.name} it is a"
                " percentage. Give one from 1 to 100."
            )
        curve = self.curve(scores)
        quality: Figures = {}
        for k in cutoffs.k or CUSTOMARY_K:
            p, r = float(curve.precision[k - 1]), float(curve.recall[k - 1])
            quality |= {f"p{k}": p, f"r{k}": r, f"f{k}": 2 * p * r / (p + r) if p else 0.0}
        quality[f"recall@{cutoffs.precision:g}"] = curve.recall_at(cutoffs.precision)
        if not coverage(scores):
            quality = dict.fromkeys(quality)
        return {"pairs": len(self.pairs), "coverage": coverage(scores), **quality}
