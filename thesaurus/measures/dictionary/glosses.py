"""Extended Lesk and Gloss Vectors. Both compare meanings by their extended glosses: their own
words, gloss and examples, and the glosses of the meanings that WordNet links them to.
"""

from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array, diags_array, eye_array, hstack

from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import read_meaning_links, read_meaning_texts
from thesaurus.measures.engines.best_senses import BestSenses
from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.engines.reduction import multiply, projection
from thesaurus.measures.engines.sparse import Metric, SparseRows
from thesaurus.measures.engines.weighting import context_shares, positive_pmi
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.runtime.memo import memoised
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, Stage, StoredStage, matrix_result
from thesaurus_etl.arrays import Floats, Ints, Sparse
from thesaurus_etl.text.content import ContentWords, tally
from thesaurus_etl.text.counting import total

RELATIONS = (
    ("hypernym", "instance_hypernym"),
    ("hyponym", "instance_hyponym"),
    *(("holonym",), ("meronym",), ("attribute",), ("similar",), ("related",)),
)
OWN_PARTS = 3  # the gloss, the examples and the synonyms
GLOSS_WORDS = 20_000  # the commonest are the dimensions of a word's vector
DOT_PRODUCT = Metric(False, lambda both, a, b: both)


class Glosses(NamedTuple):
    meanings: Ints
    words: ContentWords  # its texts are all glosses, then all examples, then all lists of synonyms
    parts: list[Sparse]  # for each part of an extended gloss, the meanings by their texts


@memoised
def extended_glosses(wordnet: Dictionaries) -> Glosses:
    ids, *texts = zip(*read_meaning_texts(wordnet.sources), strict=True)
    meanings, size = np.array(ids), len(ids)
    words = ContentWords.of((text for kind in texts for text in kind), wordnet.lexicon.normaliser)
    shape = (size, words.size)
    parts = [eye_array(*shape, k=k * size, dtype=np.float32).tocsr() for k in range(OWN_PARTS)]
    for ends in (read_meaning_links(wordnet.sources, *types) for types in RELATIONS):
        rows, columns = np.searchsorted(meanings, ends[:, np.isin(ends, meanings).all(axis=0)])
        parts.append(tally(rows, columns, shape).sign())
    return Glosses(meanings, words, parts)


class GlossMeasure(Recipe, kw_only=True, frozen=True):
    group = "definition"
    needs = ("wordnet",)

    def represent(self, glosses: Glosses, workers: Workers) -> "Sparse | Floats":
        """Make a row for each meaning."""
        raise NotImplementedError

    def compare(self, stored: StoredStage, rows: Ints, workers: Workers) -> Measure:
        raise NotImplementedError

    def plan(self, resources: Resources) -> Plan:
        inputs = resources.dictionaries.wordnet, resources.workers
        stage = resources.stages.define("glosses", type(self).__name__, self._rows, *inputs)
        return partial(self._prepare, stage, *inputs)

    def _rows(self, wordnet: Dictionaries, workers: Workers) -> Result:
        glosses = extended_glosses(wordnet)
        return matrix_result(self.represent(glosses, workers), meanings=glosses.meanings.tolist())

    def _prepare(
        self, stage: Stage, wordnet: Dictionaries, workers: Workers, terms: Terms
    ) -> Measure:
        stored, senses = stage.run(), wordnet.senses(terms)
        meanings, places = np.unique(senses.meanings, return_inverse=True)
        rows = np.searchsorted(stored.details["meanings"], meanings)
        measure = self.compare(stored, rows, workers)
        return BestSenses(measure, tally(senses.terms, places, (len(terms), len(meanings))))


class ExtendedLesk(GlossMeasure, kw_only=True, frozen=True):
    """Banerjee and Pedersen (2003): the overlaps of every part of one with every part of the other.

    A shared phrase of n words counts n². That is 1 for each of its words and 2 for each longer
    run of words in it, so the sum of all overlaps is a dot product.
    """

    def describe(self) -> str:
        return "overlap of extended WordNet glosses; a phrase counts as its length squared"

    def represent(self, glosses: Glosses, workers: Workers) -> Sparse:
        phrases, weights = phrases_of(glosses.words)
        found = total((part @ phrases).sign() for part in glosses.parts)
        rows: Sparse = found @ diags_array(np.sqrt(weights, dtype=np.float32))
        rows.sort_indices()
        return rows

    def compare(self, stored: StoredStage, rows: Ints, workers: Workers) -> Measure:
        return SparseRows(stored.matrix.sparse(rows), DOT_PRODUCT, workers)


def phrases_of(found: ContentWords) -> tuple[Sparse, Floats]:
    """Return the texts by the runs of words in them, and each column's weight.

    Nearly all long runs occur only once. Those of one text are merged into one column.
    """
    ends = np.searchsorted(found.texts, found.texts, "right")
    starts, codes = np.arange(len(found.words)), found.words.astype(np.int64)
    blocks: list[Sparse] = []
    weights, unique = [], np.zeros(found.size)
    while len(starts):
        length = len(blocks) + 1
        weight = 1 if length == 1 else 2
        _, runs, counts = np.unique(codes, return_inverse=True, return_counts=True)
        recurs = counts[runs] > 1
        # A run that occurs once has only such runs as its continuations.
        lone = starts[~recurs]
        np.add.at(unique, found.texts[lone], weight + 2 * (ends[lone] - lone - length))
        starts, runs = starts[recurs], (np.cumsum(counts > 1) - 1)[runs[recurs]]
        blocks.append(tally(found.texts[starts], runs, (found.size, int((counts > 1).sum()))))
        weights.append(np.full(blocks[-1].shape[1], weight))
        goes_on = starts + length < ends[starts]
        starts = starts[goes_on]
        codes = runs[goes_on] * len(found.keys) + found.words[starts + length]
    blocks.append(csr_array(diags_array(np.sign(unique, dtype=np.float32))))
    return hstack(blocks, format="csr"), np.concatenate([*weights, unique])


class GlossVectors(GlossMeasure, kw_only=True, frozen=True):
    """Patwardhan and Pedersen (2006): a word's vector tells which words share a gloss with it,
    and a meaning's vector is the sum of those of the words in its extended gloss.
    """

    dimensions: Annotated[int, Meta(ge=2, le=1000)] = 300

    def describe(self) -> str:
        return "cosine of the summed co-occurrence vectors of the words in extended WordNet glosses"

    def represent(self, glosses: Glosses, workers: Workers) -> Floats:
        counts = glosses.words.counts()
        own = (total(glosses.parts[:OWN_PARTS]) @ counts).sign()
        commonest = np.argsort(-own.sum(axis=0), kind="stable")[:GLOSS_WORDS]
        together = (own.T @ own[:, commonest]).tocsr()
        # PMI stands in for the original's cut-offs, which keep common words from ruling.
        weights = positive_pmi(together, context_shares(together.sum(axis=0)))
        names = [glosses.words.keys[word] for word in commonest]
        axes = projection([weights[commonest]], names, self.dimensions, 0.5, workers)
        return multiply(total(glosses.parts) @ counts, multiply(weights, axes, workers), workers)

    def compare(self, stored: StoredStage, rows: Ints, workers: Workers) -> Measure:
        return DenseRows(stored.matrix.dense(rows), workers)


PRESETS = {"Def-WN-Ext.Lesk": ExtendedLesk(), "Def-WN-GlossVec.": GlossVectors()}
