"""The dictionary senses that may be the one in use, and their features."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from thesaurus.dictionaries.glossary import Gloss, glossary
from thesaurus.learning.correction import Features, rows_of
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.relations.definitions.contexts import Contexts, cosines
from thesaurus.relations.definitions.words import SPACES, term_features, word_features
from thesaurus.store.sources import DICTIONARIES
from thesaurus_etl.arrays import Floats, Ints

# Within the limits of the gloss measures, which have therefore embedded these senses already.
LEAST_WEIGHT, MOST_SENSES = 0.05, 4
BLOCK_TERMS = 2000
NEUTRAL_SENSES = 5  # added to each subject, so that a small one is not judged on a sense or two
_SUBJECT = re.compile(r"^\(([a-z ]+)\)")  # WordNet's "(computer science)"


class Senses(NamedTuple):
    """Each field has an item for each sense."""

    terms: Ints
    glosses: list[Gloss]
    features: Features


def candidate_senses(contexts: Contexts, terms: Terms) -> Iterator[Senses]:
    """Yield those of each block of terms that has any."""
    model, lexicon = contexts.model, contexts.model.dictionaries.lexicon
    if not model.dictionaries:
        return
    senses, weights = glossary(model.dictionaries, terms), model.weights(terms)
    everyone = Pairs(senses.terms, np.arange(len(weights)), weights)
    _, chosen, _ = everyone.where(weights > LEAST_WEIGHT).best(MOST_SENSES)
    if not len(chosen):
        return
    weighed = _weighing(model, terms)
    for block in np.split(chosen, np.flatnonzero(np.diff(senses.terms[chosen] // BLOCK_TERMS)) + 1):
        distinct, owners = np.unique(senses.terms[block], return_inverse=True)
        own, glosses = (
            lexicon.at(terms.rows[distinct]),
            [senses.glosses[each] for each in senses.places[block]],
        )
        features = {
            **rows_of(weighed, block),
            **rows_of(term_features(lexicon, own), owners),
            **word_features(model, own, owners, [gloss.definition for gloss in glosses]),
            **_embedding(contexts, own, owners, glosses),
            **_wording([own.labels[term] for term in owners], glosses),
        }
        yield Senses(senses.terms[block], glosses, features)


def _weighing(model: SenseModel, terms: Terms) -> dict[str, Any]:
    """Describe every sense of the terms, as the sense model and its dictionary weigh it."""
    senses, by_subject = glossary(model.dictionaries, terms), _subject_fits(model)
    kinds = np.array([DICTIONARIES.index(each.kind) for each in senses.glosses])[senses.places]
    groups = senses.terms * len(DICTIONARIES) + kinds
    best = [max(map(by_subject.__getitem__, _subjects(each)), default=0) for each in senses.glosses]
    subject_fits, best_of_term = np.array(best, float)[senses.places], np.zeros(len(terms))
    np.maximum.at(best_of_term, senses.terms, subject_fits)
    unknown = 0 if model.usage_vectors else np.nan
    return {
        "senses": np.bincount(senses.terms)[senses.terms],
        "dictionary_senses": np.bincount(groups)[groups],
        "prior": senses.priors,
        "prior_share": senses.priors / np.bincount(groups, senses.priors)[groups],
        "weight": model.weights(terms) + unknown,
        "weight_share": model.shares(terms) + unknown,
        "fit": model.fits(terms) + unknown,
        "subject_fit": subject_fits + unknown,
        "subject_lead": subject_fits - best_of_term[senses.terms] + unknown,
        **{f"is_{kind}": kinds == place for place, kind in enumerate(DICTIONARIES)},
    }


def _subject_fits(model: SenseModel) -> dict[str, float]:
    """Tell how much better than others the vocabulary's senses of each subject fit the corpus."""
    vocabulary = model.dictionaries.lexicon.vocabulary
    senses, fits = glossary(model.dictionaries, vocabulary), model.fits(vocabulary)
    subjects, found = [*map(_subjects, senses.glosses)], defaultdict(list)
    for place, fit in zip(senses.places.tolist(), (fits - fits.mean()).tolist(), strict=True):
        for subject in subjects[place]:
            found[subject].append(fit)
    means = {name: sum(each) / (len(each) + NEUTRAL_SENSES) for name, each in found.items()}
    return defaultdict(float, means)


def _subjects(gloss: Gloss) -> list[str]:
    return gloss.topics + _SUBJECT.findall(gloss.definition)


def _embedding(
    contexts: Contexts, terms: Terms, owners: Ints, glosses: list[Gloss]
) -> dict[str, Floats]:
    """Compare each sense with its term's use, and with the term's other senses."""
    vectors = contexts.embed([gloss.text for gloss in glosses])
    features, kinds = contexts.features(terms, owners, vectors), np.array([g.kind for g in glosses])
    places = np.arange(len(owners))
    firsts, ends = (np.searchsorted(owners, owners, side) for side in ("left", "right"))
    # Each row pairs every sense with another of its term, or else with itself.
    rivals = firsts + (places - firsts + np.arange(1, MOST_SENSES)[:, None]) % (ends - firsts)
    for space in SPACES:
        scores = features[f"{space}_cosine"]
        best_other = np.fmax.reduce(np.where(rivals != places, scores[rivals], np.nan))
        features[f"{space}_lead"] = scores - best_other
    alike = [cosines(vectors, vectors[each]) for each in rivals]
    features["other_dictionary_cosine"] = np.fmax.reduce(
        np.where(kinds[rivals] != kinds, alike, np.nan)
    )
    return features


def _wording(labels: list[str], glosses: list[Gloss]) -> dict[str, Any]:
    pairs = [*zip(labels, glosses, strict=True)]
    features = {
        "is_noun": [gloss.part_of_speech == "noun" for gloss in glosses],
        "length": [gloss.definition.count(" ") + 1 for gloss in glosses],
        "synonyms": [len(gloss.words) for gloss in glosses],
        "is_spelt_alike": [label in gloss.words for label, gloss in pairs],
        "is_first_word": [gloss.words[:1] == [label] for label, gloss in pairs],
    }
    return {name: np.array(values) for name, values in features.items()}
