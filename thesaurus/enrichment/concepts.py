"""How much each term is like the concepts of a base vocabulary."""

import numpy as np
from scipy.special import expit

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import source_places
from thesaurus.enrichment.scheme import Scheme
from thesaurus.enrichment.term_features import term_vectors
from thesaurus.learning.correction import Correction, Features, rows_of
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.dense import unit
from thesaurus.measures.planned import Planned
from thesaurus.runtime.workers import Workers, slices
from thesaurus.store.stages import Result
from thesaurus_etl.arrays import Floats

NEAREST = 10
NEARNESS_WEIGHT = 2  # in the prior log odds
FEWEST_EXAMPLES = 30


def concept_scores(scheme: Scheme, senses: SenseModel, *spaces: Planned | None) -> Result:
    """Estimate the probability that the vocabulary would have each new term. 0 for its own.

    `spaces` are measures that give terms vectors, the best first.
    """
    lexicon = senses.dictionaries.lexicon
    if scheme.is_label.all():
        return Result([0] * lexicon.size)
    keys = lexicon.vocabulary.keys
    label_odds = np.array([lexicon.label_odds.get(key, np.nan) for key in keys])
    features = {
        "label odds": np.nan_to_num(label_odds),
        "phrase": np.array([" " in key for key in keys]),
        "frequency": np.log1p(lexicon.frequencies[: lexicon.size]),
        **(_entries(senses) if senses.dictionaries else {}),
    }
    for at, space in enumerate(spaces):
        vectors = term_vectors(space, lexicon.size)
        features[f"nearest {at}"], features[f"near {at}"] = _nearness(
            scheme, vectors, senses.workers
        )
    odds = features["label odds"] + NEARNESS_WEIGHT * features["near 0"]
    # The examples are the concepts that would have been extracted, had they been missing.
    is_concept = np.isin(np.arange(lexicon.size), scheme.preferred) & ~np.isnan(label_odds)
    if is_concept.sum() >= FEWEST_EXAMPLES:
        training = is_concept | ~scheme.is_label
        model = Correction.fit(rows_of(features, training), is_concept[training], odds[training])
        odds += model.odds(features)
    return Result((expit(odds) * ~scheme.is_label).tolist())


def _entries(model: SenseModel) -> Features:
    vocabulary, count = model.dictionaries.lexicon.vocabulary, len(model.dictionaries.sources)
    senses, rows = glossary(model.dictionaries, vocabulary), vocabulary.rows
    places = source_places(senses.meanings[senses.places])
    return {
        "senses": np.log1p(np.bincount(senses.terms, minlength=len(rows))),
        "fitting sense": np.isin(rows, senses.terms[model.fitting(vocabulary)]),
        **{f"in {at}": np.isin(rows, senses.terms[places == at]) for at in range(count)},
    }


def _nearness(scheme: Scheme, vectors: Floats, workers: Workers) -> Floats:
    """Find each term's highest cosine with another concept, and the mean of its highest."""
    concepts, owners = unit(scheme.labels @ vectors), scheme.labels.T.tocsr()
    count = min(NEAREST, len(scheme))

    def of_block(rows: slice) -> Floats:
        cosines = vectors[rows] @ concepts.T
        cosines[owners[rows].nonzero()] = 0
        highest = np.sort(np.partition(cosines, -count)[:, -count:])
        return np.array([highest[:, -1], highest.mean(axis=1)])

    return np.hstack([*workers.local.map(of_block, slices(len(vectors), 256))])
