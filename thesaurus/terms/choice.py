"""Chooses the lexicon, from the corpus or from the user's own list."""

from collections.abc import Sequence

import numpy as np

from etl.errors import UserError
from etl.text.matching import Matcher
from etl.text.wording import Kind
from thesaurus.config import Vocabulary
from thesaurus.corpus import Corpus
from thesaurus.store.stages import Result
from thesaurus.terms.lexicon import Term, lexicon_result

FEWEST_WORDS = 10_000
# Rarer words than the vocabulary's are kept too, so that `score` knows most words asked of it.
SMALLEST_LEXICON, LEXICON_RATIO, RAREST_KEPT = 50_000, 3, 3


def choose_lexicon(corpus: Corpus, listed: Sequence[str], settings: Vocabulary) -> Result:
    wording = corpus.wording
    labels = wording.labels()
    words = [
        Term(labels[wording.keys[word]], wording.keys[word], int(wording.frequencies[word]))
        for word in np.flatnonzero(wording.kinds == Kind.CONTENT).tolist()
    ]
    if listed:
        vocabulary = _counted(corpus, listed)
    else:
        vocabulary = [t for t in words[: settings.size] if t.frequency >= settings.min_frequency]
        _check_size(wording.size, vocabulary, settings)
    taken = {term.key for term in vocabulary}
    others = [term for term in words if term.key not in taken and term.frequency >= RAREST_KEPT]
    room = max(SMALLEST_LEXICON, LEXICON_RATIO * len(vocabulary)) - len(vocabulary)
    return lexicon_result(vocabulary, others[:room], wording.folder)


def _counted(corpus: Corpus, labels: Sequence[str]) -> list[Term]:
    keys = [corpus.wording.folder.key(label) for label in labels]
    matcher = Matcher(keys, corpus.wording.ids)
    counts = corpus.map(
        lambda block: np.bincount(matcher.find(block.words).terms, minlength=len(keys)), "terms"
    )
    frequencies = sum(counts, np.zeros(len(keys), np.int64)).tolist()
    return sorted(map(Term, labels, keys, frequencies), key=lambda t: (-t.frequency, t.label))


def _check_size(words: int, vocabulary: Sequence[Term], settings: Vocabulary) -> None:
    if words < FEWEST_WORDS:
        raise UserError(
            f"The corpus has {words:,} words, too few to support a thesaurus: it takes at least"
            f" {FEWEST_WORDS:,}, and a million or more give good entries. Add documents, or list"
            " the terms to relate in `vocabulary.terms`."
        )
    if len(vocabulary) < 2:
        raise UserError(
            f"The corpus has no two terms that occur {settings.min_frequency} times or more."
            " Add documents, or lower `vocabulary.min_frequency`."
        )
