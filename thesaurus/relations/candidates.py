"""Scores the pairs that may be related: each term's nearest neighbours, and any others named."""

import numpy as np

from thesaurus.measures.fusions.fusion import RelationFusion
from thesaurus.measures.planned import Candidates, Planned
from thesaurus.model.pairs import Pairs


def scored_candidates(measure: Planned, k: int, *more: Pairs) -> Pairs:
    """Return distinct pairs with their scores, less those of a term and its own inflections."""
    found = Candidates.among(*(each.neighbours(k) for each in measure.searchers()), *more)
    pairs, lexicon = Pairs(found.left, found.right, measure.scores(found)), measure.lexicon
    if not isinstance(measure.recipe, RelationFusion):  # which alone reads one way
        pairs = Pairs.join(pairs, pairs.reversed()).distinct()
    stems = [lexicon.normaliser.stem(key) for key in lexicon.vocabulary.keys]
    families = np.unique(np.array(stems, object), return_inverse=True)[1]
    return pairs.where((families[pairs.left] != families[pairs.right]) & ~np.isnan(pairs.scores))
