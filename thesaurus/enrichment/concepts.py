"""How much each term is like the concepts of a kept vocabulary."""

import numpy as np
from scipy.special import expit

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import source_places
from thesaurus.enrichment.scheme import kept_scheme
from thesaurus.enrichment.term_features import SPACE, description_inputs, term_vectors
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.learning.logistic import Correction, Signs
from thesaurus.measures.dictionary.senses import fitting_senses
from thesaurus.measures.engines.dense import unit
from thesaurus.runtime.workers import slices
from thesaurus.store.stages import Result
from thesaurus_etl.arrays import Floats

SPACES, NEAREST = (SPACE, "Emb-Gloss"), 10
NEARNESS_WEIGHT = 2  # in the first guess at the log odds
FEWEST_EXAMPLES = 30


def term_merits(evidence: Evidence) -> Floats:
    """For a new term, the chance that the vocabulary would have such a one. 0 for the others."""
    stage = evidence.stages.run(
        "merits", "", description_inputs(evidence), lambda: Result(_merits(evidence).tolist())
    )
    return np.array(stage.details, np.float32)


def _merits(evidence: Evidence) -> Floats:
    lexicon, scheme = evidence.lexicon, kept_scheme(evidence)
    if scheme.is_kept.all():
        return np.zeros(lexicon.size)
    keys = lexicon.vocabulary.keys
    likeness = np.array([lexicon.likeness.get(key, np.nan) for key in keys])
    signs = {
        "likeness": np.nan_to_num(likeness),
        "phrase": np.array([" " in key for key in keys]),
        "frequency": np.log1p(lexicon.frequencies[: lexicon.size]),
        **_entries(evidence),
    }
    for name in SPACES:
        signs[f"{name} nearest"], signs[f"{name} near"] = _nearness(evidence, name)
    odds = signs["likeness"] + NEARNESS_WEIGHT * signs[f"{SPACE} near"]
    # The examples are the concepts that would have been extracted, had they been missing.
    is_concept = np.isin(np.arange(lexicon.size), scheme.preferred) & ~np.isnan(likeness)
    if is_concept.sum() >= FEWEST_EXAMPLES:
        taught = is_concept | ~scheme.is_kept
        examples = {name: sign[taught] for name, sign in signs.items()}
        odds += Correction.fit(examples, is_concept[taught], odds[taught]).odds(signs)
    return np.asarray(expit(odds) * ~scheme.is_kept)


def _entries(evidence: Evidence) -> Signs:
    if not (sources := evidence.sources_of(*DICTIONARIES)):
        return {}
    vocabulary, rows = evidence.lexicon.vocabulary, np.arange(evidence.lexicon.size)
    senses = glossary(evidence, vocabulary)
    places = source_places(senses.meanings[senses.places])
    return {
        "senses": np.log1p(np.bincount(senses.terms, minlength=len(rows))),
        "fitting sense": np.isin(rows, senses.terms[fitting_senses(evidence, vocabulary)]),
        **{f"in {at}": np.isin(rows, senses.terms[places == at]) for at in range(len(sources))},
    }


def _nearness(evidence: Evidence, measure: str) -> Floats:
    """Each term's highest cosine with a concept other than its own, and the mean of its highest."""
    scheme, vectors = kept_scheme(evidence), term_vectors(evidence, measure)
    concepts, owners = unit(scheme.labels @ vectors), scheme.labels.T.tocsr()
    count = min(NEAREST, len(scheme))

    def of_block(rows: slice) -> Floats:
        cosines = vectors[rows] @ concepts.T
        cosines[owners[rows].nonzero()] = 0
        highest = np.sort(np.partition(cosines, -count)[:, -count:])
        return np.array([highest[:, -1], highest.mean(axis=1)])

    return np.hstack([*evidence.workers.local.map(of_block, slices(len(vectors), 256))])
