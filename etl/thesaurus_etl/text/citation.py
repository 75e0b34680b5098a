"""Writes a phrase as a dictionary would cite it, given the ways in which a corpus writes it."""

import numpy as np

from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.text.agreement import FEMININE, MASCULINE, feminine_spellings, has_both_genders
from thesaurus_etl.text.languages.language import Declension
from thesaurus_etl.text.parts_of_speech import PartOfSpeechGuesser
from thesaurus_etl.text.strings import word_set
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import Kind, TokenIndex
from thesaurus_etl.text.tokens import token

# The share of a phrase's uses that makes its label singular. In the languages whose adjectives
# agree, dictionaries and thesauri hardly ever cite a plural.
SINGULAR_SHARE, AGREEING_SINGULAR_SHARE = 0.1, 0.01


def agrees(guesser: PartOfSpeechGuesser, rows: Ints) -> Flags:
    """Tell in which rows of forms an adjective agrees with the noun just before it, if any.

    "Risque excessive" is only the end of "prise de risque excessive".
    """
    index, language = guesser.index, guesser.language
    if not (language.head_first and language.genders):
        return np.ones(len(rows), bool)
    pairs = rows[:, :2]
    spellings, (noun, adjective) = index.spelling_of_form[pairs], index.word_of_form[pairs].T
    plurals = tuple(ending for ending, _ in language.plural_endings)
    looks_plural = np.array([each.endswith(plurals) for each in index.spellings])[spellings]
    is_wrong = (looks_plural & index.is_inflected[pairs] & ~looks_plural[:, ::-1]).any(axis=1)
    gender, is_feminine = guesser.genders[noun], feminine_spellings(index)[spellings[:, 1]]
    is_wrong |= (gender == MASCULINE) & is_feminine
    is_wrong |= (gender == FEMININE) & ~is_feminine & has_both_genders(index)[adjective]
    parts = guesser.parts_of_speech
    is_modified = (parts[noun] == PartOfSpeech.NOUN) & (parts[adjective] >= PartOfSpeech.ADJECTIVE)
    is_modified &= (index.kinds[adjective] == Kind.CONTENT) & ~index.is_hyphenated[rows[:, 1]]
    return np.asarray(~(is_modified & is_wrong) | index.is_hyphenated[rows[:, 2]])


def citation_weights(guesser: PartOfSpeechGuesser, rows: Ints) -> Floats:
    """Weigh rows of forms, padded with form 0, as labels: best in the singular and lower case."""
    index, language = guesser.index, guesser.language
    is_plural = index.is_inflected[rows] & guesser.can_head[index.spelling_of_form[rows]]
    if language.head_first:  # only the head is put in the singular: "base de données"
        is_plural[:, 1:] = False
    share = AGREEING_SINGULAR_SHARE if language.genders else SINGULAR_SHARE
    return np.asarray(index.plainness(rows).prod(axis=1) * share ** is_plural.sum(axis=1))


def cited(guesser: PartOfSpeechGuesser, row: list[int]) -> str:
    """Write a row of forms, padded with form 0, in the nominative."""
    forms = [form for form in row if form]
    texts = [guesser.index.forms[form] for form in forms]
    if declension := guesser.language.declension:
        index, declined = guesser.index, _nominative(guesser, declension, forms, [*texts])
        # If it were written with another word of the corpus, two terms could get one label.
        changed = (each for each in zip(forms, declined, strict=True) if each[1] not in texts)
        if all(_word(index, text) in (None, index.word_of_form[form]) for form, text in changed):
            texts = declined
    return token(texts[0]) + "".join(texts[1:])


def _word(index: TokenIndex, form: str) -> int | None:
    return index.ids.get(index.normaliser.token_key(token(form)))


def _nominative(
    guesser: PartOfSpeechGuesser, declension: Declension, forms: list[int], texts: list[str]
) -> list[str]:
    """Turn "zuständigen Gerichts" into "zuständiges Gericht". What follows the noun stays."""
    index = guesser.index
    is_joined = index.is_hyphenated[[*forms[1:], 0]]
    is_last = index.kinds[index.word_of_form[[*forms[1:], 0]]] != Kind.CONTENT
    noun = int((is_last & ~is_joined).argmax())
    if not index.is_capital[forms[noun]]:
        return texts
    texts[noun], ending = _noun(guesser, declension, forms[noun])
    for place in range(noun):
        is_declined = index.is_inflected[forms[place]] or (
            place == noun - 1 and texts[place].islower()
        )
        if is_declined and not is_joined[place]:
            old = next(filter(texts[place].endswith, declension.adjective_endings), None)
            texts[place] = texts[place].removesuffix(old) + ending if old else texts[place]
    return texts


def _noun(guesser: PartOfSpeechGuesser, declension: Declension, form: int) -> tuple[str, str]:
    """Put a noun in the nominative, and give the ending of its adjectives."""
    index = guesser.index
    text, word = index.forms[form], index.word_of_form[form]
    spelling, key = index.spellings[index.spelling_of_form[form]], index.keys[word].lower()
    ending = spelling.casefold().removeprefix(key.casefold())
    if key.endswith(tuple(word_set(guesser.language.invariable_nouns))):
        return text, declension.plural_ending
    if ending in ("", *declension.genitive_endings):
        gender = guesser.genders[word]  # if it is unknown, the ending is as after an article
        return text.removesuffix(ending), declension.singular_endings[
            gender if gender >= 0 else FEMININE
        ]
    # "Gründen" is the dative of "Gründe", but "Behörden" is the plural of "Behörde".
    shorter = text.removesuffix(declension.dative_ending)
    if index.normaliser.token_key(token(shorter)) == key != token(shorter).lower():
        text = shorter
    return text, declension.plural_ending
