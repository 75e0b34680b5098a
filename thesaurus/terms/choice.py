"""Chooses the lexicon, from the corpus, from the user's own list, or from both."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.config import Vocabulary
from thesaurus.corpus.corpus import Block, Corpus
from thesaurus.model.lexicon import Lexicon, Term
from thesaurus.store.stages import Result, Stage
from thesaurus.terms.extraction import Candidates, learn_parts_of_speech
from thesaurus.terms.novelty import new_terms
from thesaurus.terms.stored_lexicon import lexicon_of, lexicon_result
from thesaurus.terms.termhood import Ranker, Ranking
from thesaurus_etl.arrays import Ints
from thesaurus_etl.errors import UserError
from thesaurus_etl.text.counting import count_passages
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind

FEWEST_WORDS = 10_000
FEWEST_CANDIDATES, CANDIDATE_RATIO = 100_000, 2  # single words, and as many phrases
# Rarer words than the vocabulary's are kept too, so that `score` knows most words asked of it.
SMALLEST_LEXICON, LEXICON_RATIO, RAREST_KEPT, MOST_OTHERS = 50_000, 3, 3, 100_000


class Choice(NamedTuple):
    vocabulary: list[Term]
    others: list[Term]  # these can be scored too, and may be synonyms of the vocabulary's terms
    label_odds: dict[str, float]  # as `Lexicon` has them


def choose_lexicon(corpus: Corpus, settings: Vocabulary, ranker: Ranker | None) -> Result:
    vocabulary, others, odds = choose_terms(corpus, settings, ranker)
    corpus.forget_unused_forms()
    return lexicon_result(vocabulary, others, corpus.index.normaliser, label_odds=odds)


def choose_terms(corpus: Corpus, settings: Vocabulary, ranker: Ranker | None) -> Choice:
    """Take the listed terms, if there are any. With a `ranker`, extract terms too."""
    words, listed, odds = corpus.index.size, corpus.listed_labels, dict[str, float]()
    if not listed:
        _check_size(words)
    guesser = learn_parts_of_speech(corpus)
    vocabulary, others = count_terms(corpus, listed, guesser), []
    if ranker and words >= FEWEST_WORDS:
        ranking = ranker.rank(find_candidates(corpus, guesser, settings), settings)
        if listed:
            new, odds = new_terms(ranking, corpus.listed_terms, settings.size)
            vocabulary += new
        else:
            vocabulary = _extracted(ranking, settings)
        others = ranking.terms(ranking.shortlist(settings.size))
    return Choice(commonest_first(vocabulary), _others(guesser, vocabulary, others), odds)


def find_candidates(
    corpus: Corpus, guesser: PartOfSpeechGuesser, settings: Vocabulary
) -> Candidates:
    most = max(FEWEST_CANDIDATES, CANDIDATE_RATIO * settings.size)
    return Candidates(corpus, guesser, most, settings.min_frequency)


def missing_labels(lexicon: Lexicon, labels: Sequence[str]) -> list[str]:
    """List those that the vocabulary lacks in any spelling."""
    missing = {lexicon.normaliser.key(label): label for label in sorted(labels, reverse=True)}
    return sorted(
        label for label in missing.values() if not 0 <= lexicon.find(label) < lexicon.size
    )


def add_terms(corpus: Corpus, chosen: Stage, labels: Sequence[str]) -> Result:
    """Add terms to a vocabulary that lacks them: those that editors vouch for, or that stay."""
    lexicon = lexicon_of(chosen, corpus.language)
    rows, terms = [*map(lexicon.find, labels)], lexicon.records()
    unknown = [label for label, row in zip(labels, rows, strict=True) if row < 0]
    added = count_terms(corpus, unknown, learn_parts_of_speech(corpus)) if unknown else []
    promoted = {row: label for label, row in zip(labels, rows, strict=True) if row >= 0}
    added += [terms[row]._replace(label=label) for row, label in promoted.items()]
    others = [terms[row] for row in range(lexicon.size, len(terms)) if row not in promoted]
    vocabulary = commonest_first(terms[: lexicon.size] + added)
    return lexicon_result(vocabulary, others, lexicon.normaliser, label_odds=lexicon.label_odds)


def commonest_first(terms: Iterable[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: (-term.frequency, term.label))


def _extracted(ranking: Ranking, settings: Vocabulary) -> list[Term]:
    vocabulary = ranking.terms(ranking.chosen(settings.size))
    if len(vocabulary) < min(2, settings.size):
        raise UserError(
            f"The corpus has no two terms that occur {settings.min_frequency} times or more in"
            " different sentences. Add documents, or lower `vocabulary.min_frequency`."
        )
    return vocabulary


def _others(
    guesser: PartOfSpeechGuesser, vocabulary: Sequence[Term], runners_up: Sequence[Term]
) -> list[Term]:
    """List the runners-up that were not chosen, and then the commonest other words."""
    index, chosen = guesser.index, {term.key for term in vocabulary}
    others = commonest_first([term for term in runners_up if term.key not in chosen])
    chosen |= {term.key for term in others}
    is_wanted = (index.kinds == Kind.CONTENT) & (index.frequencies >= RAREST_KEPT)
    is_wanted[[index.ids[key] for key in chosen if key in index.ids]] = False
    room = max(SMALLEST_LEXICON, LEXICON_RATIO * len(vocabulary)) - len(vocabulary)
    words = np.flatnonzero(is_wanted)[: min(room, MOST_OTHERS)]
    keys = [index.keys[word] for word in words.tolist()]
    frequencies, parts = index.frequencies[words], guesser.parts_of_speech[words]
    about = index.labels(words), keys, frequencies.tolist(), map(PartOfSpeech, parts.tolist())
    return [*others, *map(Term, *about)]


def count_terms(corpus: Corpus, labels: Sequence[str], guesser: PartOfSpeechGuesser) -> list[Term]:
    keys = [corpus.index.normaliser.key(label) for label in labels]
    uses, documents = count_uses(corpus, keys)
    return [*map(Term, labels, keys, uses, [_listed_part(key, guesser) for key in keys], documents)]


def count_uses(corpus: Corpus, keys: Sequence[str]) -> list[list[int]]:
    """Count each term's uses, and the documents that have it."""
    if not keys:
        return [[], []]
    matcher, size = Matcher(keys, corpus.index.ids), len(keys)

    def count(block: Block) -> Ints:
        uses = count_passages(matcher.find(block.words), block.words, None, size)
        return np.array([uses.sum(axis=1, dtype=np.int64), np.diff(uses.indptr)])

    return [*corpus.total(count, (2, size), "terms").tolist()]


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
