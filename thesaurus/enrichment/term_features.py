"""What is known of the vocabulary's terms apart from the base's links, which must not inform it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.enrichment.scheme import marks
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.relations.hypernym_signals import HypernymSignals
from thesaurus_etl.arrays import Floats, Sparse
from thesaurus_etl.text.variants import head

STEM = 6  # letters: enough to join "planetary" to "planet"


class TermFeatures(NamedTuple):
    """Each matrix has a row for each term."""

    vectors: Floats  # of length 1, or 0 if unknown
    words: Sparse
    heads: Sparse
    signals: dict[str, Sparse]  # by the terms that they say are broader


def term_features(
    lexicon: Lexicon, space: Planned | None, signals: HypernymSignals
) -> TermFeatures:
    keys, counts = lexicon.vocabulary.keys, signals.pattern
    named = {
        "same head": signals.same_head,
        "same head back": signals.same_head.reversed().distinct(),
        "compound": signals.compound,
        "pattern": counts.replace(scores=np.log1p(counts.scores / 3)),
        "hypernym": signals.hypernym,
        "genus": signals.genus,
    }
    return TermFeatures(
        term_vectors(space, lexicon.size),
        _bags([[word[:STEM] for word in key.split()] for key in keys]),
        _bags([[head(key, lexicon.language)] for key in keys]),
        {name: pairs.matrix(len(keys)) for name, pairs in named.items()},
    )


def term_vectors(measure: Planned | None, size: int) -> Floats:
    prepared = measure and measure.prepare(measure.lexicon.vocabulary)
    return getattr(prepared, "vectors", np.zeros((size, 1), np.float32))


def _bags(texts: Sequence[Sequence[str]]) -> Sparse:
    words, columns = np.unique([word for text in texts for word in text], return_inverse=True)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    return marks(rows, columns, len(texts), len(words))
