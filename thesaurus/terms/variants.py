"""Finds the vocabulary's terms that are ways to write one name."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.runtime.memo import memoised
from thesaurus.store.stages import Stage
from thesaurus.terms.head_words import swapped, swaps_of
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.variants import is_respacing, rearranged, respelt

Rows = tuple[Ints, Ints]  # pairs of the vocabulary's rows
USUAL_SENSE = 0.1  # of an acronym's definitions: a search for CMB wants no core-mantle boundary


class Variants(NamedTuple):
    spellings: Rows  # that differ only in spacing, spelling or arrangement
    acronyms: Rows  # that have one sense in this corpus, with its expansion
    acronym_senses: Rows  # acronyms that have several, with each
    phrases: Rows  # that differ only by a spelling variant, or an acronym of one sense


@memoised
def term_variants(acronyms: Stage, lexicon: Lexicon) -> Variants:
    """`acronyms` is the stage of `find_acronyms`."""
    first, second = spelling_variants(lexicon)
    # Tele-Communications is a company, and no way to write "telecommunications".
    is_name = lexicon.parts_of_speech == PartOfSpeech.NAME
    is_name &= [label[0].isupper() for label in lexicon.labels]
    is_common = np.array([label.islower() for label in lexicon.labels])
    is_apart = (is_name[first] & is_common[second]) | (is_common[first] & is_name[second])
    spellings = first[~is_apart], second[~is_apart]
    plain, senses = acronym_pairs(acronyms, lexicon)
    phrases = swapped(lexicon, swaps_of(lexicon, spellings, plain))
    return Variants(spellings, plain, senses, phrases)


def acronym_pairs(acronyms: Stage, lexicon: Lexicon) -> tuple[Rows, Rows]:
    """Pair the acronyms that have one sense with their expansions, and then those with several."""
    short, long, documents, ambiguous = np.array(acronyms.run().details, np.int64).reshape(-1, 4).T
    # The corpus's "Ti" is mostly titanium, whatever some paper calls TI.
    is_ambiguous = (ambiguous > 0) | np.array(
        [lexicon.labels[row].istitle() for row in short], bool
    )
    is_usual = documents >= USUAL_SENSE * np.bincount(short, documents)[short]
    plain, senses = ((short[each], long[each]) for each in (~is_ambiguous, is_ambiguous & is_usual))
    return plain, senses


def spelling_variants(lexicon: Lexicon) -> Rows:
    """Find the pairs that differ only in spacing, spelling or order, the earlier row first."""
    pairs = sorted({*_respellings(lexicon), *_rearrangements(lexicon)})
    first, second = np.array(pairs, np.int64).reshape(-1, 2).T
    return first, second


def _respellings(lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    normaliser, labels, keys = lexicon.normaliser, lexicon.labels, lexicon.keys
    spell = cache(lambda word: respelt(word, normaliser.language))
    alike = defaultdict(list)
    for row in range(lexicon.size):
        # Only the last word is folded: "lower case" is "lowercase", and "low case" is not.
        words = [*normaliser.headword(labels[row]).split()[:-1], *keys[row].lower().split()[-1:]]
        is_surname = len(words) == 1 and lexicon.parts_of_speech[row] == PartOfSpeech.NAME
        words = words if is_surname else [spell(word) for word in words]  # Grey is not Gray
        alike["".join(words)].append((row, words))
    for group in alike.values():
        for pair in combinations(group, 2):
            (row, words), (other, others) = sorted(pair, key=lambda each: -len(each[1]))
            if keys[row].lower() == keys[other].lower():
                continue  # the user or the corpus keeps these apart: Painting, Paintings; US, us
            if is_respacing(words, others, "-" in labels[row], normaliser.language):
                yield min(row, other), max(row, other)


def _rearrangements(lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    rows = {
        key: row
        for row, key in reversed(list(enumerate(lexicon.vocabulary.keys)))
        if lexicon.parts_of_speech[row] != PartOfSpeech.NAME  # Bank of America, America Bank
    }
    for key, row in rows.items():
        if (other := rows.get(rearranged(key, lexicon.language) or "")) is not None:
            yield min(row, other), max(row, other)
