"""Measures of how often the corpus says outright that two terms are related."""

from typing import get_args

import numpy as np
from scipy.sparse import csr_array

from thesaurus.corpus.corpus import Block
from thesaurus.evidence import Evidence
from thesaurus.measures.engines.indicators import Indicators
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.counting import as_floats, total
from thesaurus_etl.text.patterns import Patterns, PatternType, has_patterns

STATEMENTS = get_args(PatternType)


def stated_counts(evidence: Evidence, terms: Terms, statement: PatternType) -> Pairs:
    """How often the corpus makes the statement of each pair of these terms, in that order."""
    if not evidence.sources_of("corpus") or not has_patterns(evidence.config.language):
        return Pairs.none()
    stage = evidence.stages.run(
        "statements", "", evidence.contents("corpus"), lambda: _count(evidence)
    )
    is_known = terms.rows >= 0
    columns = terms.rows[is_known] * len(STATEMENTS) + STATEMENTS.index(statement)
    rows = evidence.remember(("stated", terms), lambda: evidence.stages.sparse(stage, terms.rows))
    left, right, counts = Pairs.of(rows[:, columns])
    return Pairs(left, np.flatnonzero(is_known)[right], counts).distinct()


def _count(evidence: Evidence) -> Result:
    patterns, matcher, size = (
        Patterns(evidence.corpus.index),
        evidence.matcher,
        len(evidence.lexicon),
    )

    def count_block(block: Block) -> Sparse:
        found = patterns.find(block.words, matcher.find(block.words))
        rows = np.concatenate([found[each][0] for each in STATEMENTS])
        columns = [found[each][1] * len(STATEMENTS) + i for i, each in enumerate(STATEMENTS)]
        cells = (np.ones(len(rows), np.int32), (rows, np.concatenate(columns)))
        return csr_array(cells, (size, size * len(STATEMENTS)))

    return matrix_result(as_floats(evidence.corpus.reduce(count_block, total, "patterns")))


class Stated(Recipe, kw_only=True, frozen=True):
    group = "corpus"
    needs = ("corpus",)

    statement: PatternType = "kind"

    def describe(self) -> str:
        example = {"kind": "X such as Y", "sibling": "X and Y", "alias": "X, also called Y"}
        return f"how often the corpus has patterns like '{example[self.statement]}'"

    def lacks(self, evidence: Evidence) -> list[str]:
        is_known = has_patterns(evidence.config.language)
        return super().lacks(evidence) + ([] if is_known else ["English, German or French text"])

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        left, right, counts = stated_counts(evidence, terms, self.statement)
        frequencies = np.where(terms.rows >= 0, evidence.lexicon.frequencies[terms.rows], 0)
        # Common terms meet in a pattern now and then by chance.
        chance = 1 + np.sqrt(frequencies[left] * frequencies[right]) / 2000
        scores = (counts / (counts + chance)).astype(np.float32)
        return Indicators(Pairs(left, right, scores), frequencies > 0)


PRESETS = {
    "Pattern-Kind": Stated(statement="kind"),
    "Pattern-Sibling": Stated(statement="sibling"),
    "Pattern-Alias": Stated(statement="alias"),
}
