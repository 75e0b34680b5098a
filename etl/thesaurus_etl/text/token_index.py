"""Numbers a corpus's words by frequency, and maps each token to its word.

A token has three levels of identity. Its form is as written, with the space or hyphen before it
("-Rays"). Its spelling is normalised but still inflected ("rays"). Its word is its key ("ray").
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints, compiled
from thesaurus_etl.text.label_uses import LabelUses
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.lemma_exceptions import learn_normaliser
from thesaurus_etl.text.matching import WordIds
from thesaurus_etl.text.morphology import compound_lemma
from thesaurus_etl.text.normaliser import Normaliser, lemmas, stop_words
from thesaurus_etl.text.tokens import PARAGRAPH_END, is_hyphenated, token
from thesaurus_etl.text.wordings import add_wordings

# The first word ids. Form 0 too is the end of a document.
DOCUMENT_END, SENTENCE_END, RARE = 0, 1, 2
# These stand for a large corpus's rarest forms, the second for those in lower case. Both are RARE.
NAMELESS_FORMS = ("\0", "\0x")
GUESSED_STOP_WORDS = 100
LONGEST_ACRONYM = 12
DIGIT_WORDS = frozenset(["1d", "2d", "3d", "3g", "4g", "5g", "2fa"])  # unlike 5kg and 3rd


class Kind(IntEnum):
    BOUNDARY = 0
    PUNCTUATION = 1
    OTHER = 2  # a number, a lone letter, markup, an address or a rare form
    STOP = 3
    CONTENT = 4


def kind_of(key: str, stop: frozenset[str]) -> Kind:
    if key in stop:
        return Kind.STOP
    if key.isalpha():
        return Kind.CONTENT if len(key) > 1 else Kind.OTHER
    if not any(map(str.isalnum, key)):
        return Kind.PUNCTUATION
    is_address = "@" in key or "/" in key or key.startswith("www.")
    if is_address or "\\" in key or "_" in (key[1:2], key[-1]):  # M_ and T_eff are mathematics
        return Kind.OTHER
    starts_like_a_word = key[0].isalpha() or (key[0] == "." and len(key) > 1)
    return Kind.CONTENT if starts_like_a_word or key in DIGIT_WORDS else Kind.OTHER


class TokenIndex:
    """Turns blocks of form ids into word ids. Arrays named for words are indexed by word id."""

    def __init__(
        self,
        forms: Sequence[str],
        blocks: Callable[[], Iterable[Ints]],
        language: str,
        listed: Sequence[str] = (),
    ) -> None:
        self.forms, self.language = forms, language_of(language)
        self.is_lower = np.array([form.islower() for form in forms])
        counts, inner_counts = np.zeros((2, len(forms)), np.int64)
        for block in blocks():
            _count(block, self.is_lower, counts, inner_counts)
        self.form_counts, self._inner_counts = counts, inner_counts
        common = np.flatnonzero(~self.forms_among(["", *NAMELESS_FORMS]) & (counts > 0))

        spell = Normaliser(language).spelling
        written = [token(forms[form]) for form in common.tolist()]
        spelt, cased = numbered(map(spell, written))
        uses, inner_uses = (_totals(cased, each[common]) for each in (counts, inner_counts))
        self.normaliser = learn_normaliser(
            language, _counter(spelt, uses), _counter(spelt, inner_uses), listed
        )
        self.key_of_spelling = dict(zip(spelt, map(self.normaliser.word_key, spelt), strict=True))

        keys, key_numbers = numbered(self.key_of_spelling.values())
        frequencies = _counter(keys, _totals(key_numbers, uses))
        ranked = sorted(sorted(keys), key=frequencies.__getitem__, reverse=True)
        self._number_words(ranked, frequencies)
        self.word_of_form = np.full(len(forms), RARE, np.int32)
        word_of_spelt = np.array([self.ids[key] for key in keys], int)[key_numbers]
        self.word_of_form[common] = word_of_spelt[cased]
        self.word_of_form[self.word_of_form == self.ids.get(PARAGRAPH_END, -1)] = SENTENCE_END
        self.word_of_form[0] = DOCUMENT_END
        self._describe_forms(common, written, cased)
        self._number_spellings(common, cased)
        self.is_written_as_noun = self._capitalised_nouns()
        add_wordings(self.ids, self.normaliser, listed)
        self._label_uses = LabelUses(self, listed, next(iter(blocks()), np.zeros(1, np.int32)))
        self._add_twins(self._label_uses.twins, self._label_uses.is_label)

    def _number_words(self, ranked: list[str], frequencies: Counter[str]) -> None:
        self.keys = ["", "", "", *ranked]
        self.ids = WordIds({key: word for word, key in enumerate(ranked, RARE + 1)})
        self.frequencies = np.array([0, 0, 0, *(frequencies[key] for key in ranked)], np.int64)
        stop = stop_words(self.normaliser.language) or frozenset(
            [key for key in ranked if key.isalpha()][:GUESSED_STOP_WORDS]
        )
        kinds = [Kind.BOUNDARY, Kind.BOUNDARY, Kind.OTHER, *(kind_of(key, stop) for key in ranked)]
        self.kinds = np.array(kinds, np.int8)
        self._is_full_stop = np.isin(range(len(self.keys)), [self.ids.get(p, -1) for p in ".!?"])
        self._at_sentence_start = np.arange(len(self.keys), dtype=np.int32)
        for letter in (word for word in stop if len(word) == 1 and word.upper() in self.ids):
            self._at_sentence_start[self.ids[letter.upper()]] = self.ids.get(letter, RARE)

    def _describe_forms(self, common: Ints, written: list[str], cased: Ints) -> None:
        """`cased` gives each common form's place in `key_of_spelling`."""
        spelt, flags = list(self.key_of_spelling), np.zeros((4, len(self.forms)), bool)
        self.is_hyphenated, self.is_capital, self.is_acronym, self.is_inflected = flags
        self.is_hyphenated[common] = [is_hyphenated(self.forms[form]) for form in common.tolist()]
        self.is_capital[common] = np.array([text[:1].isupper() for text in spelt], bool)[cased]
        self.is_acronym[common] = np.array([*map(_looks_like_acronym, spelt)], bool)[cased]
        is_base = [text.casefold() == key.casefold() for text, key in self.key_of_spelling.items()]
        self.is_inflected[common] = ~np.array(is_base, bool)[cased]
        for place in np.flatnonzero(self.is_acronym[common]).tolist():  # AGNs is spelt AGN
            self.is_inflected[common[place]] |= written[place][:-1] == spelt[cased[place]]

    def _number_spellings(self, common: Ints, cased: Ints) -> None:
        """Number the lower-case spellings. The rare forms share number 0."""
        self.spellings, lowered = numbered(["", *map(str.lower, self.key_of_spelling)])
        self.spelling_of_form = np.zeros(len(self.forms), np.int32)
        self.spelling_of_form[common] = lowered[1:][cased]
        self.word_of_spelling = np.full(len(self.spellings), len(self.keys) - 1, np.int32)
        np.minimum.at(self.word_of_spelling, self.spelling_of_form, self.word_of_form)
        inner = np.bincount(self.spelling_of_form, self._inner_counts)
        capitals = np.bincount(self.spelling_of_form, self._inner_counts * self.is_capital)
        self.capitals = capitals / np.maximum(inner, 1)  # each spelling's share, in mid-sentence

    def _capitalised_nouns(self) -> Flags:
        """Tell which words are nouns, if the language gives those a capital."""
        if not self.language.capitalises_nouns:
            return np.zeros(len(self.keys), bool)
        known = lemmas(self.normaliser.language)
        # "Europäischen" owes its capital to a name.
        is_adjective = np.array(
            [each in known and not known.get(each.title(), "").istitle() for each in self.spellings]
        )
        is_noun = self.is_capital & (self.is_acronym | ~is_adjective[self.spelling_of_form])
        uses = self._inner_counts + self.form_counts / 100
        nouns, others = (
            np.bincount(self.word_of_form, uses * each, len(self.keys))
            for each in (is_noun, ~self.is_capital)
        )
        return np.asarray(2 * nouns > others)

    def _add_twins(self, twins: Ints, is_label: Flags) -> None:
        """Add a word for each of these, which has its key but neither a frequency nor a form."""
        for word, stands_alone in zip(twins.tolist(), is_label.tolist(), strict=True):
            twin = len(self.keys)
            self.keys.append(self.keys[word])
            self.ids.alike.setdefault(word, [word]).append(twin)
            self.ids.alone[word] = twin if stands_alone else word
        self.ids.size = len(self.keys)
        self.kinds = np.concatenate([self.kinds, self.kinds[twins]])
        self.frequencies = np.pad(self.frequencies, (0, len(twins)))
        self.is_written_as_noun = np.pad(self.is_written_as_noun, (0, len(twins)))

    @property
    def size(self) -> int:
        """How many words the corpus has, punctuation aside."""
        return int(self.frequencies[self.kinds > Kind.PUNCTUATION].sum())

    def words(self, block: Ints) -> Ints:
        words: Ints = _words(
            block, self.word_of_form, self._is_full_stop, self.is_lower, self._at_sentence_start
        )
        self._label_uses.separate(block, words)
        return words

    def forms_among(self, texts: Iterable[str]) -> Flags:
        """Tell which forms are one of these few."""
        wanted, found = {*texts}, np.zeros(len(self.forms), bool)
        possible = np.flatnonzero(np.isin(self._lengths, [*map(len, wanted)])).tolist()
        found[[form for form in possible if self.forms[form] in wanted]] = True
        return found

    @cached_property
    def _lengths(self) -> Ints:
        return np.fromiter(map(len, self.forms), np.int32)

    def plainness(self, forms: Ints) -> Floats:
        """Weigh forms as labels. A capital or hyphen halves it, as the context may add one."""
        is_capital = self.is_capital[forms] & (not self.language.capitalises_nouns)
        marks = is_capital, self.is_acronym[forms], self.is_hyphenated[forms]
        return np.asarray(0.5 ** np.sum(marks, axis=0))

    def labels(self, words: Ints) -> list[str]:
        """Choose how to write each word: uninflected if possible, and as in mid-sentence."""
        forms = np.flatnonzero(np.isin(self.word_of_form, words))
        scores = self._inner_counts[forms] + self.form_counts[forms] / 100
        scores *= np.where(self.is_inflected[forms], 1e-3, 1) * self.plainness(forms)
        if self.language.capitalises_nouns:
            is_noun = self.is_written_as_noun[self.word_of_form[forms]]
            scores *= np.where(self.is_capital[forms] == is_noun, 1, 1e-6)
        best = np.zeros(len(self.keys))
        np.maximum.at(best, self.word_of_form[forms], scores)
        winners = forms[scores == best[self.word_of_form[forms]]]
        texts = [*map(self._cited, winners.tolist())]
        labels = dict(sorted(zip(self.word_of_form[winners].tolist(), texts, strict=True)))
        return [labels[word] for word in words.tolist()]

    def _cited(self, form: int) -> str:
        """Write a form, or its lemma where an inflection may be one of case or gender."""
        word, text = int(self.word_of_form[form]), token(self.forms[form])
        if not (self.language.genders and self.is_inflected[form] and text[1:].islower()):
            return text
        lemma = self.keys[word]
        if self.is_written_as_noun[word]:
            lemma = compound_lemma(text, self.normaliser)
        elif self.is_capital[form] and not self.language.capitalises_nouns:
            lemma = lemma.capitalize()
        return lemma if self.normaliser.token_key(lemma) == self.keys[word] else text


def _looks_like_acronym(text: str) -> bool:
    if text.islower() or len(text) > LONGEST_ACRONYM or text[1:].islower():
        return False
    return sum(map(str.isupper, text)) >= max(2, len(text) / 3)


def numbered(texts: Iterable[str]) -> tuple[list[str], Ints]:
    """List the distinct texts, and each text's place among them."""
    numbers: dict[str, int] = {}
    places = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int32)
    return list(numbers), places


def _totals(places: Ints, counts: Ints) -> Ints:
    return np.bincount(places, counts).astype(np.int64)


def _counter(texts: list[str], counts: Ints) -> Counter[str]:
    return Counter(dict(zip(texts, counts.tolist(), strict=True)))


@compiled
def _count(block: Ints, is_lower: Flags, counts: Ints, inner_counts: Ints) -> None:
    follows_lower = False
    for form in block:
        counts[form] += 1
        inner_counts[form] += follows_lower
        follows_lower = is_lower[form]


@compiled
def _words(
    block: Ints, word_of_form: Ints, is_full_stop: Flags, is_lower: Flags, at_sentence_start: Ints
) -> Ints:
    words = np.empty(len(block), np.int32)
    previous = DOCUMENT_END
    for place in range(len(block)):
        word = word_of_form[block[place]]
        if previous <= SENTENCE_END:
            word = at_sentence_start[word]
        if is_full_stop[word] and not is_lower[block[place + 1]]:  # a block ends with form 0
            word = SENTENCE_END
        words[place] = previous = word
    return words
