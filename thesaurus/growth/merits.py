"""How much each term is like the concepts of a kept vocabulary."""

import numpy as np

from etl.arrays import Floats
from thesaurus.evidence import Evidence
from thesaurus.growth.scheme import kept_scheme
from thesaurus.measures.measure import Pairs


def term_merits(evidence: Evidence, pairs: Pairs) -> Floats:
    """A noun's mean score with its five nearest labels."""
    lexicon = evidence.lexicon
    left, _, scores = pairs.where(kept_scheme(evidence).is_kept[pairs.right]).best(5)
    merits = np.bincount(left, scores, lexicon.size) / 5 * lexicon.is_noun[: lexicon.size]
    return np.asarray(merits.clip(0, 1), np.float32)
