"""The broader and related links that a kept vocabulary would make, going by those that it has."""

import hashlib

import numpy as np
from scipy.special import expit, logit

from thesaurus.enrichment.scheme import FEWEST_LINKS, Scheme, kept_scheme, shared
from thesaurus.enrichment.term_features import term_vectors
from thesaurus.evidence import Evidence
from thesaurus.learning.logistic import Correction, Signs
from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.fusions.learned import Learned
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.predictions import Claim
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Flags, Floats, Ints, pair_codes

LIKELY_PARENT, POSSIBLE_PARENT = 0.4, 0.15  # for a new term; for an editor to look at a kept one
MOST_EXAMPLES = 100_000
RELATED_ODDS = -2  # against the fusion's log odds, which count synonyms and hierarchy too
POSSIBLY_RELATED = 0.05


def nearest_concepts(evidence: Evidence) -> tuple[Ints, Ints]:
    """New terms outnumber the kept ones, and would crowd them out of each other's candidates."""
    preferred = np.unique(kept_scheme(evidence).preferred)
    vectors = DenseRows(term_vectors(evidence)[preferred], evidence.workers.local)
    left, right, _ = vectors.neighbours(evidence.config.relations.k)
    return preferred[left], preferred[right]


def taught_hierarchy(evidence: Evidence, parents: Pairs, kinds: list[Claim]) -> list[Claim]:
    """`kinds` are the usual claims. A vocabulary with links enough says what goes under it."""
    scheme, likeliest = kept_scheme(evidence), parents.best(1)
    least = np.where(scheme.is_kept[likeliest.left], POSSIBLE_PARENT, LIKELY_PARENT)
    left, right, chances = likeliest.where(likeliest.scores >= least)
    reason = "The kept vocabulary places terms like it there."
    if scheme.parents.nnz >= FEWEST_LINKS:
        kinds = [claim.where(~scheme.is_kept[claim.right]) for claim in kinds]
    return [Claim(reason, Type.BROADER, left, right, chances), *kinds]


def taught_related(evidence: Evidence, recipe: Learned, pairs: Pairs, nearest: Pairs) -> Links:
    """The confidence is the chance of a `skos:related` link, as taught between kept concepts.

    `pairs` are the candidates as the fusion scores them, and `nearest` the best of them.
    """
    scheme = kept_scheme(evidence)
    kept = pairs.where(scheme.is_kept[pairs.left] & scheme.is_kept[pairs.right])

    def compute() -> Result:
        chances = _chances(evidence, recipe, kept).astype(np.float32)
        return matrix_result(kept.replace(scores=chances).matrix(evidence.lexicon.size))

    asked = hashlib.sha256(pair_codes(kept.left, kept.right).tobytes()).hexdigest()
    stage = evidence.stages.run("related", "", (recipe.inputs(evidence), asked), compute)
    chances = Pairs.of(evidence.stages.sparse(stage, evidence.lexicon.vocabulary.rows))
    found = Pairs.join(nearest, kept.where(chances.scores >= POSSIBLY_RELATED)).distinct()
    taught = chances.look_up(found.left, found.right, missing=np.nan)
    untaught = expit(_first_guess(found.scores)).astype(np.float32)
    return Links.typed(Type.RELATED, found, np.where(np.isnan(taught), untaught, taught))


def _first_guess(scores: Floats) -> Floats:
    return np.asarray(logit(scores.astype(float).clip(1e-4, 1 - 1e-4)) + RELATED_ODDS)


def _chances(evidence: Evidence, recipe: Learned, pairs: Pairs) -> Floats:
    scheme, vocabulary = kept_scheme(evidence), evidence.lexicon.vocabulary
    left, right, scores = pairs
    odds = _first_guess(scores)
    own = scheme.labels.T.tocsr()
    line = own + own @ scheme.ancestors
    # SKOS allows no `related` link between a concept and itself or its ancestor.
    is_open = shared(line, own, left, right) + shared(own, line, left, right) == 0
    is_related = shared(own @ scheme.related, own, left, right) > 0
    taught = np.flatnonzero(is_open & (left < right))
    if is_related[taught].sum() >= FEWEST_LINKS:
        taught = taught[:: len(taught) // MOST_EXAMPLES + 1]
        measured = recipe.features(
            evidence, lambda member: evidence.measure(member, vocabulary).score(left, right)
        )
        signs = {"odds": odds, **{name: np.nan_to_num(each) for name, each in measured.items()}}
        signs |= _positions(scheme, left, right, is_related)
        examples = {name: sign[taught] for name, sign in signs.items()}
        odds = odds + Correction.fit(examples, is_related[taught], odds[taught]).odds(signs)
    return np.asarray(expit(odds) * is_open)


def _positions(scheme: Scheme, left: Ints, right: Ints, is_related: Flags) -> Signs:
    """How each pair's concepts lie in the vocabulary, leaving out any link between the two."""
    own = scheme.labels.T.tocsr()
    parents, related = own @ scheme.parents, own @ scheme.related
    ancestors, kin = own @ scheme.ancestors.sign(), parents + own @ scheme.parents.T
    links = np.log1p(related.sum(axis=1)[[left, right]] - is_related)
    kinds = np.log1p((own @ scheme.parents.T).sum(axis=1)[[left, right]])
    common = shared(ancestors, ancestors, left, right)
    return {
        "siblings": shared(parents, parents, left, right) > 0,
        "common ancestors": common / ancestors.sum(axis=1)[[left, right]].max(axis=0).clip(1),
        "common links": np.log1p(shared(related, related, left, right)),
        "link to kin": np.log1p(
            shared(related, kin, left, right) + shared(kin, related, left, right)
        ),
        "fewer links": links.min(axis=0),
        "more links": links.max(axis=0),
        "fewer kinds": kinds.min(axis=0),
        "more kinds": kinds.max(axis=0),
    }
