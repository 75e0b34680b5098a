"""Chooses the lexicon, from the corpus, from the user's own list, or from both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.config import Vocabulary
from thesaurus.corpus.corpus import Corpus
from thesaurus.model.lexicon import Term
from thesaurus.store.stages import Result
from thesaurus.terms.extraction import Extraction, best_rows, learn_parts_of_speech
from thesaurus.terms.novelty import new_terms
from thesaurus.terms.stored_lexicon import lexicon_result
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind

FEWEST_WORDS = 10_000
# Rarer words than the vocabulary's are kept too, so that `score` knows most words asked of it.
SMALLEST_LEXICON, LEXICON_RATIO, RAREST_KEPT, MOST_OTHERS = 50_000, 3, 3, 100_000


class Choice(NamedTuple):
    vocabulary: list[Term]
    others: list[Term]  # rarer words, which can be scored too
    label_odds: dict[str, float]  # as `Lexicon` has them


def choose_lexicon(corpus: Corpus, settings: Vocabulary) -> Result:
    is_grown = corpus.vocabularies.of("skos") and not corpus.vocabularies.of("terms")
    vocabulary, others, odds = choose_terms(corpus, settings, bool(is_grown))
    corpus.forget_unused_forms()
    return lexicon_result(vocabulary, others, corpus.index.normaliser, label_odds=odds)


def choose_terms(corpus: Corpus, settings: Vocabulary, is_grown: bool = False) -> Choice:
    """Take the listed terms, or else extract terms. A list that `is_grown` gets new ones too."""
    words, listed, odds = corpus.index.size, corpus.listed_labels, dict[str, float]()
    if not listed:
        _check_size(words)
    guesser = learn_parts_of_speech(corpus)
    vocabulary = (
        _counted(corpus, listed, guesser) if listed else _extracted(corpus, guesser, settings)
    )
    if listed and is_grown and words >= FEWEST_WORDS:
        extraction = Extraction(corpus, guesser, settings.size, settings.min_frequency)
        new, odds = new_terms(extraction, corpus.listed_terms, settings.size)
        vocabulary += new
    vocabulary.sort(key=lambda term: (-term.frequency, term.label))
    return Choice(vocabulary, _other_words(guesser, vocabulary), odds)


def _extracted(corpus: Corpus, guesser: PartOfSpeechGuesser, settings: Vocabulary) -> list[Term]:
    extraction = Extraction(corpus, guesser, settings.size, settings.min_frequency)
    vocabulary = extraction.terms(best_rows(extraction.termhood, settings.size))
    if len(vocabulary) < min(2, settings.size):
        raise UserError(
            f"The corpus has no two terms that occur {settings.min_frequency} times or more in"
            " different sentences. Add documents, or lower `vocabulary.min_frequency`."
        )
    return vocabulary


def _other_words(guesser: PartOfSpeechGuesser, vocabulary: Sequence[Term]) -> list[Term]:
    index = guesser.index
    is_wanted = (index.kinds == Kind.CONTENT) & (index.frequencies >= RAREST_KEPT)
    is_wanted[[index.ids[term.key] for term in vocabulary if term.key in index.ids]] = False
    room = max(SMALLEST_LEXICON, LEXICON_RATIO * len(vocabulary)) - len(vocabulary)
    room = min(room, MOST_OTHERS)
    words = np.flatnonzero(is_wanted)[:room]
    keys = [index.keys[word] for word in words.tolist()]
    frequencies, parts = index.frequencies[words], guesser.parts_of_speech[words]
    labels = index.labels(words)
    return list(map(Term, labels, keys, frequencies.tolist(), map(PartOfSpeech, parts.tolist())))


def _counted(corpus: Corpus, labels: Sequence[str], guesser: PartOfSpeechGuesser) -> list[Term]:
    index = corpus.index
    keys = [index.normaliser.key(label) for label in labels]
    matcher, size = Matcher(keys, index.ids), len(keys)
    counts = corpus.total(
        lambda block: np.bincount(matcher.find(block.words).terms, minlength=size), (size,), "terms"
    )
    parts = [_listed_part(key, guesser) for key in keys]
    return list(map(Term, labels, keys, counts.tolist(), parts))


def _listed_part(key: str, guesser: PartOfSpeechGuesser) -> PartOfSpeech:
    """People list nouns, so it takes plenty of evidence to say otherwise."""
    word = guesser.index.ids.get(key)
    if word is None or guesser.index.frequencies[word] < 20 or key.endswith("ing"):
        return PartOfSpeech.NOUN
    return PartOfSpeech(guesser.parts_of_speech[word])


def _check_size(words: int) -> None:
    if words < FEWEST_WORDS:
        raise UserError(
            f"The corpus has {words:,} words, too few to support a thesaurus: it takes at least"
            f" {FEWEST_WORDS:,}, and a million or more give good entries. Add documents, or list"
            " the terms to relate in `vocabulary.terms`."
        )
