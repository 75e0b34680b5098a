"""The passes over a corpus that find its words and phrases, and rank them as terms."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus.model.lexicon import Term
from thesaurus.terms.termhood import Candidates
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.acronyms import Definition, definitions
from thesaurus_etl.text.boilerplate import Paragraphs, repeated_hashes
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.parts_of_speech import ContextTally, PartOfSpeechGuesser
from thesaurus_etl.text.phrases import Phrases, as_rows, noun_phrases, roles_of
from thesaurus_etl.text.term_statistics import TermStatistics, TermTally
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind, TokenIndex

SAMPLE_BLOCKS = 4  # in which phrases are discovered; all are read to count them
FEWEST_SIGHTINGS = 2
FEWEST_DEFINITIONS, DEFINITION_WORTH = 4, 10  # documents; and passages, for each of them


def learn_parts_of_speech(corpus: Corpus) -> PartOfSpeechGuesser:
    contexts = ContextTally(corpus.index)
    return PartOfSpeechGuesser(
        contexts, corpus.map(lambda block: contexts.tally(*block), "grammar", SAMPLE_BLOCKS)
    )


def find_definitions(corpus: Corpus, most_blocks: int | None = None) -> Iterator[list[Definition]]:
    index = corpus.index
    return corpus.map(lambda block: definitions(index, *block), "definitions", most_blocks)


def count_definitions(
    index: TokenIndex, blocks: Iterable[list[Definition]]
) -> Counter[tuple[str, str]]:
    """How many documents define each acronym by each expansion, both given as keys."""
    counts: Counter[tuple[str, str]] = Counter()
    keys, words = index.keys, index.word_of_form
    for block in blocks:
        distinct = {
            (keys[acronym], " ".join(keys[words[form]] for form in expansion), document)
            for acronym, expansion, document in block
        }
        counts.update(each[:2] for each in distinct)
    return counts


class Extraction:
    """A corpus's single words, then its phrases, each with its termhood: 0 if it is no term."""

    def __init__(
        self, corpus: Corpus, guesser: PartOfSpeechGuesser, size: int, min_frequency: int
    ) -> None:
        index, roles = corpus.index, roles_of(guesser)
        defined = list(find_definitions(corpus, SAMPLE_BLOCKS))
        self._phrases = _discover(corpus, guesser, roles, defined, size, min_frequency)
        is_single = (index.kinds == Kind.CONTENT) & (index.frequencies >= min_frequency)
        self._singles = np.flatnonzero(is_single)
        self.keys = [index.keys[word] for word in self._singles.tolist()] + self._phrases.keys()
        matcher = Matcher(self.keys, index.ids)
        usage = _usage(corpus, TermTally(guesser, roles, matcher, len(self.keys)))
        self.candidates = Candidates(guesser, self._singles, self._phrases, matcher, usage)

        vouched: Counter[str] = Counter()
        for pair, documents in count_definitions(index, defined).items():
            if documents >= FEWEST_DEFINITIONS:
                vouched.update(dict.fromkeys(pair, documents))
        self.termhood = self.candidates.termhood()
        self.termhood += DEFINITION_WORTH * np.array([vouched.get(key, 0) for key in self.keys])
        self.termhood[usage.uses < min_frequency] = 0

    def terms(self, rows: Ints) -> list[Term]:
        """Of some of the candidates, given in order."""
        candidates, singles = self.candidates, self._singles
        labels = candidates.index.labels(singles[rows[rows < len(singles)]])
        labels += self._phrases.labels(rows[rows >= len(singles)] - len(singles))
        uses, parts = candidates.usage.uses, candidates.parts_of_speech
        return [
            _term(label, self.keys[row], int(uses[row]), PartOfSpeech(parts[row]))
            for label, row in zip(labels, rows.tolist(), strict=True)
        ]


def best_rows(worth: Floats, size: int) -> Ints:
    """In order, those of the `size` highest that are above 0."""
    return np.sort(np.argsort(-worth, kind="stable")[: min(size, np.count_nonzero(worth))])


def _usage(corpus: Corpus, survey: TermTally) -> TermStatistics:
    """How the corpus uses the candidates outside its boilerplate."""
    paragraphs = Paragraphs(corpus.index)
    sample = corpus.map(lambda block: paragraphs.hashes(*block), "boilerplate", SAMPLE_BLOCKS)
    repeated = repeated_hashes(sample)
    tallies = corpus.reduce(
        lambda block: survey.tally(*block, paragraphs.copies(*block, repeated)),
        survey.total,
        "terms",
    )
    return survey.statistics(*tallies)


def _discover(
    corpus: Corpus,
    guesser: PartOfSpeechGuesser,
    roles: Ints,
    defined: list[list[Definition]],
    size: int,
    min_frequency: int,
) -> Phrases:
    sample = list(
        corpus.map(
            lambda block: (len(block.forms), noun_phrases(*block, roles, guesser)),
            "phrases",
            SAMPLE_BLOCKS,
        )
    )
    share = sum(length for length, _ in sample) / max(corpus.index.form_counts.sum(), 1)
    expansions = [each.expansion for block in defined for each in block if len(each.expansion) > 1]
    found = [as_rows(expansions), *(rows for _, rows in sample)]
    fewest = min(FEWEST_SIGHTINGS, min_frequency)
    return Phrases(guesser, found, share, fewest, most=max(50_000, 2 * size))


def _term(label: str, key: str, frequency: int, part: PartOfSpeech) -> Term:
    if part == PartOfSpeech.NAME and label.islower():
        part = PartOfSpeech.NOUN
    if label.isupper():
        part = PartOfSpeech.NAME
    if part == PartOfSpeech.VERB and label.islower():
        label = key  # the corpus may have only "abridged"
    return Term(label, key, frequency, part)
