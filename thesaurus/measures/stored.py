"""What a measure says about the vocabulary, kept as stages."""

import hashlib
from typing import NamedTuple

import numpy as np

from thesaurus.evidence import Evidence
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Floats, Ints, pair_codes

SAMPLE_TERMS = 700


class Scale(NamedTuple):
    """How a measure scores random pairs of the vocabulary."""

    low: float
    mean: float
    deviation: float
    high: float  # one pair in 10,000 scores more


def neighbours(evidence: Evidence, name: str, k: int) -> Pairs:
    vocabulary = evidence.lexicon.vocabulary

    def compute() -> Result:
        return matrix_result(
            evidence.measure(name, vocabulary).neighbours(k).matrix(len(vocabulary))
        )

    inputs = (evidence.recipe(name).inputs(evidence), k)
    stage = evidence.stages.run("neighbours", name, inputs, compute)
    return Pairs.of(evidence.stages.sparse(stage, vocabulary.rows))


def scores(
    evidence: Evidence, name: str, left: Ints, right: Ints, known: Floats | None = None
) -> Floats:
    """The scores of distinct pairs of the vocabulary, given in order of `left`, then `right`."""
    vocabulary, size = evidence.lexicon.vocabulary, evidence.lexicon.size
    codes = pair_codes(left, right)

    def compute() -> Result:
        nonlocal known
        known = evidence.measure(name, vocabulary).score(left, right) if known is None else known
        evidence.release(name, vocabulary)
        return matrix_result(Pairs(left, right, known).where(~np.isnan(known)).matrix(size))

    inputs = (evidence.recipe(name).inputs(evidence), hashlib.sha256(codes.tobytes()).hexdigest())
    stage = evidence.stages.run("scores", name, inputs, compute)
    if known is None:
        pairs = Pairs.of(evidence.stages.sparse(stage, vocabulary.rows))
        return pairs.look_up(left, right, missing=np.nan)
    return known


def sample(evidence: Evidence) -> Terms:
    return evidence.keep("sample", lambda: evidence.lexicon.sample(SAMPLE_TERMS))


def scale(evidence: Evidence, name: str) -> Scale:
    if fixed := evidence.recipe(name).fixed_scale():
        return Scale(*fixed)

    def compute() -> Result:
        found = evidence.recipe(name).typical_scores(evidence, name, sample(evidence))
        found = found[~np.isnan(found)].astype(float)
        if not len(found) or found.min() == found.max():
            return Result([0, 0, 1, 1])
        low, high = found.min(), np.quantile(found, 0.9999)
        return Result([low, found.mean(), found.std(), high if high > low else found.max()])

    inputs = evidence.recipe(name).inputs(evidence)
    return Scale(*evidence.stages.run("scale", name, inputs, compute).details)
