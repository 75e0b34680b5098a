"""The broader and related links that a base vocabulary would make, going by those that it has."""

import numpy as np
from scipy.special import expit, logit

from thesaurus.enrichment.scheme import FEWEST_LINKS, Scheme
from thesaurus.enrichment.term_features import term_vectors
from thesaurus.learning.correction import Correction, Features, rows_of
from thesaurus.measures.engines.dense import DenseRows
from thesaurus.measures.fusions.learned import Logistic
from thesaurus.measures.planned import Planned
from thesaurus.model.matrices import shared
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus.runtime.workers import Workers
from thesaurus.store.stages import Result, matrix_result
from thesaurus_etl.arrays import Flags, Floats, Ints

LIKELY_PARENT, POSSIBLE_PARENT = 0.4, 0.15  # for a new term; for an editor to look at a concept
MOST_EXAMPLES = 100_000
RELATED_ODDS = -2  # against the fusion's log odds, which count synonyms and hierarchy too
POSSIBLY_RELATED = 0.05


def nearest_concepts(scheme: Scheme, space: Planned | None, k: int, workers: Workers) -> Pairs:
    """New terms outnumber the concepts, and would crowd them out of each other's candidates."""
    preferred, vectors = np.unique(scheme.preferred), term_vectors(space, len(scheme.is_label))
    left, right, scores = DenseRows(vectors[preferred], workers.local).neighbours(k)
    return Pairs(preferred[left], preferred[right], scores)


def predict_parents(scheme: Scheme, parents: Pairs, usual: list[Prediction]) -> list[Prediction]:
    """Put the vocabulary's own predictions first. One with enough links overrules the usual."""
    likeliest, is_trained = parents.best(1), scheme.parents.nnz >= FEWEST_LINKS
    least = np.where(scheme.is_label[likeliest.left] & is_trained, POSSIBLE_PARENT, LIKELY_PARENT)
    left, right, probabilities = likeliest.where(likeliest.scores >= least)
    reason = "The kept vocabulary places terms like it there."
    if is_trained:
        usual = [each.where(~scheme.is_label[each.right]) for each in usual]
    return [Prediction(reason, Type.BROADER, left, right, probabilities), *usual]


def related_links(nearest: Pairs, among_labels: Pairs, probabilities: Pairs) -> Links:
    """Add the pairs of labels that may be related. Each confidence is that of `skos:related`."""
    found = Pairs.join(
        nearest, among_labels.where(probabilities.scores >= POSSIBLY_RELATED)
    ).distinct()
    trained = probabilities.look_up(found.left, found.right, missing=np.nan)
    prior = expit(_prior_odds(found.scores)).astype(np.float32)
    return Links.typed(Type.RELATED, found, np.where(np.isnan(trained), prior, trained))


def _prior_odds(scores: Floats) -> Floats:
    return np.asarray(logit(scores.astype(float).clip(1e-4, 1 - 1e-4)) + RELATED_ODDS)


def related_probabilities(scheme: Scheme, fusion: Planned, pairs: Pairs) -> Result:
    """Learn which of these pairs of labels, scored by a learned fusion, the vocabulary relates."""
    left, right, scores = pairs
    odds = _prior_odds(scores)
    own = scheme.labels.T.tocsr()
    line = own + own @ scheme.ancestors
    # SKOS allows no `related` link between a concept and itself or its ancestor.
    is_open = shared(line, own, left, right) + shared(own, line, left, right) == 0
    is_related = shared(own @ scheme.related, own, left, right) > 0
    training = np.flatnonzero(is_open & (left < right))
    if is_related[training].sum() >= FEWEST_LINKS:
        training = training[:: len(training) // MOST_EXAMPLES + 1]
        measure = fusion.prepare(fusion.lexicon.vocabulary)
        assert isinstance(measure, Logistic)
        measured = measure.features(left, right)
        features = {"odds": odds, **{name: np.nan_to_num(each) for name, each in measured.items()}}
        features |= _positions(scheme, left, right, is_related)
        examples = rows_of(features, training)
        odds = odds + Correction.fit(examples, is_related[training], odds[training]).odds(features)
    probabilities = (expit(odds) * is_open).astype(np.float32)
    return matrix_result(pairs.replace(scores=probabilities).matrix(fusion.lexicon.size))


def _positions(scheme: Scheme, left: Ints, right: Ints, is_related: Flags) -> Features:
    """Describe where each pair's concepts lie, leaving out any link between the two."""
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
