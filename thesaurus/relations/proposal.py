"""Makes the draft: each term's nearest neighbours by the published measure."""

import numpy as np

from etl.arrays import Floats, Ints
from thesaurus.evidence import Evidence
from thesaurus.hits.asking import ask_about_candidates
from thesaurus.measures import stored
from thesaurus.measures.fusion import Fusion, candidates
from thesaurus.measures.measure import Pairs
from thesaurus.measures.registry import published_measure
from thesaurus.relations.draft import Draft, Links, Type


def propose(evidence: Evidence) -> Draft:
    lexicon, settings = evidence.lexicon, evidence.config.relations
    pairs = _candidates(evidence)
    pairs = pairs.where(pairs.scores > (settings.min_score or 0)).best(settings.k)
    types = np.full(len(pairs.left), Type.RELATED, np.int32)
    links = Links(pairs.left, pairs.right, types, pairs.scores, pairs.scores)
    terms, nothing = lexicon.vocabulary, [None] * lexicon.size
    frequencies = lexicon.frequencies[: lexicon.size].tolist()
    return Draft(terms.labels, terms.keys, frequencies, nothing, nothing, links)


def _candidates(evidence: Evidence) -> Pairs:
    """The members' neighbours, scored by the published measure, less each term's inflections."""
    lexicon, k = evidence.lexicon, evidence.config.relations.k
    name = evidence.name(published_measure(evidence.config))
    recipe = evidence.usable_recipe(name)
    searchers = recipe.searchers(evidence) if isinstance(recipe, Fusion) else [name]
    ask_about_candidates(evidence, name, searchers, k)
    left, right = candidates(evidence, searchers, k)
    pairs = Pairs(left, right, _scores(evidence, name, left, right))
    stems = [lexicon.folder.stem(key) for key in lexicon.vocabulary.keys]
    families = np.unique(np.array(stems, object), return_inverse=True)[1]
    return pairs.where(families[left] != families[right])


def _scores(evidence: Evidence, name: str, left: Ints, right: Ints) -> Floats:
    """Score the candidates, storing what each of a fusion's members says as well."""
    recipe, terms = evidence.recipe(name), evidence.lexicon.vocabulary
    if not isinstance(recipe, Fusion):
        return stored.scores(evidence, name, left, right)
    fused = recipe.combine(
        evidence, terms, left, right, lambda member: _scores(evidence, member, left, right)
    )
    return stored.scores(evidence, name, left, right, known=fused)
