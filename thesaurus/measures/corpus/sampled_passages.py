"""The stage of a build that keeps some passages' terms, for queries to be expanded from."""

from scipy.sparse import hstack

from thesaurus.evidence import Evidence
from thesaurus.measures.corpus.lsa import LatentSemantics
from thesaurus.measures.corpus.passages import passage_counts
from thesaurus.store.stages import Result, matrix_result

SAMPLE_BLOCKS = 2  # about 8 million tokens, which a process can hold and search at once


def sample_passages(evidence: Evidence) -> None:
    """The stage names that of the LSA vectors, which every profile computes anyway."""
    if not evidence.sources_of("corpus"):
        return
    lsa = LatentSemantics()
    vectors = lsa.stage(evidence).id

    def compute() -> Result:
        blocks = list(passage_counts(evidence, lsa.passage, SAMPLE_BLOCKS))
        return matrix_result(hstack(blocks, format="csr"), vectors=vectors)

    evidence.stages.run("passages", "", (vectors, SAMPLE_BLOCKS), compute)
