"""Guesses parts of speech without a tagger, from the function words around each word."""

from collections.abc import Iterable

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints, compiled
from thesaurus_etl.text.agreement import genders_of, has_both_genders, nouns_after, verb_forms
from thesaurus_etl.text.normaliser import lemmas
from thesaurus_etl.text.token_classes import PartOfSpeech, TokenClass
from thesaurus_etl.text.token_index import Kind, TokenIndex, numbered

# A word's contexts: "the star of", "the stellar wind", "we observe", "is bright", and any other.
HEAD, MODIFIER, VERB, PREDICATE, OTHER = range(5)
ENDING = 3  # letters; a rare word is taken to behave like others that end as it does


def token_classes_of(index: TokenIndex) -> Ints:
    """Find the class of each word."""
    classes = np.full(len(index.keys), TokenClass.NONE, np.int8)
    classes[index.kinds == Kind.CONTENT] = TokenClass.WORD
    for word in np.flatnonzero(index.kinds == Kind.OTHER).tolist():
        if (key := index.keys[word])[:1].isdigit():
            classes[word] = TokenClass.NUMBER
        elif not key.isalpha():
            classes[word] = TokenClass.MARKUP
    function_words = index.language.function_words
    listed = {
        TokenClass.END: ". ; : ) ? !",
        TokenClass.MARKUP: "{ } $ ^ _ \\ = < > | ~ @",
        TokenClass.DETERMINER: function_words.determiners,
        TokenClass.PREPOSITION: function_words.prepositions,
        TokenClass.LINK: function_words.linking_prepositions,
        TokenClass.NUMBER: function_words.numerals,
        TokenClass.SUBJECT: function_words.before_verbs,
        TokenClass.AUXILIARY: function_words.auxiliaries,
        TokenClass.COPULA: function_words.copulas,
        TokenClass.DEGREE: function_words.degree_adverbs,
    }
    for token_class, keys in listed.items():
        classes[[index.ids[key] for key in keys.split() if key in index.ids]] = token_class
    classes[index.kinds == Kind.BOUNDARY] = TokenClass.END
    return classes


def _context_table(head_first: bool | None) -> Ints:
    """Tabulate a word's context, by the classes of the tokens before and after it."""
    table = np.full((len(TokenClass), len(TokenClass)), OTHER, np.int8)
    prepositions = [TokenClass.PREPOSITION, TokenClass.LINK]
    openers = [TokenClass.DETERMINER, *prepositions]
    closers = [TokenClass.END, TokenClass.AUXILIARY, TokenClass.COPULA, *prepositions]
    table[:, TokenClass.DETERMINER] = VERB
    table[np.ix_(openers, closers)] = HEAD
    if head_first:
        table[openers, TokenClass.WORD] = table[TokenClass.DETERMINER] = HEAD
        table[TokenClass.WORD, closers] = MODIFIER
    else:
        table[TokenClass.WORD, [TokenClass.LINK, TokenClass.COPULA]] = HEAD
        table[TokenClass.DETERMINER, [TokenClass.WORD, TokenClass.DETERMINER]] = MODIFIER, HEAD
    table[[TokenClass.SUBJECT, TokenClass.AUXILIARY]] = VERB
    table[[TokenClass.COPULA, TokenClass.DEGREE]] = PREDICATE
    return table


class ContextTally:
    """Counts how often each lower-case spelling of the index occurs in each context.

    Further columns count it after the determiners of each gender, if the language has genders.
    """

    def __init__(self, index: TokenIndex) -> None:
        self.index, self.token_classes = index, token_classes_of(index)
        self._table = _context_table(index.language.head_first)
        self.columns = OTHER + 1 + len(index.language.genders)

    def tally(self, forms: Ints, words: Ints) -> Ints:
        index = self.index
        counts = np.zeros((len(index.spellings), self.columns), np.int32)
        spellings, classes = index.spelling_of_form, self.token_classes
        _count(forms, words, spellings, index.is_hyphenated, classes, self._table, counts)
        for column, determiners in enumerate(index.language.genders, OTHER + 1):
            nouns = nouns_after(index, forms, words, determiners)
            counts[:, column] = np.bincount(spellings[nouns], minlength=len(counts))
        return counts


class PartOfSpeechGuesser:
    """Guesses from the context counts of a corpus's blocks.

    `can_head` and `can_modify` are indexed by spelling, since "uses" may end a term though "used"
    may not. The other arrays are indexed by word.
    """

    def __init__(self, contexts: ContextTally, blocks: Iterable[Ints]) -> None:
        self.index = index = contexts.index
        self.token_classes = contexts.token_classes
        self.language = index.language
        totals = np.zeros((len(index.spellings), contexts.columns))
        for block in blocks:
            totals += block
        counts, self.genders = totals[:, : OTHER + 1], genders_of(index, totals[:, OTHER + 1 :])
        shares = _smoothed(counts, index.spellings)
        parts = self._parts(shares, self._has_plural(counts))
        known, capitalises = lemmas(index.normaliser.language), self.language.capitalises_nouns
        self.in_dictionary = np.array(
            [key in known or (capitalises and key.title() in known) for key in index.keys]
        )
        may_modify = (parts == PartOfSpeech.VERB) & (shares[:, MODIFIER] > 0.04)
        if self.language.conjugations:  # the dictionary knows these verbs better than contexts do
            is_verb, is_participle = verb_forms(index)
            parts[parts == PartOfSpeech.VERB] = PartOfSpeech.ADJECTIVE
            is_adverb = self._ends_with(self.language.adverb_endings) & ~self._has_plural(counts)
            parts[is_adverb & (3 * counts[:, HEAD] < counts.sum(axis=1))] = PartOfSpeech.ADVERB
            parts[is_verb], may_modify = PartOfSpeech.VERB, is_participle
        self.can_head = parts == PartOfSpeech.NOUN
        self.can_modify = (parts <= PartOfSpeech.ADJECTIVE) | may_modify
        self.parts_of_speech = self._by_word(parts)
        # The share of each word's uses that follow "is" or "very".
        predicates, uses = (
            np.bincount(index.word_of_spelling, each, len(index.keys))
            for each in (counts[:, PREDICATE], counts.sum(axis=1))
        )
        self.predicative = predicates / (uses + 10)

    def _parts(self, shares: Floats, has_plural: Flags) -> Ints:
        head, modifier, verb, predicate, _ = shares.T
        is_participle = self._ends_with(self.language.participle_endings)
        verb = verb + predicate * is_participle
        # Nouns modify other nouns too, so how a word looks decides how often it must be a head.
        looks_adjectival = self._ends_with(self.language.adjective_endings)
        stems, derived = self._derivations(self.language.adverb_endings)
        looks_adjectival[stems] = True
        needed = np.where(looks_adjectival | is_participle, 0.4, 0.1)
        needed[has_plural] = np.where(looks_adjectival[has_plural], 0.07, 0)
        is_noun = head >= needed * (modifier + 2 * predicate)
        is_noun &= head >= verb * np.select([has_plural, is_participle], [0.1, 1], 0.4)
        if self.language.capitalises_nouns:
            is_noun = self.index.is_written_as_noun[self.index.word_of_spelling]
            is_noun &= self.index.capitals > 0.5
        is_adverb = self._ends_with(self.language.adverb_endings) & (head < 0.08) & (verb < 0.45)
        is_adverb[derived[head[stems] > 0.15]] = False  # "friendly"
        return np.select(
            [is_adverb, is_noun, verb > modifier + predicate * ~is_participle],
            [PartOfSpeech.ADVERB, PartOfSpeech.NOUN, PartOfSpeech.VERB],
            PartOfSpeech.ADJECTIVE,
        )

    def _has_plural(self, counts: Floats) -> Flags:
        """Tell for each spelling whether its word is often an inflected head of a phrase."""
        index, word = self.index, self.index.word_of_spelling
        is_plural = np.zeros(len(word), bool)
        is_plural[index.spelling_of_form[index.is_inflected]] = True
        is_plural &= counts[:, HEAD] > counts[:, VERB] + counts[:, MODIFIER]
        plurals = np.bincount(word, counts[:, HEAD] * is_plural)
        return np.asarray(plurals > 1 + 0.002 * np.bincount(word, counts.sum(axis=1)))[word]

    def _derivations(self, endings: tuple[str, ...]) -> Ints:
        """Pair spellings with what one of the endings makes of them, as two rows."""
        numbers = {spelling: number for number, spelling in enumerate(self.index.spellings)}
        pairs = [
            (numbers[spelling[: -len(ending)]], number)
            for ending in endings
            for spelling, number in numbers.items()
            if spelling.endswith(ending) and spelling[: -len(ending)] in numbers
        ]
        return np.array(pairs, int).reshape(-1, 2).T

    def _ends_with(self, endings: tuple[str, ...]) -> Flags:
        return np.array([spelling.endswith(endings) for spelling in self.index.spellings], bool)

    def _by_word(self, parts: Ints) -> Ints:
        """Give each word the commonest part of speech among its spellings."""
        index = self.index
        forms = np.flatnonzero(index.spelling_of_form)
        uses = np.zeros((len(index.keys), len(PartOfSpeech)))
        spellings = index.spelling_of_form[forms]
        part, is_inflected = parts[spellings], index.is_inflected[forms]
        if self.language.comparative_endings:  # "observed" tells of the verb "observe"
            is_compared = self._ends_with(self.language.comparative_endings)[spellings]
            part[is_inflected & ~is_compared & (part == PartOfSpeech.ADJECTIVE)] = PartOfSpeech.VERB
        # The label is the base form: "base" is a noun, however common "based" is.
        weights = np.where(is_inflected & (part != PartOfSpeech.NOUN), 0.1, 1)
        np.add.at(uses, (index.word_of_form[forms], part), index.form_counts[forms] * weights)
        uses[:, PartOfSpeech.NOUN] *= 2
        by_word = uses.argmax(axis=1).astype(np.int8)
        if self.language.feminine_endings:  # "alto" follows an article as a noun does
            by_word[(by_word == PartOfSpeech.NOUN) & has_both_genders(index)] = (
                PartOfSpeech.ADJECTIVE
            )
        if endings := self.language.infinitive_endings:
            # With free word order, a word's forms say more than its neighbours do.
            is_verb = np.array([key.endswith(endings) for key in index.keys])
            inflects = np.bincount(index.word_of_form, index.is_inflected, len(by_word)) > 0
            parts = np.select(
                [is_verb, inflects],
                [PartOfSpeech.VERB, PartOfSpeech.ADJECTIVE],
                PartOfSpeech.ADVERB,
            )
            by_word = np.where(index.is_written_as_noun, PartOfSpeech.NOUN, parts).astype(np.int8)
        return np.asarray(by_word)


def _smoothed(counts: Floats, spellings: list[str]) -> Floats:
    """Find each spelling's share of each context, smoothed towards words that end as it does."""
    distinct, endings = numbered(spelling[-ENDING:] for spelling in spellings)
    totals = counts.sum(axis=1, keepdims=True)
    usual = np.zeros((len(distinct), counts.shape[1]))
    usual[:, [HEAD, OTHER]] = 0.3, 0.7
    np.add.at(usual, endings, counts / np.maximum(totals, 5))
    usual /= usual.sum(axis=1, keepdims=True)
    return np.asarray((counts + 4 * usual[endings]) / (totals + 4))


@compiled
def _count(
    forms: Ints,
    words: Ints,
    spellings: Ints,
    is_hyphenated: Flags,
    classes: Ints,
    table: Ints,
    counts: Ints,
) -> None:
    before = TokenClass.END.value
    for place in range(len(words) - 1):
        token_class = classes[words[place]]
        if is_hyphenated[forms[place + 1]]:
            continue  # "the X-ray of": a hyphenated run counts as its last word
        if token_class == TokenClass.WORD.value:
            counts[spellings[forms[place]], table[before, classes[words[place + 1]]]] += 1
        before = token_class
