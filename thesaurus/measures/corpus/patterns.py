"""Measures of how often the corpus says outright that two terms are related."""

from dataclasses import dataclass
from functools import partial
from typing import get_args

import numpy as np
from scipy.sparse import csr_array

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.measures.engines.indicators import Indicators
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Catalogue, Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.store.stages import Result, Stage, matrix_result
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.counting import as_floats, total
from thesaurus_etl.text.patterns import Patterns, PatternType, has_patterns

PATTERN_TYPES = get_args(PatternType)


@dataclass(frozen=True, eq=False)
class PatternCounts:
    stage: Stage | None  # of `count_patterns`; None if there is no corpus in a language we know

    def between(self, terms: Terms, pattern: PatternType) -> Pairs:
        """Count how often each pair of these terms, in that order, fills this type of pattern."""
        if not self.stage:
            return Pairs.none()
        rows = _rows(self.stage, terms)
        # An update adds terms to the lexicon, but does not count their patterns.
        is_known = (terms.rows >= 0) & (terms.rows < rows.shape[1] // len(PATTERN_TYPES))
        columns = terms.rows[is_known] * len(PATTERN_TYPES) + PATTERN_TYPES.index(pattern)
        left, right, counts = Pairs.of(rows[:, columns])
        return Pairs(left, np.flatnonzero(is_known)[right], counts).distinct()


@memoised
def _rows(stage: Stage, terms: Terms) -> Sparse:
    return stage.run().matrix.sparse(terms.rows)


def count_patterns(corpus: Corpus, lexicon: Lexicon) -> Result:
    patterns, matcher, size = Patterns(corpus.index), corpus.matcher(lexicon), len(lexicon)

    def count_block(block: Block) -> Sparse:
        found = patterns.find(block.words, matcher.find(block.words))
        rows = np.concatenate([found[each][0] for each in PATTERN_TYPES])
        columns = [found[each][1] * len(PATTERN_TYPES) + i for i, each in enumerate(PATTERN_TYPES)]
        cells = (np.ones(len(rows), np.int32), (rows, np.concatenate(columns)))
        return csr_array(cells, (size, size * len(PATTERN_TYPES)))

    return matrix_result(as_floats(corpus.reduce(count_block, total, "patterns")))


class PatternRate(Recipe, kw_only=True, frozen=True):
    group = "corpus"
    needs = ("corpus",)

    statement: PatternType = "kind"

    def describe(self) -> str:
        example = {"kind": "X such as Y", "sibling": "X and Y", "alias": "X, also called Y"}
        return f"how often the corpus has patterns like '{example[self.statement]}'"

    def lacks(self, catalogue: Catalogue) -> list[str]:
        is_known = has_patterns(catalogue.language)
        return super().lacks(catalogue) + (
            [] if is_known else ["English, German, French or Spanish text"]
        )

    def plan(self, resources: Resources) -> Plan:
        return partial(_rates, resources.patterns, self.statement, resources.lexicon)


def _rates(
    patterns: PatternCounts, pattern: PatternType, lexicon: Lexicon, terms: Terms
) -> Measure:
    left, right, counts = patterns.between(terms, pattern)
    frequencies = np.where(terms.rows >= 0, lexicon.frequencies[terms.rows], 0)
    # Common terms meet in a pattern now and then by chance.
    expected = 1 + np.sqrt(frequencies[left] * frequencies[right]) / 2000
    scores = (counts / (counts + expected)).astype(np.float32)
    return Indicators(Pairs(left, right, scores), frequencies > 0)


PRESETS = {
    "Pattern-Kind": PatternRate(statement="kind"),
    "Pattern-Sibling": PatternRate(statement="sibling"),
    "Pattern-Alias": PatternRate(statement="alias"),
}
