"""What is known of the vocabulary's terms apart from the base's links, which must not inform it."""

from typing import NamedTuple

import numpy as np

from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.matrices import bags, marks
from thesaurus.relations.hierarchy.prediction import Hypernyms
from thesaurus.relations.hierarchy.wording import STEM
from thesaurus_etl.arrays import Floats, Sparse
from thesaurus_etl.text.variants import head


class TermFeatures(NamedTuple):
    """Each matrix has a row for each term."""

    vectors: Floats  # of length 1, or 0 if unknown
    words: Sparse
    heads: Sparse
    hypernyms: Sparse  # by terms: the probability that the model of parents gives the pair
    concepts: Sparse  # by terms: it marks the one that stands for it in that model


def term_features(lexicon: Lexicon, space: Planned | None, hypernyms: Hypernyms) -> TermFeatures:
    terms, size = lexicon.vocabulary, lexicon.size
    return TermFeatures(
        term_vectors(space, size),
        bags([[word[:STEM] for word in key.split()] for key in terms.keys]),
        bags([[head(key, lexicon.language)] for key in terms.keys]),
        hypernyms.pairs.matrix(size),
        marks(terms.rows, hypernyms.concepts, size, size),
    )


def term_vectors(measure: Planned | None, size: int) -> Floats:
    prepared = measure and measure.prepare(measure.lexicon.vocabulary)
    return getattr(prepared, "vectors", np.zeros((size, 1), np.float32))
