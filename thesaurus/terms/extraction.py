"""The passes over a corpus that find the words and phrases that may be terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.acronyms import Definition, definitions
from thesaurus_etl.text.boilerplate import Paragraphs, repeated_hashes
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.parts_of_speech import ContextTally, PartOfSpeechGuesser
from thesaurus_etl.text.phrases import Phrases, as_rows, noun_phrases, roles_of
from thesaurus_etl.text.term_statistics import TermStatistics, TermTally
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind, TokenIndex

SAMPLE_BLOCKS = 4  # in which phrases are discovered; all are read to count them
FEWEST_USES = 2
SERIES = 30  # codes of one shape, such as INC-00417, are serial numbers if there are this many
_DIGITS = re.compile(r"\d+")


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


class Candidates:
    """A corpus's commonest single words, then its commonest phrases: at `most` so many of each.

    `words` has a row of word ids for each, padded with 0.
    """

    def __init__(
        self, corpus: Corpus, guesser: PartOfSpeechGuesser, most: int, min_frequency: int
    ) -> None:
        self.guesser, self.index = guesser, corpus.index
        index, roles, fewest = corpus.index, roles_of(guesser), min(FEWEST_USES, min_frequency)
        defined = list(find_definitions(corpus, SAMPLE_BLOCKS))
        phrases = _discover(corpus, guesser, roles, defined, fewest, most)
        is_word = index.kinds == Kind.CONTENT
        acronyms = index.word_of_form[index.is_acronym].tolist()
        is_word[[word for word in acronyms if index.keys[word][:1].isdigit()]] = True  # 2DEG
        singles = np.flatnonzero(is_word & (index.frequencies >= fewest))[:most]
        padded = np.pad(singles[:, None], ((0, 0), (0, phrases.words.shape[1] - 1)))
        self.words = np.vstack([padded, phrases.words], dtype=np.int32)
        lengths = np.count_nonzero(self.words, axis=1)
        self.first, self.is_phrase = self.words[:, 0], lengths > 1
        self.last = self.words[np.arange(len(lengths)), lengths - 1]
        self.keys = [index.keys[word] for word in singles.tolist()] + phrases.keys()
        self.matcher = Matcher(self.keys, index.ids)
        self.usage = _usage(corpus, TermTally(guesser, roles, self.matcher, len(self.keys)))
        self.sightings = np.concatenate([self.usage.uses[: len(singles)], phrases.sightings])
        self.acronyms = count_definitions(index, defined)
        self.labels = index.labels(singles) + phrases.labels()
        self.parts_of_speech = self._parts_of_speech()
        for row in np.flatnonzero(self.parts_of_speech == PartOfSpeech.VERB).tolist():
            if self.labels[row].islower():  # the corpus may have only "abridged"
                self.labels[row] = self.keys[row]

    @property
    def is_boilerplate(self) -> Flags:
        """Which are found in only a few sentences, however often, or are serial numbers."""
        uses = self.usage.uses
        is_repeated = self.usage.sentences < np.minimum(uses, (uses / 20).clip(2.5, 12))
        return np.asarray(is_repeated | _serial_numbers(self.index)[self.words].any(axis=1))

    def _parts_of_speech(self) -> Ints:
        by_word, language = self.guesser.parts_of_speech, self.guesser.language
        parts = np.where(self.is_phrase, PartOfSpeech.NOUN, by_word[self.first])
        # "Star-forming" and "large-scale" only ever qualify a noun.
        is_adjectival = by_word > PartOfSpeech.NAME
        qualifies = is_adjectival[self.last] | (is_adjectival[self.first] & (self.words[:, 2] == 0))
        is_modifier = self.is_phrase & qualifies & (self.usage.shares["final"] < 0.25)
        parts[is_modifier] = PartOfSpeech.ADJECTIVE
        # "Newtonian" is an adjective, and "Hubble" a name, though both come before nouns.
        is_adjective = np.array([key.endswith(language.adjective_endings) for key in self.keys])
        is_adjective &= parts == PartOfSpeech.ADJECTIVE
        is_name = (self.usage.capitalised > 0.8) & (not language.capitalises_nouns) & ~is_adjective
        is_name &= [not label.islower() for label in self.labels]
        is_name |= [label.isupper() for label in self.labels]
        return np.where(is_name, PartOfSpeech.NAME, parts)


def _usage(corpus: Corpus, tally: TermTally) -> TermStatistics:
    """Find how the corpus uses the candidates outside its boilerplate."""
    paragraphs = Paragraphs(corpus.index)
    sample = corpus.map(lambda block: paragraphs.hashes(*block), "boilerplate", SAMPLE_BLOCKS)
    repeated = repeated_hashes(sample)
    tallies = corpus.reduce(
        lambda block: tally.tally(*block, paragraphs.copies(*block, repeated)),
        tally.total,
        "terms",
    )
    return tally.statistics(*tallies)


def _discover(
    corpus: Corpus,
    guesser: PartOfSpeechGuesser,
    roles: Ints,
    defined: list[list[Definition]],
    fewest: int,
    most: int,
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
    # A phrase that is given an acronym is a candidate, though it be spelt out only once.
    found = [as_rows(expansions * fewest), *(rows for _, rows in sample)]
    return Phrases(guesser, found, share, fewest, most)


def _serial_numbers(index: TokenIndex) -> Flags:
    """Find the members of long series of codes, but for those far commoner than the rest."""
    series = defaultdict(list)
    for word in np.flatnonzero(index.kinds == Kind.CONTENT).tolist():
        if not index.keys[word].isalpha():
            series[_DIGITS.sub("0", index.keys[word])].append(word)
    is_serial = np.zeros(len(index.keys), bool)
    for words in series.values():
        if len(words) >= SERIES:
            frequencies = index.frequencies[words]
            is_serial[words] = frequencies < 20 * np.median(frequencies)
    return is_serial
