"""What a corpus shows of gender and number: its nouns' genders, and its participles."""

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.text.morphology import is_verb
from thesaurus_etl.text.token_index import Kind, TokenIndex, numbered

UNKNOWN, MASCULINE, FEMININE = -1, 0, 1
CLEAR_MAJORITY = 0.6
MOST_ADJECTIVES = 2  # between a determiner and its noun
ENDING = 4  # letters; a rare noun is taken to have the gender of others that end as it does


def nouns_after(index: TokenIndex, forms: Ints, words: Ints, determiners: str) -> Ints:
    """Find the nouns that these determiners introduce, as forms."""
    places = np.flatnonzero(np.isin(words, index.ids.of(determiners)))
    if index.language.head_first:
        return np.asarray(forms[places + 1])
    found = []
    for _ in range(MOST_ADJECTIVES + 1):
        places = places[index.kinds[words[places + 1]] == Kind.CONTENT] + 1
        is_noun = index.is_capital[forms[places]] & index.is_written_as_noun[words[places]]
        is_noun &= ~index.is_hyphenated[forms[places + 1]]
        found.append(forms[places[is_noun]])
        places = places[~is_noun]
    nouns = np.concatenate(found)
    return np.asarray(nouns[~index.is_inflected[nouns]])


def genders_of(index: TokenIndex, counts: Floats) -> Ints:
    """Choose each word's gender, given each spelling's count after each gender's determiners.

    It is a place in `Language.genders`, or UNKNOWN.
    """
    if not counts.size:
        return np.full(len(index.keys), UNKNOWN, np.int8)
    by_word = np.zeros((len(index.keys), counts.shape[1]))
    np.add.at(by_word, index.word_of_spelling, counts)
    distinct, endings = numbered(key[-ENDING:] for key in index.keys)
    usual = np.zeros((len(distinct), counts.shape[1]))
    np.add.at(usual, endings, by_word / (by_word.sum(axis=1, keepdims=True) + 1))
    usual /= usual.sum(axis=1, keepdims=True) + 1
    votes = by_word + 3 * usual[endings]
    is_clear = votes.max(axis=1) > CLEAR_MAJORITY * votes.sum(axis=1)
    return np.where(is_clear, votes.argmax(axis=1), UNKNOWN).astype(np.int8)


def feminine_spellings(index: TokenIndex) -> Flags:
    """Tell which spellings end as a feminine adjective does, though their keys do not."""
    endings = tuple(feminine for _, feminine in index.language.feminine_endings)
    plural, keys = index.language.regular_plural, index.keys
    return np.array(
        [
            spelling.removesuffix(plural).endswith(endings) and not keys[word].endswith(endings)
            for spelling, word in zip(index.spellings, index.word_of_spelling.tolist(), strict=True)
        ]
    )


def has_both_genders(index: TokenIndex) -> Flags:
    """Tell which words are often put in the feminine, as adjectives are and few nouns."""
    uses = index.form_counts * feminine_spellings(index)[index.spelling_of_form]
    feminine = np.bincount(index.word_of_form, uses, len(index.keys))
    return np.asarray(feminine > index.frequencies / 4)


def verb_forms(index: TokenIndex) -> tuple[Flags, Flags]:
    """Tell which spellings are forms of verbs, and which of those agree as adjectives do."""
    language, spellings = index.language, set(index.spellings)
    plural = language.regular_plural

    def is_participle(spelling: str) -> bool:
        stems = (
            (each.removesuffix(ending), pair)
            for each in (spelling, spelling.removesuffix(plural))
            for pair in language.feminine_endings
            for ending in pair
            if each.endswith(ending)
        )
        return spelling.endswith(language.participle_endings) or any(
            {stem + masculine, stem + feminine + plural} <= spellings
            for stem, (masculine, feminine) in stems
        )

    verbs = np.array([is_verb(key, index.normaliser.language) for key in index.keys])
    is_form, agrees = verbs[index.word_of_spelling], np.zeros(len(spellings), bool)
    for number in np.flatnonzero(is_form).tolist():
        spelling, key = index.spellings[number], index.keys[index.word_of_spelling[number]]
        plurals = {key + ending for ending, singular in language.plural_endings if not singular}
        if spelling in plurals | {key} and plurals & spellings:
            is_form[number] = False  # "pouvoir", "pouvoirs"
        else:
            agrees[number] = is_participle(spelling)
    return is_form, agrees
