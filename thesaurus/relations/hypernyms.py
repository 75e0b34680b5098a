"""Which terms are kinds of which, by a logistic model over the evidence in each direction.

Patterns and dictionaries know many true but idle things, such as that turbulence is a process. So
a broader term must also be among the narrower one's nearest, or be its head.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.corpus.patterns import stated_counts
from thesaurus.measures.dictionary.links import dictionary_links
from thesaurus.measures.fusions.learned import SHIPPED, USUAL_SIZE
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.predictions import Claim
from thesaurus.terms.head_words import compounds, shortenings
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.variants import head

FARTHEST_HEAD, NEAREST, CLOSE = 40, 12, 5  # ranks among a term's candidates
PLAUSIBLE, LIKELY = 0.3, 0.8  # sense weights: for a hypernym to count, and to suffice
# The model was fitted to one thesaurus's links, which are few of those that are true.
FIRST_PARENT, FURTHER_PARENT = 0.15, 0.35
REASONS = {
    "head": "They have the same head word.",
    "compound": "Its head word is a compound of the broader term's.",
    "hypernym": "A dictionary lists it as a kind.",
    "genus": "A dictionary defines it as a kind.",
    "said": "The corpus says so.",
    "said to head": "The corpus says so of the broader term's head word.",
    "said of heads": "The corpus says so of their head words.",
}


def broader_claims(evidence: Evidence, pairs: Pairs) -> Iterator[Claim]:
    """`pairs` are the scored candidates, each both ways round."""
    left, right, signs = broader_signs(evidence, pairs)
    chances = expit(SHIPPED["broader"].log_odds(signs, USUAL_SIZE))
    # Being close and general is never enough: something must say that it is a kind.
    chances *= np.any([signs[name] > 0 for name in REASONS], axis=0)
    is_first = Pairs(left, right, chances).ranks().scores == 1
    waiting = chances >= np.where(is_first, FIRST_PARENT, FURTHER_PARENT)
    waiting |= (signs["head"] > 0) & (signs["closeness"] >= -np.log(FARTHEST_HEAD))
    is_defined = np.maximum(signs["hypernym"], signs["genus"]) >= LIKELY
    waiting |= is_first & is_defined & (signs["closeness"] >= -np.log(CLOSE))
    for name, reason in REASONS.items():
        chosen = waiting & (signs[name] > 0)
        yield Claim(reason, Type.BROADER, left[chosen], right[chosen], chances[chosen] / 2)
        waiting = waiting & ~chosen


def broader_signs(evidence: Evidence, pairs: Pairs) -> tuple[Ints, Ints, dict[str, Floats]]:
    """The pairs in which `right` could be broader than `left`, and what there is to say of each."""
    lexicon, size, ranks = evidence.lexicon, evidence.lexicon.size, pairs.ranks()
    shorter = Pairs.marking(*shortenings(lexicon))
    # "New York" is no kind of "York"; but a "dusty AGN" is an "AGN".
    is_class = lexicon.parts_of_speech[:size] == PartOfSpeech.NOUN
    is_class |= [label.isupper() for label in lexicon.vocabulary.labels]
    is_near = (ranks.scores <= NEAREST) | (shorter.look_up(ranks.left, ranks.right) > 0)
    left, right, rank = ranks.where(is_near & lexicon.is_noun[ranks.left] & is_class[ranks.right])

    close = Pairs.marking(*ranks.where(ranks.scores <= CLOSE).ends)
    votes = Pairs.of((close.matrix(size) @ shorter.matrix(size)).tocsr()).distinct()
    popularity = np.log1p(np.bincount(close.right, minlength=size))
    is_head, frequencies = shorter.look_up(left, right), np.log1p(lexicon.frequencies)
    signs = {
        "closeness": -np.log(rank),
        "closeness back": -np.log(ranks.look_up(right, left, missing=100)),
        "head": is_head,
        "compound": Pairs.marking(*compounds(lexicon)).look_up(left, right),
        "head back": shorter.look_up(right, left),
        "another head": np.isin(left, shorter.left) * (1 - is_head),
        "votes": np.log1p(votes.look_up(left, right)),
        "own kinds": np.log1p(np.bincount(shorter.right, minlength=size))[left],
        "popularity": popularity[right],
        "own popularity": popularity[left],
        "commoner": frequencies[right] - frequencies[left],
    }
    return left, right, signs | _said(evidence, left, right) | _defined(evidence, left, right)


def _said(evidence: Evidence, left: Ints, right: Ints) -> dict[str, Floats]:
    """Sentences often name just the head: "instruments such as spectrometers"."""
    lexicon, vocabulary = evidence.lexicon, evidence.lexicon.vocabulary
    head_words = [head(key, evidence.config.language) for key in vocabulary.keys]
    words, heads = np.unique(np.array(head_words, object), return_inverse=True)
    terms, heads = vocabulary + lexicon.terms(words.tolist()), heads + len(vocabulary)
    kinds, siblings = (stated_counts(evidence, terms, each) for each in ("kind", "sibling"))
    differ = heads[left] != heads[right]
    of_heads = kinds.look_up(heads[left], heads[right]) * differ
    for pair in np.flatnonzero(of_heads).tolist():  # which counts only if they share a modifier
        first, second = (
            set(vocabulary.keys[term].split()) - {head_words[term]}
            for term in (left[pair], right[pair])
        )
        of_heads[pair] *= not first.isdisjoint(second)
    as_class, as_kind = (
        np.bincount(end, kinds.scores, len(terms)) for end in kinds.reversed().ends
    )
    generality = np.log((as_class + 1) / (as_kind + 1))
    return {
        "said": np.log1p(kinds.look_up(left, right)),
        "said back": np.log1p(kinds.look_up(right, left)),
        "said to head": np.log1p(kinds.look_up(left, heads[right])) * differ,
        "said of heads": np.log1p(of_heads),
        "side by side": np.log1p(siblings.look_up(left, right) + siblings.look_up(right, left)),
        "generality": generality[right],
        "generality of head": generality[heads[right]],
    }


def _defined(evidence: Evidence, left: Ints, right: Ints) -> dict[str, Floats]:
    if not evidence.sources_of(*DICTIONARIES):
        return dict.fromkeys(("hypernym", "genus"), np.zeros(len(left)))
    vocabulary = evidence.lexicon.vocabulary
    links = dictionary_links(evidence, vocabulary)
    hypernym, genus, hyponym = (
        links.strongest(vocabulary, each) for each in ("hypernym", "genus", "hyponym")
    )
    # The broader word must have that meaning here too: "root" is a source, but not in astronomy.
    both = np.minimum(hypernym.look_up(left, right), np.sqrt(hyponym.look_up(right, left, 0.25)))
    weights = {"hypernym": both, "genus": genus.look_up(left, right)}
    return {name: np.where(weight >= PLAUSIBLE, weight, 0) for name, weight in weights.items()}
