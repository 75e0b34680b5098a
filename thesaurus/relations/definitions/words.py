"""Features of a term, and of the words that define it, from how the corpus uses them."""

import numpy as np

from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.dense import DenseRows, stored_vectors
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.content import ContentWords
from thesaurus_etl.text.signatures import is_identifier
from thesaurus_etl.text.token_classes import PartOfSpeech

SPACES = ("window", "topic")  # of a sense model's usage vectors


def term_features(lexicon: Lexicon, terms: Terms) -> dict[str, Floats]:
    general, keyness = _frequencies(lexicon, terms)
    parts = lexicon.parts_of_speech[terms.rows]
    features = {
        "term_words": [key.count(" ") + 1 for key in terms.keys],
        "term_is_acronym": [label.isupper() for label in terms.labels],
        "term_is_identifier": [*map(is_identifier, terms.labels)],
        "term_is_name": parts == PartOfSpeech.NAME,
        "term_is_noun": parts <= PartOfSpeech.NAME,
        "term_general_frequency": general,
        "term_frequency": general + keyness,
        "term_keyness": keyness,
    }
    return {name: np.asarray(values, np.float32) for name, values in features.items()}


def word_features(
    model: SenseModel, terms: Terms, owners: Ints, texts: list[str]
) -> dict[str, Floats]:
    """Sum up how typical each text's words are of the corpus, and of its owner among the terms."""
    lexicon = model.dictionaries.lexicon
    content = ContentWords.of(texts, lexicon.normaliser)
    words, (places, columns) = lexicon.terms(content.keys), content.counts().nonzero()
    own = [key.lower().split() for key in terms.keys]
    pairs = zip(owners[places].tolist(), columns.tolist(), strict=True)
    is_other = np.fromiter((content.keys[word] not in own[term] for term, word in pairs), bool)
    features: dict[str, Floats] = {
        "repeats_term": 1.0 * np.bincount(places[~is_other], minlength=len(texts))
    }
    places, columns = places[is_other], columns[is_other]

    general, keyness = _frequencies(lexicon, words)
    values = {"general_frequency": general[columns], "keyness": keyness[columns]}
    values |= dict.fromkeys(SPACES, np.full(len(places), np.nan))
    for space, stage in zip(SPACES, model.usage_vectors, strict=False):
        usage = DenseRows(stored_vectors(stage, terms + words), model.workers)
        values[space] = np.nan_to_num(usage.score(owners[places], len(terms) + columns))
    counts = np.bincount(places, minlength=len(texts))
    for name, each in values.items():
        highest, lowest = np.full((2, len(texts)), np.nan)
        np.fmax.at(highest, places, each)
        np.fmin.at(lowest, places, each)
        mean = np.bincount(places, each, len(texts)) / np.where(counts, counts, np.nan)
        features |= {f"mean_{name}": mean, f"highest_{name}": highest, f"lowest_{name}": lowest}
    return features


def _frequencies(lexicon: Lexicon, terms: Terms) -> tuple[Floats, Floats]:
    """Give each term's Zipf frequency in general language, and how much higher the corpus's is."""
    from wordfreq import available_languages, zipf_frequency  # slow to import

    general = np.full(len(terms), np.nan)
    if lexicon.language in available_languages():
        general[:] = [zipf_frequency(label, lexicon.language) for label in terms.labels]
    uses = np.where(terms.rows >= 0, lexicon.frequencies[terms.rows], 0).clip(1)
    return general, 9 + np.log10(uses / (lexicon.frequencies.sum() or np.nan)) - general
