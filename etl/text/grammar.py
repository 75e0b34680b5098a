"""Parts of speech without a tagger: the function words around a word vote on what it is."""

from collections.abc import Iterable

import numpy as np

from etl.arrays import Flags, Floats, Ints, compiled
from etl.text.cues import Cue, PartOfSpeech, language_of
from etl.text.wording import Kind, Wording


# "the star of", "the stellar wind", "we observe", "is bright", and anything else.
HEAD, MODIFIER, VERB, PREDICATE, ABSTAINS = range(5)
ENDING = 3  # letters; a rare word is taken to behave like others that end as it does


def cues_of(wording: Wording) -> Ints:
    """Each word's cue."""
    cues = np.where(wording.kinds == Kind.CONTENT, Cue.WORD, Cue.NONE).astype(np.int8)
    for word in np.flatnonzero(wording.kinds == Kind.OTHER).tolist():
        if (key := wording.keys[word])[:1].isdigit():
            cues[word] = Cue.NUMBER
        elif not key.isalpha():
            cues[word] = Cue.MARKUP
    marks = {Cue.END: ". ; : ) ? !", Cue.MARKUP: "{ } $ ^ _ \\ = < > | ~ @"}
    for cue, keys in (marks | language_of(wording.folder.language).cues).items():
        cues[[wording.ids[key] for key in keys.split() if key in wording.ids]] = cue
    cues[wording.kinds == Kind.BOUNDARY] = Cue.END
    return cues


def _ballot(head_first: bool) -> Ints:
    """The vote that each pair of cues, before a word and after it, casts."""
    votes = np.full((len(Cue), len(Cue)), ABSTAINS, np.int8)
    openers = [Cue.DETERMINER, Cue.PREPOSITION, Cue.LINK]
    closers = [Cue.END, Cue.PREPOSITION, Cue.LINK, Cue.AUXILIARY, Cue.COPULA]
    votes[:, Cue.DETERMINER] = VERB
    votes[np.ix_(openers, closers)] = HEAD
    if head_first:
        votes[Cue.DETERMINER] = HEAD
        votes[Cue.WORD, [Cue.END, Cue.AUXILIARY, Cue.COPULA]] = MODIFIER
    else:
        votes[Cue.WORD, [Cue.LINK, Cue.COPULA]] = HEAD
        votes[Cue.DETERMINER, [Cue.WORD, Cue.DETERMINER]] = MODIFIER, HEAD
    votes[[Cue.SUBJECT, Cue.AUXILIARY]] = VERB
    votes[[Cue.COPULA, Cue.DEGREE]] = PREDICATE
    return votes


class Poll:
    """Counts the votes on each of the wording's lower-case spellings."""

    def __init__(self, wording: Wording) -> None:
        self.wording, self.cues = wording, cues_of(wording)
        self._ballot = _ballot(language_of(wording.folder.language).head_first)

    def votes(self, forms: Ints, words: Ints) -> Ints:
        wording = self.wording
        votes = np.zeros((len(wording.spellings), ABSTAINS + 1), np.int32)
        spellings = wording.spelling_of_form
        _vote(forms, words, spellings, wording.is_hyphenated, self.cues, self._ballot, votes)
        return votes


class Grammar:
    """`can_head` and `can_modify` are by spelling: "uses" may end a term, though "used" may not.
    `parts_of_speech` is by word.
    """

    def __init__(self, poll: Poll, votes: Iterable[Ints]) -> None:
        self.wording = wording = poll.wording
        self.cues, self.language = poll.cues, language_of(wording.folder.language)
        counts = sum(votes, np.zeros((len(wording.spellings), ABSTAINS + 1)))
        shares = _smoothed(counts, wording.spellings)
        parts = self._parts(shares, self._has_plural(counts))
        self.can_head = parts == PartOfSpeech.NOUN
        self.can_modify = (parts <= PartOfSpeech.ADJECTIVE) | (
            (parts == PartOfSpeech.VERB) & (shares[:, MODIFIER] > 0.04)
        )
        self.parts_of_speech = self._by_word(parts)
        # The share of each word's uses that follow "is" or "very".
        predicates, uses = (
            np.bincount(wording.word_of_spelling, each, len(wording.keys))
            for each in (counts[:, PREDICATE], counts.sum(axis=1))
        )
        self.predicative = predicates / (uses + 10)

    def _parts(self, shares: Floats, has_plural: Flags) -> Ints:
        head, modifier, verb, predicate, _ = shares.T
        is_participle = self._ends_with(self.language.participle_ending)
        verb = verb + predicate * is_participle
        # Nouns modify other nouns too, so how a word looks decides how often it must be a head.
        looks_adjectival = self._ends_with(self.language.adjective_ending)
        needed = np.where(looks_adjectival | is_participle | self._has_adverb(), 0.4, 0.1)
        needed[has_plural] /= 6
        is_noun = (head >= needed * (modifier + 2 * predicate)) & (head >= 0.4 * verb)
        is_noun &= ~is_participle | (head >= verb)
        if self.language.capitalises_nouns:
            is_noun = self.wording.capitals > 0.5
        is_adverb = self._ends_with(self.language.adverb_ending) & (head < 0.08) & (modifier < 0.3)
        is_adverb &= verb < 0.45
        return np.select(
            [is_adverb, is_noun, verb > modifier + predicate * ~is_participle],
            [PartOfSpeech.ADVERB, PartOfSpeech.NOUN, PartOfSpeech.VERB],
            PartOfSpeech.ADJECTIVE,
        )

    def _has_plural(self, counts: Floats) -> Flags:
        """Whether a fair share of a word's uses are inflected, and heads."""
        wording, word = self.wording, self.wording.word_of_spelling
        is_plural = np.zeros(len(word), bool)
        is_plural[wording.spelling_of_form[wording.is_inflected]] = True
        is_plural &= counts[:, HEAD] > counts[:, VERB] + counts[:, MODIFIER]
        plurals = np.bincount(word, counts[:, HEAD] * is_plural)
        return np.asarray(plurals > 1 + 0.002 * np.bincount(word, counts.sum(axis=1)))[word]

    def _has_adverb(self) -> Flags:
        spellings, endings = self.wording.spellings, self.language.adverb_ending
        stems = {
            each.removesuffix(end) for end in endings for each in spellings if each.endswith(end)
        }
        return np.array([each in stems for each in spellings])

    def _ends_with(self, endings: tuple[str, ...]) -> Flags:
        return np.array([spelling.endswith(endings) for spelling in self.wording.spellings])

    def _by_word(self, parts: Ints) -> Ints:
        wording = self.wording
        forms = np.flatnonzero(wording.spelling_of_form)
        uses = np.zeros((len(wording.keys), len(PartOfSpeech)))
        cells = wording.word_of_form[forms], parts[wording.spelling_of_form[forms]]
        np.add.at(uses, cells, wording.form_counts[forms])
        uses[:, PartOfSpeech.NOUN] *= 3  # "cause" is a noun too, though "caused" is commoner
        return np.asarray(uses.argmax(axis=1), np.int8)


def _smoothed(counts: Floats, spellings: list[str]) -> Floats:
    """Each spelling's shares of the votes, with a few votes more from words of the same ending."""
    numbers: dict[str, int] = {}
    endings = np.array([numbers.setdefault(each[-ENDING:], len(numbers)) for each in spellings])
    totals = counts.sum(axis=1, keepdims=True)
    usual = np.zeros((len(numbers), counts.shape[1]))
    usual[:, [HEAD, ABSTAINS]] = 0.3, 0.7
    np.add.at(usual, endings, counts / np.maximum(totals, 5))
    usual /= usual.sum(axis=1, keepdims=True)
    return np.asarray((counts + 4 * usual[endings]) / (totals + 4))


@compiled
def _vote(
    forms: Ints,
    words: Ints,
    spellings: Ints,
    is_hyphenated: Flags,
    cues: Ints,
    ballot: Ints,
    votes: Ints,
) -> None:
    before = Cue.END.value
    for place in range(len(words) - 1):
        cue = cues[words[place]]
        if is_hyphenated[forms[place + 1]]:
            continue  # "the X-ray of": a hyphenated run votes as its last word
        if cue == Cue.WORD.value:
            votes[spellings[forms[place]], ballot[before, cues[words[place + 1]]]] += 1
        before = cue
