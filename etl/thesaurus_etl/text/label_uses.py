"""Tells the uses of a listed noun from those of a word that shares its key.

"Wells" has the key "well", but is not used in "it works well", nor "Be (symbol)" in "to be".
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.normaliser import stop_words, unqualified
from thesaurus_etl.text.strings import word_set

if TYPE_CHECKING:
    from thesaurus_etl.text.token_index import TokenIndex

# A token's context: "the well is", "the well water", "is well" or "to form the", or any other.
HEAD, MODIFIER, NO_NOUN, UNCLEAR = range(4)
# Sets of those, as bits: the contexts in which a form is a use of the label.
NEVER, AS_HEAD, AS_NOUN = 0, 1 << HEAD, 1 << HEAD | 1 << MODIFIER
UNLESS_NO_NOUN, ALWAYS = AS_NOUN | 1 << UNCLEAR, 15

NOUN_LIST = 0.25  # the share of phrases that marks a list as one of nouns
FEWEST_SIGNS, RAREST_SIGN = 5, 0.03  # a count, and a share of the uses; less shows nothing
NOUN_HEADS = 0.1  # a noun ends its phrase at least this often, for each time that it modifies


class LabelUses:
    """Gives some of a word's tokens the id of a twin, numbered from the end of the index's words.

    `twins` has each one's word. A content word's twin takes the uses that are not the label's. A
    function word or a letter must go on being one, so its twin takes those that are: `is_label`.
    """

    def __init__(self, index: "TokenIndex", labels: Sequence[str], sample: Ints) -> None:
        self._contexts, self._first_twin = _Contexts(index), len(index.keys)
        self._counted = _counted(index, labels, sample, self._contexts)
        self.twins: Ints = np.unique(index.word_of_form[self._counted != ALWAYS])
        self.is_label = np.array([_is_function_word(index, each) for each in self.twins], bool)
        self._has_twin = np.isin(index.word_of_form, self.twins)

    def separate(self, forms: Ints, words: Ints) -> None:
        """Put the twins' ids in a block's `words`."""
        if not len(self.twins):
            return
        places = np.flatnonzero(self._has_twin[forms])
        places = places[np.isin(words[places], self.twins)]  # an initial "A" is the article
        twins = np.searchsorted(self.twins, words[places])
        is_label = self.is_label[twins]
        is_use = self._counted[forms[places]] >> self._contexts.at(forms, words, places) & 1 > 0
        is_use &= ~(is_label & self._contexts.is_boundary[words[places - 1]])
        words[places[is_use == is_label]] = self._first_twin + twins[is_use == is_label]


class _Contexts:
    """What the function words around a token say of it."""

    def __init__(self, index: "TokenIndex") -> None:
        def flags(*lists: str) -> Flags:
            return np.isin(np.arange(len(index.keys)), index.ids.of(" ".join(lists)))

        words, stop = index.language.function_words, stop_words(index.normaliser.language)
        self._is_determiner = flags(words.determiners)
        self._is_preposition = flags(words.prepositions, words.linking_prepositions)
        self._follows_noun = flags(words.linking_prepositions, words.copulas, words.auxiliaries)
        self._precedes_other = flags(
            words.before_verbs, words.auxiliaries, words.copulas, words.degree_adverbs
        )
        self._is_content = np.array([key[:1].isalnum() and key not in stop for key in index.keys])
        self._is_hyphenated, self._head_first = index.is_hyphenated, index.language.head_first
        self.is_boundary = np.array([not key for key in index.keys])

    def at(self, forms: Ints, words: Ints, places: Ints) -> Ints:
        """A block ends with the end of a document, which is also what precedes its first word."""
        before, after = words[places - 1], words[places + 1]
        modifies = self._is_content[after] & (not self._head_first)
        is_determined, has_object = self._is_determiner[before], self._is_determiner[after]
        is_head = (is_determined | (self._is_preposition[before] & ~has_object)) & ~modifies
        is_modified = self._is_content[before] & self._is_content[words[places]]
        is_head |= is_modified & self._follows_noun[after]
        is_joined = self._is_hyphenated[forms[places + 1]]
        return np.select(
            [is_joined, is_head, is_determined, self._precedes_other[before] | has_object],
            [UNCLEAR, HEAD, MODIFIER, NO_NOUN],
            UNCLEAR,
        )


def _counted(index: "TokenIndex", labels: Sequence[str], sample: Ints, contexts: _Contexts) -> Ints:
    """Find the contexts in which each form is a use of the labels that have its word."""
    labels_of, forms_of = defaultdict[int, list[str]](list), defaultdict[int, list[int]](list)
    for label in labels:
        labels_of[index.ids.get(index.normaliser.key(label), -1)].append(label)
    is_listed = np.isin(index.word_of_form, [*labels_of])
    for form in np.flatnonzero(is_listed).tolist():
        forms_of[int(index.word_of_form[form])].append(form)
    places = np.flatnonzero(is_listed[sample])
    found = contexts.at(sample, index.word_of_form[sample], places)
    tally = np.zeros((len(index.spellings), UNCLEAR + 1), int)
    np.add.at(tally, (index.spelling_of_form[sample[places]], found), 1)

    lists_nouns = sum(" " in label for label in labels) >= NOUN_LIST * len(labels)
    counted = np.full(len(index.forms), ALWAYS, np.int8)
    for word, forms in forms_of.items():
        own, is_function_word = labels_of[word], _is_function_word(index, word)
        if index.keys[word] in index.language.function_words.auxiliaries.split():
            counted[forms] = AS_NOUN  # "the will"
        elif is_function_word or index.is_written_as_noun[word]:
            if all(label[0].isupper() for label in own):  # "As", "P", "Verfahren"
                counted[forms] = ALWAYS * index.is_capital[forms]
        elif not index.language.capitalises_nouns:
            counted[forms] = _of_noun(index, own, index.spelling_of_form[forms], tally, lists_nouns)
    return counted


def _is_function_word(index: "TokenIndex", word: int) -> bool:
    return len(index.keys[word]) == 1 or index.keys[word] in stop_words(index.normaliser.language)


def _of_noun(
    index: "TokenIndex", labels: list[str], spellings: Ints, tally: Ints, lists_nouns: bool
) -> list[int]:
    """Find the contexts that count for each of a word's spellings, if its labels are nouns."""
    language, key = index.language, index.normaliser.key(labels[0]).lower()
    written = {index.normaliser.spelling(unqualified(label)).lower() for label in labels}
    is_plural = key not in written or key in word_set(language.lexical_plurals)
    totals = tally[np.unique(spellings)].sum(axis=0)
    is_seldom_noun = totals[NO_NOUN] > 2 * (totals[HEAD] + totals[MODIFIER])
    is_noun = is_plural or any(unqualified(label) != label for label in labels)
    is_noun |= lists_nouns and _is_sign(totals[HEAD], totals)
    if not is_noun or any(each.endswith(language.participle_endings) for each in written):
        return [ALWAYS] * len(spellings)

    def counted(spelling: str, counts: Ints) -> int:
        heads, modifiers, others, _ = counts.tolist()
        if spelling not in {key, *written} and spelling.endswith(language.participle_endings):
            return NEVER
        is_other = _is_sign(others, counts) and 3 * others > heads
        looks_adjectival = is_plural and spelling.endswith(language.adjective_endings)
        if heads < NOUN_HEADS * modifiers and (is_other or looks_adjectival):
            return AS_HEAD
        needs_sign = others > 2 * heads and (is_seldom_noun or spelling not in written - {key})
        return (AS_NOUN if needs_sign else UNLESS_NO_NOUN) if is_other else ALWAYS

    return [counted(index.spellings[each], tally[each]) for each in spellings.tolist()]


def _is_sign(count: int, counts: Ints) -> bool:
    return bool(count >= max(FEWEST_SIGNS, RAREST_SIGN * counts.sum()))
