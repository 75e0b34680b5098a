"""Makes the draft: candidates from the measures and the claims, scored, typed and cut to k."""

from collections.abc import Sequence

import numpy as np

from thesaurus.enrichment.concepts import term_merits
from thesaurus.enrichment.links import nearest_concepts, taught_hierarchy, taught_related
from thesaurus.enrichment.parents import likely_parents
from thesaurus.evidence import Evidence
from thesaurus.measures import stored
from thesaurus.measures.asking import ask_about_candidates
from thesaurus.measures.fusions.fusion import Fusion, RelationFusion, candidates
from thesaurus.measures.fusions.learned import Learned
from thesaurus.measures.registry import published_measure
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.definitions import definitions
from thesaurus.relations.disciplines import discipline_claim, named_disciplines
from thesaurus.relations.hypernyms import broader_claims
from thesaurus.relations.predictions import confirmed
from thesaurus.relations.synonyms import synonym_claims
from thesaurus.terms.head_words import shortenings
from thesaurus_etl.arrays import Floats, Ints

LEAST_CHANCE = 0.08  # the default `min_score` of a learned fusion; other scales have no such mark


def propose(evidence: Evidence) -> Draft:
    lexicon, settings = evidence.lexicon, evidence.config.relations
    name = evidence.name(published_measure(evidence.config))
    recipe = evidence.usable_recipe(name)
    is_learned = isinstance(recipe, Learned)
    is_grown = bool(evidence.sources_of("skos"))
    merits = term_merits(evidence) if is_grown else np.zeros(lexicon.size, np.float32)
    parents = likely_parents(evidence) if is_grown else Pairs.none()
    if evidence.config.profile == "paper":
        pairs, claims = scored_candidates(evidence, name, []), []
    else:
        claims = [*synonym_claims(evidence)]
        more = [(claim.left, claim.right) for claim in claims]
        more += [shortenings(lexicon), named_disciplines(evidence)]
        more += [parents.ends, nearest_concepts(evidence)] if is_grown else []
        pairs = scored_candidates(evidence, name, more)
        kinds = [*broader_claims(evidence, pairs)]
        kinds.append(discipline_claim(evidence, pairs, kinds))
        claims += taught_hierarchy(evidence, parents, kinds) if is_grown else kinds
    least = LEAST_CHANCE * is_learned if settings.min_score is None else settings.min_score
    nearest = pairs.where(pairs.scores > least).best(settings.k)
    if is_grown and isinstance(recipe, Learned):
        related = taught_related(evidence, recipe, pairs, nearest)
    else:
        related = Links.typed(Type.RELATED, nearest, nearest.scores)
    links = Links.join(confirmed(evidence, claims, pairs), related)
    above = Links.typed(
        Type.BROADER, parents.replace(scores=pairs.look_up(*parents.ends)), parents.scores
    )
    terms, frequencies = lexicon.vocabulary, lexicon.frequencies[: lexicon.size].tolist()
    defined = definitions(evidence)
    return Draft(terms.labels, terms.keys, frequencies, *defined, links, merits, above)


def scored_candidates(evidence: Evidence, name: str, more: Sequence[tuple[Ints, Ints]]) -> Pairs:
    """Distinct pairs with their scores by the published measure, less each term's inflections."""
    lexicon, k, recipe = evidence.lexicon, evidence.config.relations.k, evidence.recipe(name)
    searchers = recipe.searchers(evidence) if isinstance(recipe, Fusion) else [name]
    ask_about_candidates(evidence, name, searchers, k)
    left, right = candidates(evidence, searchers, k, *(Pairs.marking(*each) for each in more))
    pairs = Pairs(left, right, _scores(evidence, name, left, right))
    if not isinstance(recipe, RelationFusion):  # which alone reads one way
        pairs = Pairs.join(pairs, pairs.reversed()).distinct()
    stems = [lexicon.normaliser.stem(key) for key in lexicon.vocabulary.keys]
    families = np.unique(np.array(stems, object), return_inverse=True)[1]
    return pairs.where((families[pairs.left] != families[pairs.right]) & ~np.isnan(pairs.scores))


def _scores(evidence: Evidence, name: str, left: Ints, right: Ints) -> Floats:
    """Score the candidates, storing what each of a fusion's members says as well."""
    recipe, terms = evidence.recipe(name), evidence.lexicon.vocabulary
    if not isinstance(recipe, Fusion):
        return stored.scores(evidence, name, left, right)
    fused = recipe.combine(
        evidence, terms, left, right, lambda member: _scores(evidence, member, left, right)
    )
    return stored.scores(evidence, name, left, right, known=fused)
