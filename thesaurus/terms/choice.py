"""Chooses the lexicon, from the corpus, from the user's own list, or from both."""

from collections.abc import Sequence

import numpy as np

from thesaurus.config import Vocabulary
from thesaurus.corpus.corpus import Corpus
from thesaurus.model.lexicon import Term, lexicon_result
from thesaurus.store.stages import Result
from thesaurus.terms.extraction import Extraction, extract_terms, learn_parts_of_speech
from thesaurus.terms.novelty import new_terms
from thesaurus_etl.errors import UserError
from thesaurus_etl.records import ListedTerm
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind

FEWEST_WORDS = 10_000
# Rarer words than the vocabulary's are kept too, so that `score` knows most words asked of it.
SMALLEST_LEXICON, LEXICON_RATIO, RAREST_KEPT, MOST_OTHERS = 50_000, 3, 3, 100_000


def choose_lexicon(corpus: Corpus, listed: Sequence[str], settings: Vocabulary) -> Result:
    return lexicon_result(*choose_terms(corpus, listed, settings), corpus.index.normaliser)


def grown_lexicon(corpus: Corpus, kept: Sequence[ListedTerm], settings: Vocabulary) -> Result:
    """A kept vocabulary's labels, and the terms of the corpus that it lacks."""
    guesser, likeness = learn_parts_of_speech(corpus), dict[str, float]()
    vocabulary = _counted(corpus, sorted({each.label for each in kept if each.is_in_use}), guesser)
    if corpus.index.size >= FEWEST_WORDS:
        extraction = Extraction(corpus, guesser, settings.size, settings.min_frequency)
        new, likeness = new_terms(extraction, kept, settings.size)
        vocabulary += new
    vocabulary.sort(key=lambda term: (-term.frequency, term.label))
    others = _other_words(guesser, vocabulary)
    return lexicon_result(vocabulary, others, corpus.index.normaliser, likeness=likeness)


def choose_terms(
    corpus: Corpus, listed: Sequence[str], settings: Vocabulary
) -> tuple[list[Term], list[Term]]:
    """The vocabulary, and the other words that there will be evidence for."""
    if not listed:
        _check_size(corpus.index.size)
    guesser = learn_parts_of_speech(corpus)
    if listed:
        vocabulary = _counted(corpus, listed, guesser)
    else:
        vocabulary = extract_terms(corpus, guesser, settings.size, settings.min_frequency)
        if len(vocabulary) < min(2, settings.size):
            raise UserError(
                f"The corpus has no two terms that occur {settings.min_frequency} times or more in"
                " different sentences. Add documents, or lower `vocabulary.min_frequency`."
            )
    vocabulary.sort(key=lambda term: (-term.frequency, term.label))
    return vocabulary, _other_words(guesser, vocabulary)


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
