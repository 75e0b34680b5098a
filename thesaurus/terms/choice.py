"""Chooses the lexicon, from the corpus, from the user's own list, or from both."""

from collections.abc import Sequence

import numpy as np

from etl.errors import UserError
from etl.records import ListedTerm
from etl.text.cues import PartOfSpeech
from etl.text.grammar import Grammar
from etl.text.matching import Matcher
from etl.text.wording import Kind
from thesaurus.config import Vocabulary
from thesaurus.loaded.corpus import Corpus
from thesaurus.store.stages import Result
from thesaurus.terms.extraction import Extraction, extract_terms, learn_grammar
from thesaurus.terms.lexicon import Term, lexicon_result
from thesaurus.terms.novelty import new_terms

FEWEST_WORDS = 10_000
# Rarer words than the vocabulary's are kept too, so that `score` knows most words asked of it.
SMALLEST_LEXICON, LEXICON_RATIO, RAREST_KEPT, MOST_OTHERS = 50_000, 3, 3, 100_000


def choose_lexicon(corpus: Corpus, listed: Sequence[str], settings: Vocabulary) -> Result:
    return lexicon_result(*choose_terms(corpus, listed, settings), corpus.wording.folder)


def grown_lexicon(corpus: Corpus, kept: Sequence[ListedTerm], settings: Vocabulary) -> Result:
    """A kept vocabulary's labels, and the terms of the corpus that it lacks."""
    grammar, likeness = learn_grammar(corpus), dict[str, float]()
    vocabulary = _counted(corpus, sorted({each.label for each in kept if each.is_in_use}), grammar)
    if corpus.wording.size >= FEWEST_WORDS:
        extraction = Extraction(corpus, grammar, settings.size, settings.min_frequency)
        new, likeness = new_terms(extraction, kept, settings.size)
        vocabulary += new
    vocabulary.sort(key=lambda term: (-term.frequency, term.label))
    others = _other_words(grammar, vocabulary)
    return lexicon_result(vocabulary, others, corpus.wording.folder, likeness=likeness)


def choose_terms(
    corpus: Corpus, listed: Sequence[str], settings: Vocabulary
) -> tuple[list[Term], list[Term]]:
    """The vocabulary, and the other words that there will be evidence for."""
    if not listed:
        _check_size(corpus.wording.size)
    grammar = learn_grammar(corpus)
    if listed:
        vocabulary = _counted(corpus, listed, grammar)
    else:
        vocabulary = extract_terms(corpus, grammar, settings.size, settings.min_frequency)
        if len(vocabulary) < min(2, settings.size):
            raise UserError(
                f"The corpus has no two terms that occur {settings.min_frequency} times or more in"
                " different sentences. Add documents, or lower `vocabulary.min_frequency`."
            )
    vocabulary.sort(key=lambda term: (-term.frequency, term.label))
    return vocabulary, _other_words(grammar, vocabulary)


def _other_words(grammar: Grammar, vocabulary: Sequence[Term]) -> list[Term]:
    wording = grammar.wording
    is_wanted = (wording.kinds == Kind.CONTENT) & (wording.frequencies >= RAREST_KEPT)
    is_wanted[[wording.ids[term.key] for term in vocabulary if term.key in wording.ids]] = False
    room = max(SMALLEST_LEXICON, LEXICON_RATIO * len(vocabulary)) - len(vocabulary)
    room = min(room, MOST_OTHERS)
    words = np.flatnonzero(is_wanted)[:room]
    keys = [wording.keys[word] for word in words.tolist()]
    frequencies, parts = wording.frequencies[words], grammar.parts_of_speech[words]
    labels = wording.labels(words)
    return list(map(Term, labels, keys, frequencies.tolist(), map(PartOfSpeech, parts.tolist())))


def _counted(corpus: Corpus, labels: Sequence[str], grammar: Grammar) -> list[Term]:
    wording = corpus.wording
    keys = [wording.folder.key(label) for label in labels]
    matcher, size = Matcher(keys, wording.ids), len(keys)
    counts = corpus.total(
        lambda block: np.bincount(matcher.find(block.words).terms, minlength=size), (size,), "terms"
    )
    parts = [_listed_part(key, grammar) for key in keys]
    return list(map(Term, labels, keys, counts.tolist(), parts))


def _listed_part(key: str, grammar: Grammar) -> PartOfSpeech:
    """People list nouns, so it takes plenty of evidence to say otherwise."""
    word = grammar.wording.ids.get(key)
    if word is None or grammar.wording.frequencies[word] < 20 or key.endswith("ing"):
        return PartOfSpeech.NOUN
    return PartOfSpeech(grammar.parts_of_speech[word])


def _check_size(words: int) -> None:
    if words < FEWEST_WORDS:
        raise UserError(
            f"The corpus has {words:,} words, too few to support a thesaurus: it takes at least"
            f" {FEWEST_WORDS:,}, and a million or more give good entries. Add documents, or list"
            " the terms to relate in `vocabulary.terms`."
        )
