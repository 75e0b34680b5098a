"""Measures of what two terms have in common on their face."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from thesaurus.measures.engines.sparse import METRICS, SparseRows
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, Stage
from thesaurus_etl.text.normaliser import stop_words
from thesaurus_etl.text.variants import head

Piece = Literal["words", "head", "letters"]


def pieces(key: str, piece: Piece, language: str) -> Sequence[str]:
    if piece == "letters":
        return sorted({f" {key} "[start : start + 4] for start in range(max(1, len(key) - 1))})
    if piece == "head":
        return [head(key, language)]
    return sorted(set(key.split()) - stop_words(language))


class Strings(Recipe, kw_only=True, frozen=True):
    group = "string"

    shared: Piece = "words"

    def describe(self) -> str:
        what = {"words": "words", "head": "head word", "letters": "runs of four letters"}
        return f"cosine of the terms' {what[self.shared]}, the rare ones counting most"

    def plan(self, resources: Resources) -> Plan:
        inputs = self.shared, resources.lexicon
        counts = resources.stages.define("words", self.shared, _count_pieces, *inputs)
        return partial(_prepare, *inputs, counts, resources.workers)


def _count_pieces(piece: Piece, lexicon: Lexicon) -> Result:
    keys = lexicon.vocabulary.keys
    return Result(Counter(each for key in keys for each in pieces(key, piece, lexicon.language)))


def _prepare(
    piece: Piece, lexicon: Lexicon, counts: Stage, workers: Workers, terms: Terms
) -> Measure:
    rows, uses = [pieces(key, piece, lexicon.language) for key in terms.keys], counts.run().details
    flat = [each for row in rows for each in row]
    columns = {each: column for column, each in enumerate(sorted(set(flat)))}
    sharers = np.array([uses.get(each, 0) for each in flat], np.float32)
    weights = np.log(1 + lexicon.whole_size / (1 + sharers))
    cells = (weights, [columns[each] for each in flat], np.cumsum([0, *map(len, rows)]))
    matrix = csr_array(cells, (len(terms), len(columns) + 1))
    return SparseRows(matrix, METRICS["cosine"], workers)


PRESETS = {
    "Shared-Words": Strings(shared="words"),
    "Shared-Head": Strings(shared="head"),
    "Shared-Letters": Strings(shared="letters"),
}
