"""Which terms may stand for each other.

Closeness alone never makes a synonym, as antonyms and siblings are the closest terms of all. Each
claim rests on something that says the two are the same, and closeness then confirms it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures import stored
from thesaurus.measures.corpus.patterns import stated_counts
from thesaurus.measures.dictionary.links import dictionary_links
from thesaurus.measures.surface.variants import other_forms
from thesaurus.model.pairs import SURE, Pairs, Type
from thesaurus.relations.predictions import Claim
from thesaurus.terms.head_words import Swaps, shortenings, swapped, swaps_of
from thesaurus.terms.variants import acronyms
from thesaurus_etl.arrays import Flags, Ints
from thesaurus_etl.text.languages import language_of
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.variants import head

SYNONYM = Type.SYNONYM
USAGE, ALIKE = "PPMI-SVD", 4  # in standard deviations above a random pair


def synonym_claims(evidence: Evidence) -> Iterator[Claim]:
    lexicon = evidence.lexicon
    forms = other_forms(evidence)
    yield Claim("They are spelling variants.", SYNONYM, *forms.variants, 0.99)
    yield Claim("The corpus defines the acronym so.", SYNONYM, *forms.acronyms, 0.96)
    yield Claim("They differ only by a variant or an acronym.", SYNONYM, *forms.reworded, SURE)
    yield Claim("It is one meaning of the acronym.", Type.EXPANSION, *forms.readings, 0.85)
    # "DM halo" has one reading, though "DM" has several. "GC mass" has as many as "GC".
    left, right = swapped(lexicon, swaps_of(lexicon, forms.readings))
    claim = Claim("They differ only by an acronym.", SYNONYM, left, right, 0.85, within=15)
    is_alone = np.bincount(left)[left] == 1
    yield claim.where(is_alone)
    yield claim._replace(type=Type.EXPANSION).where(~is_alone)
    if evidence.is_listed.all():
        return

    doubtful = [
        Claim(
            "One has an adjective for the other's noun.",
            SYNONYM,
            *swapped(lexicon, _adjective_swaps(evidence), modifiers_only=True),
            confidence=0.8,
            within=8,
        ),
        Claim("The corpus calls one by the other.", SYNONYM, *_aliases(evidence), 0.75, within=2),
        *(_dictionary_claims(evidence) if evidence.sources_of(*DICTIONARIES) else ()),
    ]
    apart = _told_apart(evidence)
    defined = acronyms(evidence).acronyms  # what the corpus says of these is all that counts
    for claim in doubtful:
        is_acronym = np.isin(claim.left, defined) | np.isin(claim.right, defined)
        is_apart = apart.look_up(claim.left, claim.right) > 0
        # Whoever listed the terms meant something different by each.
        is_apart |= evidence.is_listed[claim.left] & evidence.is_listed[claim.right]
        yield claim.where(_are_used_alike(evidence, claim) & ~is_apart & ~is_acronym)


def _are_used_alike(evidence: Evidence, claim: Claim) -> Flags:
    """A dictionary's synonyms are close by the dictionary alone, so ask the corpus by itself."""
    if not evidence.sources_of("corpus"):
        return np.ones(len(claim.left), bool)
    scale = stored.scale(evidence, USAGE)
    cosines = evidence.measure(USAGE, evidence.lexicon.vocabulary).score(claim.left, claim.right)
    return cosines >= min(scale.mean + ALIKE * scale.deviation, (scale.mean + scale.high) / 2)


def _adjective_swaps(evidence: Evidence) -> Swaps:
    """Each adjective's nouns: "planetary" is "planet" by its ending, "stellar" by a dictionary."""
    lexicon, swaps = evidence.lexicon, defaultdict[str, set[str]](set)
    if evidence.sources_of(*DICTIONARIES):
        links = dictionary_links(evidence, lexicon.vocabulary)
        derived = links.strongest(lexicon.vocabulary, "derivation")
        for word, others in swaps_of(
            lexicon, derived.where(lexicon.is_noun[derived.right]).ends
        ).items():
            swaps[word] |= {
                other for other in others if other[0] == word[0]
            }  # not planetary, Earth
    language = language_of(evidence.config.language)
    if language.relational_adjective:
        for word in {word for key in lexicon.vocabulary.keys for word in key.split()[:-1]}:
            if found := re.fullmatch(language.relational_adjective, word):
                swaps[word] |= {found[1] + ending for ending in language.noun_endings}
    parts = dict(zip(lexicon.keys, lexicon.parts_of_speech.tolist(), strict=True))
    return {word: swaps[word] for word in swaps if parts.get(word) == PartOfSpeech.ADJECTIVE}


def _aliases(evidence: Evidence) -> tuple[Ints, Ints]:
    return stated_counts(evidence, evidence.lexicon.vocabulary, "alias").ends


def _dictionary_claims(evidence: Evidence) -> Iterator[Claim]:
    lexicon, vocabulary = evidence.lexicon, evidence.lexicon.vocabulary
    links = dictionary_links(evidence, vocabulary)
    shared = links.dominance(vocabulary, "synonym")
    shared = shared.replace(
        scores=np.minimum(shared.scores, shared.look_up(shared.right, shared.left))
    )
    mostly, often = (
        shared.where(shared.scores >= 0.7).ends,
        shared.where(shared.scores >= 0.55).ends,
    )
    yield Claim("A dictionary gives them the same main sense.", SYNONYM, *mostly, 0.85, within=4)
    yield Claim("A dictionary gives them the same sense.", SYNONYM, *often, 0.7, within=1)
    listed = links.strongest(vocabulary, "variant", "listed synonym", "redirect").ends
    yield Claim("A dictionary lists one under the other.", SYNONYM, *listed, 0.7, within=2)
    reworded = swapped(lexicon, swaps_of(lexicon, mostly))
    yield Claim("They differ only by a synonym.", SYNONYM, *reworded, 0.7, within=3)
    yield Claim("One leaves out a word that it implies.", SYNONYM, *_ellipses(evidence), 0.7, 3)


def _ellipses(evidence: Evidence) -> tuple[Ints, Ints]:
    """A "white dwarf star" is a "white dwarf": that, or any dwarf, is a star anyway."""
    lexicon, language = evidence.lexicon, evidence.config.language
    links = dictionary_links(evidence, lexicon.vocabulary)
    # In most of its uses: a discount is only sometimes a rate.
    found = Pairs.join(
        *(links.dominance(lexicon.vocabulary, each) for each in ("hypernym", "genus"))
    )
    kinds = np.stack(found.where(found.scores >= 0.6).ends, axis=1).tolist()
    is_a = {(lexicon.keys[a], head(lexicon.keys[b], language)) for a, b in kinds}
    rows, pairs = {key: row for row, key in enumerate(lexicon.vocabulary.keys)}, []
    is_noun = lexicon.parts_of_speech == PartOfSpeech.NOUN  # Colorado is not only a river
    for key, row in rows.items():
        rest, _, last = key.rpartition(" ")
        if (
            rest in rows
            and is_noun[rows[rest]]
            and not is_a.isdisjoint([(rest, last), (head(rest, language), last)])
        ):
            pairs.append((row, rows[rest]))
    left, right = np.array(pairs, np.int64).reshape(-1, 2).T
    return left, right


def _told_apart(evidence: Evidence) -> Pairs:
    """Antonyms, terms that the corpus lists side by side, and a term and a kind of it."""
    lexicon = evidence.lexicon
    left, right, counts = listed = stated_counts(evidence, lexicon.vocabulary, "sibling")
    rarer = np.minimum(lexicon.frequencies[left], lexicon.frequencies[right])
    found = [
        listed.where(counts >= np.maximum(2, rarer / 200)),
        Pairs.marking(*shortenings(lexicon)),
    ]
    if evidence.sources_of(*DICTIONARIES):
        links = dictionary_links(evidence, lexicon.vocabulary)
        found.append(links.strongest(lexicon.vocabulary, "antonym"))
    return Pairs.join(*found, *(each.reversed() for each in found)).distinct()
