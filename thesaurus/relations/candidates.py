"""Scores the pairs that may be related: each term's nearest neighbours, and any others named."""

import numpy as np

from thesaurus.measures.fusions.fusion import RelationFusion
from thesaurus.measures.planned import Candidates, Planned
from thesaurus.model.pairs import Pairs


def scored_candidates(
    measure: Planned, k: int, *more: Pairs, published: Pairs | None = None
) -> Pairs:
    """Return distinct pairs with their scores, less those of a term and its own inflections."""
    is_mutual = not isinstance(measure.recipe, RelationFusion)  # which alone reads one way
    named = Pairs.join(*(each.neighbours(k) for each in measure.searchers()), *more).distinct()
    if published and is_mutual:  # or the stored scores would go stale for pairs that they have
        published = published.where(np.isnan(named.look_up(*published.reversed().ends, np.nan)))
    found = Candidates.among(named, published or Pairs.none())
    pairs, lexicon = Pairs(found.left, found.right, measure.scores(found)), measure.lexicon
    if is_mutual:
        pairs = Pairs.join(pairs, pairs.reversed()).distinct()
    stems = [lexicon.normaliser.stem(key) for key in lexicon.vocabulary.keys]
    families = np.unique(np.array(stems, object), return_inverse=True)[1]
    return pairs.where((families[pairs.left] != families[pairs.right]) & ~np.isnan(pairs.scores))
