"""How much each of a corpus's words and phrases deserves a place in its thesaurus."""

import re
from collections import defaultdict

import numpy as np
import wordfreq

from etl.arrays import Flags, Floats, Ints
from etl.text.cues import Cue, PartOfSpeech
from etl.text.folding import lemmas
from etl.text.grammar import Grammar
from etl.text.matching import Matcher
from etl.text.phrases import Phrases
from etl.text.usage import Usage
from etl.text.wording import Kind, Wording

FEWEST_SENTENCES = 2.5  # an estimate, so between two and three
SERIES = 30  # codes of one shape, such as INC-00417, are serial numbers if there are this many
_DIGITS = re.compile(r"\d+")


class Candidates:
    """Single words, then phrases. `words` has a row of word ids for each, padded with 0."""

    def __init__(
        self, grammar: Grammar, singles: Ints, phrases: Phrases, matcher: Matcher, usage: Usage
    ) -> None:
        self.grammar, self.wording, self.usage = grammar, grammar.wording, usage
        padded = np.pad(singles[:, None], ((0, 0), (0, phrases.words.shape[1] - 1)))
        self.words = words = np.vstack([padded, phrases.words], dtype=np.int32)
        self.is_phrase = words[:, 1] > 0
        self.sightings = np.concatenate([usage.uses[: len(singles)], phrases.sightings])
        self.is_serial = _serial_numbers(self.wording)[words].any(axis=1)
        self.burstiness = _burstiness(usage)
        self.specificity = specificity(self.wording)
        self.enclosed = self._enclosed(matcher)
        self.is_name = (usage.capitalised > 0.8) & (not grammar.language.capitalises_nouns)
        parts = np.where(self.is_phrase, PartOfSpeech.NOUN, grammar.parts_of_speech[words[:, 0]])
        # "Star-forming" and "large-scale" only ever qualify a noun.
        last = words[np.arange(len(words)), np.count_nonzero(words, axis=1) - 1]
        is_adjectival = grammar.parts_of_speech > PartOfSpeech.NAME
        qualifies = is_adjectival[last] | (is_adjectival[words[:, 0]] & (words[:, 2] == 0))
        parts[self.is_phrase & qualifies & (usage.final < 0.3)] = PartOfSpeech.ADJECTIVE
        endings, keys = grammar.language.adjective_ending, self.wording.keys
        is_adjective = np.array(
            [keys[word].endswith(endings) for word in words[:, 0].tolist()], bool
        )
        is_adjective &= parts == PartOfSpeech.ADJECTIVE  # "Newtonian", unlike "Hubble"
        self.parts_of_speech = np.where(self.is_name & ~is_adjective, PartOfSpeech.NAME, parts)

    def termhood(self) -> Floats:
        """About how many passages each is worth; 0 for what is not a term at all."""
        usage = self.usage
        spread = np.minimum(usage.passages, usage.sentences) * (1 - self.enclosed)
        worth = np.where(self.is_phrase, self._phrase_worth(), self._word_worth())
        is_term = (usage.sentences >= np.minimum(FEWEST_SENTENCES, usage.uses)) & (
            usage.sentences >= np.minimum(usage.uses / 20, 12)
        )
        # "Century" follows numbers as "kpc" does.
        is_word = (
            self.grammar.in_dictionary[self.words[:, 0]]
            & ~self.is_phrase
            & (self.specificity[self.words[:, 0]] < 20)
        )
        is_term &= (self.enclosed < 0.9) & ((usage.marked < 0.7) | is_word) & ~self.is_serial
        is_term &= usage.bound < 0.9
        return np.asarray(spread * worth * is_term * np.where(self.is_name, 0.25, 1))

    def _word_worth(self) -> Floats:
        word, parts = self.words[:, 0], self.parts_of_speech
        worth = np.select([parts <= PartOfSpeech.NAME, parts == PartOfSpeech.ADVERB], [1, 0], 0.6)
        worth[(parts > PartOfSpeech.NAME) & self._is_participle()[word]] = 0
        worth[~self.grammar.in_dictionary[word] & ~self.is_name] *= 0.6
        return np.asarray(worth * self.specificity[word] ** 0.25 * self.burstiness**0.5)

    def _phrase_worth(self) -> Floats:
        usage, words = self.usage, self.words
        is_content = self.wording.kinds[words] == Kind.CONTENT
        count = np.maximum(is_content.sum(axis=1), 1)

        def mean(of_words: Floats) -> Floats:
            return np.asarray(np.exp((np.log(of_words)[words] * is_content).sum(axis=1) / count))

        # Terms are made of words that documents are about: "neutron", not "approach".
        topicality = np.ones(len(self.wording.keys))
        topicality[words[~self.is_phrase, 0]] = self.burstiness[~self.is_phrase]
        weakest = np.where(is_content, topicality[words], np.inf).min(axis=1).clip(max=2)
        cohesion = usage.uses / mean(np.maximum(self.wording.frequencies, 1.0))
        is_linked = (self.grammar.cues[words] == Cue.LINK).any(axis=1)
        worth = 0.6 * mean(self.specificity) ** 0.35 * self.burstiness * weakest
        worth *= (
            (cohesion / 0.02) ** 0.2
            * np.minimum(usage.whole / 0.25, 1)
            * np.minimum(usage.final / 0.4, 1)
        )
        if not self.grammar.language.head_first:
            worth[is_linked] *= np.minimum(cohesion[is_linked] * 5, 0.5)
        is_phrase = (usage.whole > 0.05) & (usage.verbal < 0.2) & is_content.any(axis=1)
        # Words that only seldom make a noun phrase ("taken place") are not one.
        is_phrase &= self.sightings > 0.25 * usage.whole * usage.uses
        is_phrase &= (self.wording.kinds[words[:, 0]] != Kind.STOP) | (
            words[:, 2] > 0
        )  # "two-year"
        # "The result is robust" makes "robust result" a description, not the name of a kind.
        first = words[:, 0]
        describes = self.grammar.parts_of_speech[first] == PartOfSpeech.ADJECTIVE
        describes &= self.grammar.predicative[first] > 0.17
        is_phrase &= ~describes | self.is_name | (cohesion > 0.6) | (self.burstiness > 1.5)
        return np.asarray(worth * is_phrase)

    def _enclosed(self, matcher: Matcher) -> Floats:
        """The greatest share of each candidate's uses that lie inside any one longer candidate."""
        rows = np.pad(self.words, ((0, 0), (0, 1)))
        inner, starts, _ = matcher.find(rows.ravel())
        outer = starts // rows.shape[1]
        most = np.zeros(len(rows))
        np.maximum.at(most, inner, self.usage.uses[outer] * (inner != outer))
        return np.asarray(most / np.maximum(self.usage.uses, 1))

    def _is_participle(self) -> Flags:
        """Unlike "interesting", which has an adverb, "using" is only a form of a verb."""
        endings, language = self.grammar.language.participle_ending, self.wording.folder.language
        known, ids = lemmas(language), self.wording.ids
        return np.array(
            [
                key.endswith(endings)
                and (known.get(key) != key or len(key) > 7)
                and key + "ly" not in ids
                for key in self.wording.keys
            ]
        )


def specificity(wording: Wording) -> Floats:
    """How many times commoner each word is in this corpus than in the language at large."""
    language = wording.folder.language
    if language not in wordfreq.available_languages():
        return np.ones(len(wording.keys))
    general = wordfreq.get_frequency_dict(language)
    shares = np.array([general.get(spelling.casefold(), 0) for spelling in wording.spellings])
    expected = np.bincount(wording.word_of_spelling, shares, len(wording.keys))
    # A word that the reference lacks must be common here to count as special.
    ratios = (wording.frequencies + 1) / ((expected + 5e-7) * wording.size + 1)
    return np.asarray(ratios.clip(0.05, 100))


def _serial_numbers(wording: Wording) -> Flags:
    """Members of a long series of codes, but for those far commoner than the rest."""
    series = defaultdict(list)
    for word, key in enumerate(wording.keys):
        if not key.isalpha():
            series[_DIGITS.sub("0", key)].append(word)
    is_serial = np.zeros(len(wording.keys), bool)
    for words in series.values():
        if len(words) >= SERIES:
            frequencies = wording.frequencies[words]
            is_serial[words] = frequencies < 20 * np.median(frequencies)
    return is_serial


def _burstiness(usage: Usage) -> Floats:
    """A passage that names its subject names it again, but uses a stock phrase only once."""
    usual = usage.repeats.sum() / max(usage.passages.sum(), 1) + 1e-3
    return np.asarray((usage.repeats + 4 * usual) / (usage.passages + 4) / usual).clip(0.01, 2)
