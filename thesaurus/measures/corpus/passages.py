"""NGD and PMI-IR over the corpus: terms are related if they occur in the same passages."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from scipy.sparse import hstack

from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.measures.corpus.association import TITLES, Association
from thesaurus.measures.engines.sparse import Metric, SparseRows
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, Stage, matrix_result
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.counting import count_passages

MOST_BLOCKS = 25  # of a larger corpus, only this sample is counted: about 100 million tokens
SAMPLE_BLOCKS = 2  # about 8 million tokens, which a process can hold and search at once

Length = Annotated[int, Meta(ge=10, le=10_000)] | Literal["document"]


def passage_counts(
    corpus: Corpus, lexicon: Lexicon, length: Length, most_blocks: int = MOST_BLOCKS
) -> Iterator[Sparse]:
    """Count the lexicon's terms in each passage: a matrix for each block of the corpus."""
    matcher, size = corpus.matcher(lexicon), len(lexicon)
    tokens = None if length == "document" else length

    def count_block(block: Block) -> Sparse:
        return count_passages(matcher.find(block.words), block.words, tokens, size)

    return corpus.map(count_block, "passages", most_blocks)


def count_occurrences(
    corpus: Corpus, lexicon: Lexicon, length: Length, most_blocks: int = MOST_BLOCKS
) -> Result:
    return matrix_result(hstack([*passage_counts(corpus, lexicon, length, most_blocks)], "csr"))


def sample_passages(corpus: Corpus, lexicon: Lexicon, length: Length, vectors_id: int) -> Result:
    """Store what `expand` searches. It names the stage of the terms' vectors that go with it."""
    result = count_occurrences(corpus, lexicon, length, SAMPLE_BLOCKS)
    return result._replace(details=result.details | {"vectors": vectors_id})


def passages_name(length: Length) -> str:
    return "documents" if length == "document" else f"{length}-token passages"


class Passages(Association, kw_only=True, frozen=True):
    group = "corpus"
    needs = ("corpus",)

    passage: Length = 150

    def describe(self) -> str:
        return f"{TITLES[self.formula]} over your corpus's {passages_name(self.passage)}"

    def plan(self, resources: Resources) -> Plan:
        name, inputs = passages_name(self.passage), (resources.corpus, resources.lexicon)
        stage = resources.stages.define(
            "occurrences", name, count_occurrences, *inputs, self.passage
        )
        return partial(self._prepare, stage, resources.workers)

    def _prepare(self, occurrences: Stage, workers: Workers, terms: Terms) -> Measure:
        # With cells of 1, the overlap of two rows is the number of passages that they share.
        rows = occurrences.run().matrix.sparse(terms.rows)
        np.sign(rows.data, out=rows.data)
        metric = Metric(False, partial(self.similarity, total=rows.shape[1]))
        return SparseRows(rows, metric, workers)


PRESETS = {"NGD-Factiva": Passages(formula="ngd"), "PMI-Factiva": Passages(formula="pmi-ir")}
