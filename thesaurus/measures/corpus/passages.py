"""NGD and PMI-IR over the corpus: terms are related if they occur in the same passages."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from scipy.sparse import hstack

from thesaurus.corpus.corpus import Block
from thesaurus.evidence import Evidence
from thesaurus.measures.corpus.association import TITLES, Association
from thesaurus.measures.engines.sparse import Metric, SparseRows
from thesaurus.measures.measure import Measure
from thesaurus.model.lexicon import Terms
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Sparse
from thesaurus_etl.text.counting import count_passages

MOST_BLOCKS = 25  # of a larger corpus, only this sample is counted: about 100 million tokens

Length = Annotated[int, Meta(ge=10, le=10_000)] | Literal["document"]


def passage_counts(
    evidence: Evidence, length: Length, most_blocks: int = MOST_BLOCKS
) -> Iterator[Sparse]:
    """For each block of the corpus, the lexicon's terms by the passages that they occur in."""
    matcher, size = evidence.matcher, len(evidence.lexicon)
    tokens = None if length == "document" else length

    def count_block(block: Block) -> Sparse:
        return count_passages(matcher.find(block.words), block.words, tokens, size)

    return evidence.corpus.map(count_block, "passages", most_blocks)


def passages_name(length: Length) -> str:
    return "documents" if length == "document" else f"{length}-token passages"


class Passages(Association, kw_only=True, frozen=True):
    group = "corpus"
    needs = ("corpus",)

    passage: Length = 150

    def describe(self) -> str:
        return f"{TITLES[self.formula]} over your corpus's {passages_name(self.passage)}"

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        def compute() -> Result:
            blocks = list(passage_counts(evidence, self.passage))
            return matrix_result(hstack(blocks, format="csr"))

        name, inputs = passages_name(self.passage), evidence.contents("corpus")
        stage = evidence.stages.run("occurrences", name, inputs, compute)
        # With cells of 1, the overlap of two rows is the number of passages that they share.
        rows = evidence.stages.sparse(stage, terms.rows)
        np.sign(rows.data, out=rows.data)
        metric = Metric(False, partial(self.similarity, total=rows.shape[1]))
        return SparseRows(rows, metric, evidence.workers)


PRESETS = {"NGD-Factiva": Passages(formula="ngd"), "PMI-Factiva": Passages(formula="pmi-ir")}
