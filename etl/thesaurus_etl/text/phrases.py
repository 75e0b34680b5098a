"""Finds the runs of words that are shaped like a noun phrase, and how the corpus writes them."""

import re
from collections.abc import Iterable

import numpy as np

from thesaurus_etl.arrays import Ints, compiled
from thesaurus_etl.text.citation import agrees, citation_weights, cited
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.token_classes import TokenClass
from thesaurus_etl.text.token_index import Kind

LONGEST_PHRASE = 5
LONGEST_EXPANSION = 7  # of an acronym, and so the width of a row of words

# What a form may do in a phrase, as bits.
OPENS, CONTINUES, CLOSES, LINKS, HYPHENATED, CAPITAL, VAGUE = 1, 2, 4, 8, 16, 32, 64
NUMERAL = 128  # "type 2 diabetes", "16S"
SIGN, SLASH, DOT = 256, 512, 1024  # "CD4+", "TCP/IP", "E. coli"
LETTER, UNSPACED, INFLECTED, NAME_PART, ARTICLE = 2048, 4096, 8192, 16384, 32768
_NUMERAL = re.compile(r"\d{1,4}[^\W\d_]{0,3}|\d,\d")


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
        closes = is_content & is_capital & index.is_written_as_noun[word]
        opens = continues = (modifies | (is_content & is_capital)) & ~closes
    elif language.head_first is None:
        opens = continues = closes = is_content
    elif language.head_first:
        opens, continues, closes = heads | is_in_name, modifies, modifies
    else:
        opens = continues = modifies & (is_in_name | ~(heads & index.is_inflected))
        closes = heads | (is_in_name & (index.capitals[spelling] > 0.9))
    is_symbol = is_letter & is_capital  # "A star", "vitamin D"
    is_degree = guesser.token_classes == TokenClass.DEGREE
    is_numeral = np.array([bool(_NUMERAL.fullmatch(key)) for key in index.keys])[word]
    flags = {
        OPENS: opens | is_symbol | (is_numeral & ~np.array([*map(str.isdigit, index.keys)])[word]),
        CONTINUES: continues | is_symbol | (word == index.ids.get("'s", -1)),
        CLOSES: closes | is_symbol,
        LINKS: guesser.token_classes[word] == TokenClass.LINK,
        HYPHENATED: index.is_hyphenated,
        CAPITAL: is_capital,
        VAGUE: is_vague,
        ARTICLE: np.isin(word, index.ids.of(language.function_words.linking_articles)),
        NUMERAL: is_numeral,
        SIGN: index.forms_among("+−"),
        SLASH: index.forms_among("/"),
        DOT: index.forms_among("."),
        LETTER: is_letter,
        UNSPACED: np.array([form[:1].isalnum() for form in index.forms]),
        INFLECTED: index.is_inflected,
        NAME_PART: is_degree[word] & is_capital,  # "Very Large Telescope"
    }
    return np.asarray(sum(role * has for role, has in flags.items()), np.uint16)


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
        self._guesser, index = guesser, guesser.index
        rows = np.concatenate(found)
        _, first, uses = np.unique(_hashes(rows), return_index=True, return_counts=True)
        is_agreeing = agrees(guesser, rows[first])
        rows, uses = rows[first[is_agreeing]], uses[is_agreeing]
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
        keys = self._guesser.index.keys
        return [" ".join([keys[word] for word in row if word]) for row in self.words.tolist()]

    def labels(self) -> list[str]:
        """Choose how to write each phrase: in the singular and lower case, if that is common."""
        phrases, rows, uses = self._spelt
        scores = uses * citation_weights(self._guesser, rows)
        totals: dict[tuple[int, str], float] = {}
        for phrase, row, score in zip(
            *(each.tolist() for each in (phrases, rows, scores)), strict=True
        ):
            spelt = phrase, cited(self._guesser, row)
            totals[spelt] = totals.get(spelt, 0) + score
        best = dict(sorted(totals, key=lambda spelt: (round(totals[spelt], 9), spelt)))
        return [best[phrase] for phrase in range(len(self.words))]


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
        links = numerals = 0
        for end in range(start, min(start + LONGEST_PHRASE, len(forms) - 1)):
            before, role, after = roles[forms[end - 1]], roles[forms[end]], roles[forms[end + 1]]
            word, is_first = words[end], end == start
            if role & SLASH and not is_first and after & UNSPACED:
                continue
            is_initial = end == start + 1 and before & LETTER and before & CAPITAL
            if role & DOT and is_initial and after & CLOSES and not after & CAPITAL:
                continue
            is_sign = role & SIGN and not is_first and before & CAPITAL and not after & UNSPACED
            is_other = TokenClass.NUMBER <= classes[word] <= TokenClass.MARKUP
            numerals += role & NUMERAL != 0
            is_foreign = kinds[word] <= Kind.PUNCTUATION.value or is_other
            if numerals > 1 or (is_foreign and not (is_sign or role & NUMERAL)):
                break
            if after & HYPHENATED:  # a hyphen joins anything: "signal-to-noise ratio"
                continue
            is_tag = is_sign or (role & NUMERAL and not before & LINKS)  # "trisomy 21"
            if not is_first and (role & CLOSES or is_tag) and not after & CLOSES:
                if count < len(found):
                    found[count, : end + 1 - start] = forms[start : end + 1]
                count += 1
            is_in_name = role & NAME_PART and classes[words[end - 1]] != TokenClass.END
            if role & HYPHENATED or is_in_name or (is_tag and not is_first):
                continue
            if is_first:
                is_joined = role & CLOSES and after & (LINKS | NUMERAL | SLASH)
                if kinds[word] == Kind.STOP.value or not (role & OPENS or is_joined):
                    break
            elif role & LINKS and not links and before & CLOSES:
                links += 1
            elif not (role & CONTINUES or (role & ARTICLE and before & LINKS)):
                break
    return count
