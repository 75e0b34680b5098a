"""Which terms are kinds of which, by a logistic model over the evidence in each direction.

Patterns and dictionaries know many true but idle things, such as that turbulence is a process. So
a broader term must also be among the narrower one's nearest, or be its head.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from thesaurus.learning.weights import Weights
from thesaurus.measures.corpus.patterns import PatternCounts
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.hypernym_signals import HypernymSignals
from thesaurus.relations.predictions import Prediction
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.variants import head

FARTHEST_HEAD, NEAREST, CLOSE = 40, 12, 5  # ranks among a term's candidates
PLAUSIBLE, LIKELY = 0.3, 0.8  # sense weights: for a hypernym to count, and to suffice
# The model was fitted to one thesaurus's links, which are few of those that are true.
FIRST_PARENT, FURTHER_PARENT = 0.15, 0.35
REASONS = {
    "same head": "They have the same head word.",
    "compound": "Its head word is a compound of the broader term's.",
    "hypernym": "A dictionary lists it as a kind.",
    "genus": "A dictionary defines it as a kind.",
    "pattern": "The corpus says so.",
    "pattern to head": "The corpus says so of the broader term's head word.",
    "pattern of heads": "The corpus says so of their head words.",
}


def predict_hypernyms(
    lexicon: Lexicon,
    candidates: Pairs,
    signals: HypernymSignals,
    patterns: PatternCounts,
    weights: Weights,
) -> Iterator[Prediction]:
    """`candidates` are scored, and have each pair both ways round."""
    left, right, features = hypernym_features(lexicon, candidates, signals, patterns)
    probabilities = expit(weights.log_odds(features))
    # Being close and general is never enough: something must say that it is a kind.
    probabilities *= np.any([features[name] > 0 for name in REASONS], axis=0)
    is_first = Pairs(left, right, probabilities).ranks().scores == 1
    waiting = probabilities >= np.where(is_first, FIRST_PARENT, FURTHER_PARENT)
    waiting |= (features["same head"] > 0) & (features["closeness"] >= -np.log(FARTHEST_HEAD))
    is_defined = np.maximum(features["hypernym"], features["genus"]) >= LIKELY
    waiting |= is_first & is_defined & (features["closeness"] >= -np.log(CLOSE))
    for name, reason in REASONS.items():
        chosen = waiting & (features[name] > 0)
        yield Prediction(reason, Type.BROADER, left, right, probabilities / 2).where(chosen)
        waiting = waiting & ~chosen


def hypernym_features(
    lexicon: Lexicon, candidates: Pairs, signals: HypernymSignals, patterns: PatternCounts
) -> tuple[Ints, Ints, dict[str, Floats]]:
    """Return the pairs in which `right` could be broader than `left`, and their features."""
    size, ranks, shorter = lexicon.size, candidates.ranks(), signals.same_head
    # "New York" is no kind of "York"; but a "dusty AGN" is an "AGN".
    is_class = lexicon.parts_of_speech[:size] == PartOfSpeech.NOUN
    is_class |= [label.isupper() for label in lexicon.vocabulary.labels]
    is_near = (ranks.scores <= NEAREST) | (shorter.look_up(ranks.left, ranks.right) > 0)
    left, right, rank = ranks.where(is_near & lexicon.is_noun[ranks.left] & is_class[ranks.right])

    close = Pairs.marking(*ranks.where(ranks.scores <= CLOSE).ends)
    votes = Pairs.of((close.matrix(size) @ shorter.matrix(size)).tocsr()).distinct()
    popularity = np.log1p(np.bincount(close.right, minlength=size))
    is_head, frequencies = shorter.look_up(left, right), np.log1p(lexicon.frequencies)
    features = {
        "closeness": -np.log(rank),
        "closeness back": -np.log(ranks.look_up(right, left, missing=100)),
        "same head": is_head,
        "compound": signals.compound.look_up(left, right),
        "same head back": shorter.look_up(right, left),
        "another head": np.isin(left, shorter.left) * (1 - is_head),
        "votes": np.log1p(votes.look_up(left, right)),
        "own kinds": np.log1p(np.bincount(shorter.right, minlength=size))[left],
        "popularity": popularity[right],
        "own popularity": popularity[left],
        "commoner": frequencies[right] - frequencies[left],
    }
    features |= _from_patterns(lexicon, patterns, left, right)
    return left, right, features | _from_dictionaries(signals, left, right)


def _from_patterns(
    lexicon: Lexicon, patterns: PatternCounts, left: Ints, right: Ints
) -> dict[str, Floats]:
    """Sentences often name just the head: "instruments such as spectrometers"."""
    vocabulary = lexicon.vocabulary
    head_words = [head(key, lexicon.language) for key in vocabulary.keys]
    words, heads = np.unique(np.array(head_words, object), return_inverse=True)
    terms, heads = vocabulary + lexicon.terms(words.tolist()), heads + len(vocabulary)
    hypernyms, co_hyponyms = (patterns.between(terms, each) for each in ("kind", "sibling"))
    differ = heads[left] != heads[right]
    of_heads = hypernyms.look_up(heads[left], heads[right]) * differ
    for pair in np.flatnonzero(of_heads).tolist():  # which counts only if they share a modifier
        first, second = (
            set(vocabulary.keys[term].split()) - {head_words[term]}
            for term in (left[pair], right[pair])
        )
        of_heads[pair] *= not first.isdisjoint(second)
    as_class, as_kind = (
        np.bincount(end, hypernyms.scores, len(terms)) for end in hypernyms.reversed().ends
    )
    side_by_side = co_hyponyms.look_up(left, right) + co_hyponyms.look_up(right, left)
    generality = np.log((as_class + 1) / (as_kind + 1))
    return {
        "pattern": np.log1p(hypernyms.look_up(left, right)),
        "pattern back": np.log1p(hypernyms.look_up(right, left)),
        "pattern to head": np.log1p(hypernyms.look_up(left, heads[right])) * differ,
        "pattern of heads": np.log1p(of_heads),
        "co-hyponym pattern": np.log1p(side_by_side),
        "generality": generality[right],
        "generality of head": generality[heads[right]],
    }


def _from_dictionaries(signals: HypernymSignals, left: Ints, right: Ints) -> dict[str, Floats]:
    hypernym, genus, hyponym = signals.hypernym, signals.genus, signals.hyponym
    # The broader word must have that meaning here too: "root" is a source, but not in astronomy.
    both = np.minimum(hypernym.look_up(left, right), np.sqrt(hyponym.look_up(right, left, 0.25)))
    weights = {"hypernym": both, "genus": genus.look_up(left, right)}
    return {name: np.where(weight >= PLAUSIBLE, weight, 0) for name, weight in weights.items()}
