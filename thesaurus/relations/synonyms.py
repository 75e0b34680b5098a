"""Which terms may stand for each other.

Closeness alone never makes a synonym, as antonyms and siblings are the closest terms of all. Each
claim rests on something that says the two are the same, and closeness then confirms it.
"""

from collections.abc import Iterator

import numpy as np

from etl.arrays import Ints
from etl.text.respelling import head
from thesaurus.evidence import Evidence
from thesaurus.load.sources import DICTIONARIES, VOCABULARIES
from thesaurus.measures.links import dictionary_links
from thesaurus.measures.measure import Pairs
from thesaurus.measures.stated import stated_counts
from thesaurus.relations.claims import Claim
from thesaurus.relations.draft import Type
from thesaurus.relations.rewording import adjective_swaps, shortenings, swapped, swaps_of
from thesaurus.terms.variants import acronyms, spelling_variants

SYNONYM = Type.SYNONYM


def synonym_claims(evidence: Evidence) -> Iterator[Claim]:
    lexicon = evidence.lexicon
    variants, (short, long, _, is_ambiguous) = spelling_variants(evidence), acronyms(evidence)
    yield Claim("They are spelling variants.", SYNONYM, *variants, 0.99)
    for kind, chosen in ((SYNONYM, ~is_ambiguous), (Type.EXPANSION, is_ambiguous)):
        yield Claim("The corpus defines the acronym so.", kind, short[chosen], long[chosen], 0.95)
    reworded = swapped(lexicon, swaps_of(lexicon, variants, (short, long)))
    yield Claim("They differ only by a variant or an acronym.", SYNONYM, *reworded, 0.9, 60)

    if evidence.sources_of(*VOCABULARIES):
        return  # whoever listed the terms meant something different by each

    doubtful = [
        Claim(
            "One has an adjective for the other's noun.",
            SYNONYM,
            *swapped(lexicon, adjective_swaps(evidence), modifiers_only=True),
            confidence=0.8,
            within=8,
        ),
        Claim("The corpus calls one by the other.", SYNONYM, *_aliases(evidence), 0.75, within=2),
        *(_dictionary_claims(evidence) if evidence.sources_of(*DICTIONARIES) else ()),
    ]
    apart = _told_apart(evidence)
    yield from (claim.where(apart.look_up(claim.left, claim.right) == 0) for claim in doubtful)


def _aliases(evidence: Evidence) -> tuple[Ints, Ints]:
    return stated_counts(evidence, evidence.lexicon.vocabulary, "alias")[:2]


def _dictionary_claims(evidence: Evidence) -> Iterator[Claim]:
    lexicon, vocabulary = evidence.lexicon, evidence.lexicon.vocabulary
    links = dictionary_links(evidence, vocabulary)
    shared = links.dominance(vocabulary, "synonym")
    shared = shared._replace(
        scores=np.minimum(shared.scores, shared.look_up(shared.right, shared.left))
    )
    mostly, often = shared.where(shared.scores >= 0.7)[:2], shared.where(shared.scores >= 0.45)[:2]
    yield Claim("A dictionary gives them the same main sense.", SYNONYM, *mostly, 0.85, within=4)
    yield Claim("A dictionary gives them the same sense.", SYNONYM, *often, 0.7, within=1)
    listed = links.strongest(vocabulary, "variant", "listed synonym", "redirect")[:2]
    yield Claim("A dictionary lists one under the other.", SYNONYM, *listed, 0.7, within=2)
    reworded = swapped(lexicon, swaps_of(lexicon, mostly))
    yield Claim("They differ only by a synonym.", SYNONYM, *reworded, 0.7, within=3)
    yield Claim("One leaves out a word that it implies.", SYNONYM, *_ellipses(evidence), 0.7, 3)


def _ellipses(evidence: Evidence) -> tuple[Ints, Ints]:
    """A "white dwarf star" is a "white dwarf": that, or any dwarf, is a star anyway."""
    lexicon, language = evidence.lexicon, evidence.config.language
    links = dictionary_links(evidence, lexicon.vocabulary)
    left, right, weights = links.strongest(lexicon.vocabulary, "hypernym", "genus")
    kinds = zip(left[weights >= 0.3].tolist(), right[weights >= 0.3].tolist(), strict=True)
    is_a = {(lexicon.keys[a], head(lexicon.keys[b], language)) for a, b in kinds}
    rows, pairs = {key: row for row, key in enumerate(lexicon.vocabulary.keys)}, []
    for key, row in rows.items():
        rest, _, last = key.rpartition(" ")
        if rest in rows and not is_a.isdisjoint([(rest, last), (head(rest, language), last)]):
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
