"""Which terms may stand for each other.

Closeness alone never makes a synonym, as antonyms and siblings are the closest terms of all. Each
prediction rests on something that says the two are the same, and closeness confirms it.
"""

import re
from collections.abc import Iterator

import numpy as np

from thesaurus.measures.corpus.patterns import PatternCounts
from thesaurus.measures.dictionary.links import DictionaryLinks, dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.planned import Planned
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import SURE, Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus.terms.head_words import head_word_pairs, swapped, swaps_of
from thesaurus.terms.variants import Rows, Variants
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.variants import head

ALIKE = 4  # in standard deviations above a random pair


def _synonyms(reason: str, pairs: Rows, confidence: float, within: float = np.inf) -> Prediction:
    return Prediction(reason, Type.SYNONYM, *pairs, confidence, within)


def predict_synonyms(
    is_listed: Flags,
    variants: Variants,
    patterns: PatternCounts,
    senses: SenseModel,
    usage: Planned | None,
) -> Iterator[Prediction]:
    """Yield the surest first. `usage` compares terms by the corpus alone, if there is one."""
    lexicon = senses.dictionaries.lexicon
    yield _synonyms("They are spelling variants.", variants.spellings, 0.99)
    yield _synonyms("The corpus defines the acronym so.", variants.acronyms, 0.96)
    yield _synonyms("They differ only by a variant or an acronym.", variants.phrases, SURE)
    ambiguous = variants.acronym_senses
    yield Prediction("It is one meaning of the acronym.", Type.EXPANSION, *ambiguous, 0.85)
    # "DM halo" has one sense, though "DM" has several. "GC mass" has as many as "GC".
    left, right = swapped(lexicon, swaps_of(lexicon, ambiguous))
    prediction = _synonyms("They differ only by an acronym.", (left, right), 0.85, within=15)
    is_alone = np.bincount(left)[left] == 1
    yield prediction.where(is_alone)
    yield prediction._replace(type=Type.EXPANSION).where(~is_alone)
    if is_listed.all():
        return

    links = dictionary_links(senses, lexicon.vocabulary)
    aliases = patterns.between(lexicon.vocabulary, "alias").ends
    adjectival = swapped(lexicon, _adjective_swaps(lexicon, links), modifiers_only=True)
    doubtful = [
        _synonyms("One has an adjective for the other's noun.", adjectival, 0.8, within=8),
        _synonyms("The corpus calls one by the other.", aliases, 0.75, within=2),
        *_from_dictionaries(lexicon, links),
    ]
    apart = _told_apart(lexicon, patterns, links)
    defined = variants.defined_acronyms  # what the corpus says of these is all that counts
    for prediction in doubtful:
        is_acronym = np.isin(prediction.left, defined) | np.isin(prediction.right, defined)
        is_apart = apart.look_up(prediction.left, prediction.right) > 0
        # Whoever listed the terms meant something different by each.
        is_apart |= is_listed[prediction.left] & is_listed[prediction.right]
        yield prediction.where(_are_used_alike(usage, prediction) & ~is_apart & ~is_acronym)


def _are_used_alike(usage: Planned | None, prediction: Prediction) -> Flags:
    """A dictionary's synonyms are close by the dictionary alone, so ask the corpus by itself."""
    if not usage:
        return np.ones(len(prediction.left), bool)
    scale = usage.scale
    cosines = usage.prepare(usage.lexicon.vocabulary).score(prediction.left, prediction.right)
    return cosines >= min(scale.mean + ALIKE * scale.deviation, (scale.mean + scale.high) / 2)


def _adjective_swaps(lexicon: Lexicon, links: DictionaryLinks) -> dict[str, set[str]]:
    """Find each adjective's nouns: "planetary" by its ending, "stellar" by a dictionary."""
    derived = links.strongest(lexicon.vocabulary, "derivation")
    swaps = swaps_of(lexicon, derived.where(lexicon.is_noun[derived.right]).ends)
    for word, nouns in swaps.items():  # with its initial, or "planetary" would have "Earth"
        swaps[word] = {noun for noun in nouns if noun[0] == word[0]}
    language = language_of(lexicon.language)
    if language.relational_adjective:
        for word in {word for key in lexicon.vocabulary.keys for word in key.split()[:-1]}:
            if found := re.fullmatch(language.relational_adjective, word):
                swaps[word] |= {found[1] + ending for ending in language.noun_endings}
    parts = dict(zip(lexicon.keys, lexicon.parts_of_speech.tolist(), strict=True))
    return {word: swaps[word] for word in swaps if parts.get(word) == PartOfSpeech.ADJECTIVE}


def _from_dictionaries(lexicon: Lexicon, links: DictionaryLinks) -> Iterator[Prediction]:
    vocabulary = lexicon.vocabulary
    shared = links.dominance(vocabulary, "synonym")
    both_ways = np.minimum(shared.scores, shared.look_up(shared.right, shared.left))
    mostly, often = (shared.where(both_ways >= least).ends for least in (0.7, 0.55))
    yield _synonyms("A dictionary gives them the same main sense.", mostly, 0.85, within=4)
    yield _synonyms("A dictionary gives them the same sense.", often, 0.7, within=1)
    listed = links.strongest(vocabulary, "variant", "listed synonym", "redirect").ends
    yield _synonyms("A dictionary lists one under the other.", listed, 0.7, within=2)
    reworded = swapped(lexicon, swaps_of(lexicon, mostly))
    yield _synonyms("They differ only by a synonym.", reworded, 0.7, within=3)
    yield _synonyms("One leaves out a word that it implies.", _ellipses(lexicon, links), 0.7, 3)


def _ellipses(lexicon: Lexicon, links: DictionaryLinks) -> tuple[Ints, Ints]:
    """A "white dwarf star" is a "white dwarf": that, or any dwarf, is a star anyway."""
    language, terms = lexicon.language, lexicon.vocabulary
    # In most of its uses: a discount is only sometimes a rate.
    found = Pairs.join(*(links.dominance(terms, each) for each in ("hypernym", "genus")))
    kinds = np.stack(found.where(found.scores >= 0.6).ends, axis=1).tolist()
    is_a = {(lexicon.keys[a], head(lexicon.keys[b], language)) for a, b in kinds}
    rows, pairs = {key: row for row, key in enumerate(lexicon.vocabulary.keys)}, []
    is_noun = lexicon.parts_of_speech == PartOfSpeech.NOUN  # Colorado is not only a river
    for key, row in rows.items():
        rest, _, last = key.rpartition(" ")
        is_implied = (rest, last) in is_a or (rest and (head(rest, language), last) in is_a)
        if is_implied and rest in rows and is_noun[rows[rest]]:
            pairs.append((row, rows[rest]))
    left, right = np.array(pairs, np.int64).reshape(-1, 2).T
    return left, right


def _told_apart(lexicon: Lexicon, patterns: PatternCounts, links: DictionaryLinks) -> Pairs:
    """List antonyms, terms that the corpus lists side by side, and a term and a kind of it."""
    left, right, counts = listed = patterns.between(lexicon.vocabulary, "sibling")
    rarer = np.minimum(lexicon.frequencies[left], lexicon.frequencies[right])
    found = [listed.where(counts >= np.maximum(2, rarer / 200)), head_word_pairs(lexicon)]
    found.append(links.strongest(lexicon.vocabulary, "antonym"))
    return Pairs.join(*found, *(each.reversed() for each in found)).distinct()
