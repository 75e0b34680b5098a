"""A corpus's words: the forms of its documents, folded and numbered by frequency."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum

import numpy as np

from etl.arrays import Flags, Ints, compiled
from etl.text.folding import Folder, stop_words
from etl.text.habits import learn_folder
from etl.text.tokens import PARAGRAPH_END, token

# The first word ids. Form 0 too is the end of a document.
DOCUMENT_END, SENTENCE_END, RARE = 0, 1, 2
MOST_FORMS = 500_000  # the rest, the rarest, are all the word RARE
GUESSED_STOP_WORDS = 100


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
    starts_like_a_word = key[0].isalpha() or (key[0] == "." and len(key) > 1)
    return Kind.CONTENT if starts_like_a_word and not is_address else Kind.OTHER


class Wording:
    """Turns blocks of form ids into word ids. Arrays named for words are indexed by word id."""

    def __init__(
        self,
        forms: Sequence[str],
        blocks: Callable[[], Iterable[Ints]],
        language: str,
        listed: Sequence[str] = (),
    ) -> None:
        self.forms = forms
        self._is_lower = np.array([form.islower() for form in forms])
        counts, inner_counts = np.zeros((2, len(forms)), np.int64)
        for block in blocks():
            _count(block, self._is_lower, counts, inner_counts)
        self.form_counts = counts
        rarest = np.sort(counts)[-MOST_FORMS - 1] if len(forms) > MOST_FORMS else 0
        common = np.flatnonzero(counts[1:] > rarest) + 1

        spell = Folder(language).spelling
        spellings = [spell(token(forms[form])) for form in common.tolist()]
        self.uses = _totals(spellings, counts[common])
        self.inner_uses = _totals(spellings, inner_counts[common])
        self.folder = learn_folder(language, self.uses, self.inner_uses, listed)
        self.key_of_spelling = {spelling: self.folder.word_key(spelling) for spelling in self.uses}

        keys = [self.key_of_spelling[spelling] for spelling in spellings]
        frequencies = _totals(keys, counts[common])
        ranked = sorted(sorted(frequencies), key=frequencies.__getitem__, reverse=True)
        self.keys = ["", "", "", *ranked]
        self.ids = {key: word for word, key in enumerate(ranked, RARE + 1)}
        self.frequencies = np.array([0, 0, 0, *(frequencies[key] for key in ranked)], np.int64)
        stop = stop_words(language) or frozenset(
            [key for key in ranked if key.isalpha()][:GUESSED_STOP_WORDS]
        )
        kinds = [Kind.BOUNDARY, Kind.BOUNDARY, Kind.OTHER, *(kind_of(key, stop) for key in ranked)]
        self.kinds = np.array(kinds, np.int8)

        self._word_of_form = np.full(len(forms), RARE, np.int32)
        self._word_of_form[common] = [self.ids[key] for key in keys]
        self._word_of_form[self._word_of_form == self.ids.get(PARAGRAPH_END, -1)] = SENTENCE_END
        self._word_of_form[0] = DOCUMENT_END
        self._is_full_stop = np.isin(range(len(self.keys)), [self.ids.get(p, -1) for p in ".!?"])
        self._at_sentence_start = np.arange(len(self.keys), dtype=np.int32)
        for letter in (word for word in stop if len(word) == 1 and word.upper() in self.ids):
            self._at_sentence_start[self.ids[letter.upper()]] = self.ids.get(letter, RARE)

    @property
    def size(self) -> int:
        """How many words the corpus has, punctuation aside."""
        return int(self.frequencies[self.kinds > Kind.PUNCTUATION].sum())

    def words(self, block: Ints) -> Ints:
        return _words(
            block, self._word_of_form, self._is_full_stop, self._is_lower, self._at_sentence_start
        )

    def labels(self) -> dict[str, str]:
        """Each key as the corpus writes it: uninflected if it can be, and as in mid-sentence."""
        best: dict[str, tuple[bool, int, bool, int, str]] = {}
        spell = self.folder.spelling
        for form in np.flatnonzero(self._word_of_form > RARE).tolist():
            written = token(self.forms[form])
            spelling, key = spell(written), self.keys[self._word_of_form[form]]
            is_base = spelling.lower() == key.lower() and written[-1].lower() in (
                key[-1].lower(),
                ".",
            )
            count = int(self.form_counts[form])
            merit = (is_base, self.inner_uses[spelling], spelling.islower(), count, written)
            best[key] = max(best.get(key, merit), merit)
        return {key: merit[-1] for key, merit in best.items()}


def _totals(names: list[str], counts: Ints) -> Counter[str]:
    totals: dict[str, int] = {}
    for name, count in zip(names, counts.tolist(), strict=True):
        totals[name] = totals.get(name, 0) + count
    return Counter(totals)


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
