"""How much each of a corpus's words and phrases deserves a place in its thesaurus."""

import re
from collections import defaultdict

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.text.matching import Matcher
from thesaurus_etl.text.normaliser import lemmas
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.phrases import Phrases
from thesaurus_etl.text.term_statistics import TermStatistics
from thesaurus_etl.text.token_classes import PartOfSpeech, TokenClass
from thesaurus_etl.text.token_index import Kind, TokenIndex

NAME_WORTH, VERB_WORTH, PHRASE_WORTH = 0.25, 0.6, 0.7  # against a noun in as many passages
SERIES = 30  # codes of one shape, such as INC-00417, are serial numbers if there are this many
_DIGITS = re.compile(r"\d+")


class Candidates:
    """Single words, then phrases. `words` has a row of word ids for each, padded with 0."""

    def __init__(
        self,
        guesser: PartOfSpeechGuesser,
        singles: Ints,
        phrases: Phrases,
        matcher: Matcher,
        usage: TermStatistics,
    ) -> None:
        self.guesser, self.index, self.usage = guesser, guesser.index, usage
        padded = np.pad(singles[:, None], ((0, 0), (0, phrases.words.shape[1] - 1)))
        self.words = np.vstack([padded, phrases.words], dtype=np.int32)
        self.first, self.is_phrase = self.words[:, 0], self.words[:, 1] > 0
        self.sightings = np.concatenate([usage.uses[: len(singles)], phrases.sightings])
        self.is_name = (usage.capitalised > 0.8) & (not guesser.language.capitalises_nouns)
        self.burstiness, self.specificity = _burstiness(usage), _specificity(self.index)
        self.enclosed = self._enclosed(matcher)
        self.parts_of_speech = self._parts_of_speech()

    def termhood(self) -> Floats:
        """About how many passages each is worth; 0 for what is not a term at all."""
        spread = np.minimum(self.usage.passages, self.usage.sentences) * (1 - self.enclosed)
        worth = np.where(self.is_phrase, self._phrase_worth(), self._word_worth())
        return np.asarray(
            spread * worth * np.where(self.is_name, NAME_WORTH, 1) * ~self._is_noise()
        )

    def _is_noise(self) -> Flags:
        usage, first = self.usage, self.first
        is_boilerplate = usage.sentences < np.minimum(usage.uses, (usage.uses / 20).clip(2.5, 12))
        is_fragment = (self.enclosed >= 0.9) | (usage.bound >= 0.9)
        # "Century" follows numbers as "kpc" does, but is an everyday word.
        is_everyday = self.guesser.in_dictionary[first] & (self.specificity[first] < 20)
        is_notation = (usage.marked >= 0.7) & (self.is_phrase | ~is_everyday)
        is_serial = _serial_numbers(self.index)[self.words].any(axis=1)
        return np.asarray(is_boilerplate | is_fragment | is_notation | is_serial)

    def _word_worth(self) -> Floats:
        word, parts = self.first, self.parts_of_speech
        is_noun = parts <= PartOfSpeech.NAME
        is_empty = (parts == PartOfSpeech.ADVERB) | _participles(self.guesser)[word]
        worth = np.select([is_noun, is_empty], [1, 0], VERB_WORTH)
        worth[~self.guesser.in_dictionary[word] & ~self.is_name] *= 0.6
        return np.asarray(worth * self.specificity[word] ** 0.25 * self.burstiness**0.5)

    def _phrase_worth(self) -> Floats:
        usage, words, guesser = self.usage, self.words, self.guesser
        is_content = self.index.kinds[words] == Kind.CONTENT
        length = np.maximum(is_content.sum(axis=1), 1)

        def mean(of_words: Floats) -> Floats:
            return np.asarray(np.exp((np.log(of_words)[words] * is_content).sum(axis=1) / length))

        # Terms are made of words that documents are about: "neutron", not "approach".
        burstiness = np.ones(len(self.index.keys))
        burstiness[self.first[~self.is_phrase]] = self.burstiness[~self.is_phrase]
        weakest = np.where(is_content, burstiness[words], 2).min(axis=1)
        cohesion = usage.uses / mean(np.maximum(self.index.frequencies, 1.0))
        worth = PHRASE_WORTH * mean(self.specificity) ** 0.35 * self.burstiness**0.7 * weakest
        worth *= (cohesion / 0.02) ** 0.15 * 0.65 ** (length - 2).clip(0)
        worth *= np.minimum(usage.whole / 0.25, 1) * np.minimum(usage.final / 0.4, 1)
        # One writes "a study of star formation", but "the total mass of" something else.
        worth *= np.exp(2.5 * (usage.topical - usage.attributive) * usage.uses / (usage.uses + 5))
        # "The result is robust" makes "robust result" a description, not the name of a kind.
        is_qualified = (
            guesser.parts_of_speech[self.first] == PartOfSpeech.ADJECTIVE
        ) & ~self.is_name
        predicative = guesser.predicative[self.first] * is_qualified
        worth *= np.exp(-4 * predicative)
        worth[(predicative > 0.17) & (cohesion < 0.6) & (self.burstiness < 1.5)] = 0
        if not guesser.language.head_first:
            is_linked = (guesser.token_classes[words] == TokenClass.LINK).any(axis=1)
            worth[is_linked] *= np.minimum(cohesion[is_linked] * 5, 0.5)
        return np.asarray(worth * self._is_noun_phrase() * is_content.any(axis=1))

    def _is_noun_phrase(self) -> Flags:
        usage = self.usage
        is_chance = self.sightings <= 0.25 * usage.whole * usage.uses  # "taken place"
        # "two-year"
        is_measure = (self.index.kinds[self.first] == Kind.STOP) & (self.words[:, 2] == 0)
        return np.asarray((usage.whole > 0.05) & (usage.verbal < 0.2) & ~is_chance & ~is_measure)

    def _parts_of_speech(self) -> Ints:
        words, by_word, keys = self.words, self.guesser.parts_of_speech, self.index.keys
        parts = np.where(self.is_phrase, PartOfSpeech.NOUN, by_word[self.first])
        # "Star-forming" and "large-scale" only ever qualify a noun.
        last = words[np.arange(len(words)), np.count_nonzero(words, axis=1) - 1]
        is_adjectival = by_word > PartOfSpeech.NAME
        qualifies = is_adjectival[last] | (is_adjectival[self.first] & (words[:, 2] == 0))
        parts[self.is_phrase & qualifies & (self.usage.final < 0.25)] = PartOfSpeech.ADJECTIVE
        # "Newtonian" is an adjective, and "Hubble" a name, though both come before nouns.
        endings = self.guesser.language.adjective_endings
        is_adjective = np.array([keys[word].endswith(endings) for word in last.tolist()], bool)
        is_adjective &= parts == PartOfSpeech.ADJECTIVE
        return np.where(self.is_name & ~is_adjective, PartOfSpeech.NAME, parts)

    def _enclosed(self, matcher: Matcher) -> Floats:
        """The greatest share of each candidate's uses that lie inside any one longer candidate."""
        rows = np.pad(self.words, ((0, 0), (0, 1)))
        inner, starts, _ = matcher.find(rows.ravel())
        outer = starts // rows.shape[1]
        most = np.zeros(len(rows))
        np.maximum.at(most, inner, self.usage.uses[outer] * (inner != outer))
        return np.asarray(most / np.maximum(self.usage.uses, 1))


def _burstiness(usage: TermStatistics) -> Floats:
    """A passage that names its subject names it again, but uses a stock phrase only once."""
    usual = usage.repeats.sum() / max(usage.passages.sum(), 1) + 1e-3
    return np.asarray((usage.repeats + 4 * usual) / (usage.passages + 4) / usual).clip(0.01, 2)


def _specificity(index: TokenIndex) -> Floats:
    """How many times commoner each word is in this corpus than in the language at large."""
    language = index.normaliser.language
    import wordfreq  # a fifth of the imports of `score`, which seldom needs it

    if language not in wordfreq.available_languages():
        return np.ones(len(index.keys))
    general = wordfreq.get_frequency_dict(language)
    shares = np.array([general.get(spelling.casefold(), 0) for spelling in index.spellings])
    expected = np.bincount(index.word_of_spelling, shares, len(index.keys))
    # A word that the reference lacks must be common here to count as special.
    ratios = (index.frequencies + 1) / ((expected + 5e-7) * index.size + 1)
    return np.asarray(ratios.clip(0.05, 100))


def _participles(guesser: PartOfSpeechGuesser) -> Flags:
    """Words that are only a form of a verb: "using", unlike "bring" and "interesting(ly)"."""
    index, endings = guesser.index, guesser.language.participle_endings
    known = lemmas(index.normaliser.language)

    def is_participle(key: str) -> bool:
        is_base = known.get(key) == key and (len(key) < 8 or not key.endswith("ing"))
        return not is_base and key + "ly" not in index.ids

    return np.array([key.endswith(endings) and is_participle(key) for key in index.keys])


def _serial_numbers(index: TokenIndex) -> Flags:
    """Members of a long series of codes, but for those far commoner than the rest."""
    series = defaultdict(list)
    for word, key in enumerate(index.keys):
        if not key.isalpha():
            series[_DIGITS.sub("0", key)].append(word)
    is_serial = np.zeros(len(index.keys), bool)
    for words in series.values():
        if len(words) >= SERIES:
            frequencies = index.frequencies[words]
            is_serial[words] = frequencies < 20 * np.median(frequencies)
    return is_serial
