"""Finds the runs of words that are shaped like a noun phrase, and how the corpus writes them."""

from collections.abc import Iterable

import numpy as np

from thesaurus_etl.arrays import Ints, compiled
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.token_classes import TokenClass
from thesaurus_etl.text.token_index import Kind
from thesaurus_etl.text.tokens import token

LONGEST_PHRASE = 5
LONGEST_EXPANSION = 7  # of an acronym, and so the width of a row of words
SINGULAR_SHARE = 0.1  # of a phrase's uses, for its label to be singular

# What a form may do in a phrase, as bits.
OPENS, CONTINUES, CLOSES, LINKS, HYPHENATED, CAPITAL = 1, 2, 4, 8, 16, 32
VAGUE = 64  # "recent"
IN_NAMES = 128  # only with a capital: "New York"


def roles_of(guesser: PartOfSpeechGuesser) -> Ints:
    """Find the roles of each form, as bits."""
    index, language = guesser.index, guesser.language
    spelling, word = index.spelling_of_form, index.word_of_form
    is_content, is_capital = index.kinds[word] == Kind.CONTENT, index.is_capital
    dates = [index.ids.get(key, -1) for key in language.calendar_words.split()]
    is_content &= ~np.isin(word, dates)
    vague = frozenset(language.vague_modifiers.split())
    is_vague = np.array([each in vague for each in index.spellings])[spelling]
    is_letter = np.array([len(key) == 1 and key.isalpha() for key in index.keys])[word]
    is_letter &= index.kinds[word] == Kind.OTHER
    is_in_name = is_content & is_capital & (index.capitals[spelling] > 0.1)
    heads = is_content & guesser.can_head[spelling]
    modifies = (is_content & guesser.can_modify[spelling]) | is_in_name
    if language.capitalises_nouns:
        opens = continues = modifies & (~is_capital | (index.capitals[spelling] < 0.5))
        closes = is_content & is_capital
    elif language.head_first:
        opens, continues, closes = heads | is_in_name, modifies, modifies
    else:
        opens = continues = modifies & (is_in_name | ~(heads & index.is_inflected))
        closes = heads | (is_in_name & (index.capitals[spelling] > 0.9))
    is_symbol = is_letter & is_capital  # "A star", "vitamin D"
    flags = {
        OPENS: opens | is_symbol,
        CONTINUES: continues | is_symbol | (word == index.ids.get("'s", -1)),
        CLOSES: closes | is_symbol,
        LINKS: guesser.token_classes[word] == TokenClass.LINK,
        HYPHENATED: index.is_hyphenated,
        CAPITAL: is_capital,
        VAGUE: is_vague,
        IN_NAMES: is_vague | (guesser.token_classes[word] == TokenClass.DEGREE),
    }
    return np.asarray(sum(role * has for role, has in flags.items()), np.uint8)


def noun_phrases(forms: Ints, words: Ints, roles: Ints, guesser: PartOfSpeechGuesser) -> Ints:
    """Find a block's noun phrases and their tails, as rows of forms padded with form 0."""
    kinds, classes = guesser.index.kinds, guesser.token_classes
    found = np.zeros((len(forms) // 4, LONGEST_EXPANSION), np.int32)
    while (count := _find(forms, words, roles, kinds, classes, found)) > len(found):
        found = np.zeros((count, LONGEST_EXPANSION), np.int32)
    return found[:count].copy()


def as_rows(phrases: Iterable[tuple[int, ...]]) -> Ints:
    padded = [phrase + (0,) * (LONGEST_EXPANSION - len(phrase)) for phrase in phrases]
    return np.array(padded, np.int32).reshape(-1, LONGEST_EXPANSION)


class Phrases:
    """The commonest of the phrases found in a `share` of the corpus.

    `words` has a row for each, padded with word 0. `sightings` are scaled to the whole corpus.
    """

    def __init__(
        self, guesser: PartOfSpeechGuesser, found: list[Ints], share: float, fewest: int, most: int
    ) -> None:
        self._can_head = guesser.can_head
        self._index = index = guesser.index
        rows = np.concatenate(found)
        _, first, uses = np.unique(_hashes(rows), return_index=True, return_counts=True)
        rows = rows[first]
        words = index.word_of_form[rows]
        _, first, phrases = np.unique(_hashes(words), return_index=True, return_inverse=True)
        totals = np.bincount(phrases, uses)
        chosen = np.argsort(-totals, kind="stable")[: min(most, int((totals >= fewest).sum()))]
        self.words, self.sightings = words[first[chosen]], totals[chosen] / share
        numbers = np.full(len(totals), -1)
        numbers[chosen] = np.arange(len(chosen))
        is_chosen = numbers[phrases] >= 0
        self._spelt = numbers[phrases][is_chosen], rows[is_chosen], uses[is_chosen]

    def keys(self) -> list[str]:
        keys = self._index.keys
        return [" ".join([keys[word] for word in row if word]) for row in self.words.tolist()]

    def labels(self, wanted: Ints) -> list[str]:
        """Choose how to write each phrase: in the singular and lower case, if that is common."""
        index = self._index
        phrases, rows, uses = (each[np.isin(self._spelt[0], wanted)] for each in self._spelt)
        is_plural = index.is_inflected[rows] & self._can_head[index.spelling_of_form[rows]]
        scores = uses * index.plainness(rows).prod(axis=1) * SINGULAR_SHARE ** is_plural.sum(axis=1)
        totals: dict[tuple[int, str], float] = {}
        for phrase, row, score in zip(phrases.tolist(), rows.tolist(), scores, strict=True):
            first, *rest = (index.forms[form] for form in row if form)
            spelt = phrase, token(first) + "".join(rest)
            totals[spelt] = totals.get(spelt, 0) + score
        best = dict(sorted(totals, key=lambda spelt: (round(totals[spelt], 9), spelt)))
        return [best[phrase] for phrase in wanted.tolist()]


def _hashes(rows: Ints) -> Ints:
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes = (hashes + column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(32)
    return hashes


@compiled
def _find(forms: Ints, words: Ints, roles: Ints, kinds: Ints, classes: Ints, found: Ints) -> int:
    count = 0
    for start in range(len(forms) - 1):
        if roles[forms[start]] & HYPHENATED:
            continue
        is_linked = False
        for end in range(start, min(start + LONGEST_PHRASE, len(forms) - 1)):
            role, word = roles[forms[end]], words[end]
            is_joined = roles[forms[end + 1]] & HYPHENATED
            is_marked = TokenClass.NUMBER <= classes[word] <= TokenClass.MARKUP
            if kinds[word] <= Kind.PUNCTUATION.value or is_marked:
                break
            if is_joined:  # a hyphen joins anything: "signal-to-noise ratio"
                continue
            after = roles[forms[end + 1]]
            if end > start and role & CLOSES and not after & CLOSES:
                if count < len(found):
                    found[count, : end + 1 - start] = forms[start : end + 1]
                count += 1
            if role & HYPHENATED:
                continue
            # "New York" and "Very Large Telescope", but not "Recent JWST data show".
            is_name = role & after & CAPITAL and role & IN_NAMES
            if is_name and classes[words[end - 1]] != TokenClass.END:
                continue
            if role & VAGUE:
                break
            if end == start:
                is_before_link = role & CLOSES and after & LINKS
                if kinds[word] == Kind.STOP.value or not (role & OPENS or is_before_link):
                    break
            elif role & LINKS and not is_linked and roles[forms[end - 1]] & CLOSES:
                is_linked = True
            elif not role & CONTINUES:
                break
    return count
