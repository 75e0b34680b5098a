"""The kept concepts that each term is likeliest to belong under."""

from thesaurus.evidence import Evidence
from thesaurus.growth.scheme import kept_scheme
from thesaurus.measures.measure import Pairs
from thesaurus.relations.draft import Links, Type

OFFERED = 5


def likely_parents(evidence: Evidence, pairs: Pairs) -> Links:
    """A term's neighbours vote for their own parents."""
    scheme = kept_scheme(evidence)
    votes = pairs.matrix(evidence.lexicon.size) @ scheme.labels.T @ scheme.parents
    left, concepts, counts = Pairs.of(votes.tocsr())
    found = Pairs(left, scheme.preferred[concepts], counts / (1 + counts)).distinct()
    left, right, chances = found.where(found.left != found.right).best(OFFERED)
    return Links.of(Type.BROADER, left, right, pairs.look_up(left, right), chances)
