"""Chooses the terms of a corpus that a base vocabulary lacks, by how like its own they are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.special import expit

from thesaurus.learning.correction import Correction, Features, rows_of
from thesaurus.model.lexicon import Term
from thesaurus.terms.extraction import Extraction, best_rows
from thesaurus.terms.termhood import Candidates
from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.records import ListedTerm
from thesaurus_etl.text.normaliser import Normaliser
from thesaurus_etl.text.token_classes import PartOfSpeech, TokenClass
from thesaurus_etl.text.token_index import Kind
from thesaurus_etl.text.variants import head, respelt

FEWEST_LABELS, MOST_UNLISTED = 10, 30_000  # examples of what is a label, and of what is not
PRIOR_ODDS = -7  # the log odds that a candidate is a label, if it is worth one passage
NOT_A_NOUN = -3
SHARES = ("whole", "final", "bound", "attributive", "topical", "capitalised", "marked", "verbal")


def new_terms(
    extraction: Extraction, base: Sequence[ListedTerm], size: int
) -> tuple[list[Term], dict[str, float]]:
    """Choose the best `size`. Also return, by key, the log odds of all that rank as high."""
    candidates, normaliser = extraction.candidates, extraction.candidates.index.normaliser
    # An acronym's letters may take in an article: TRGB, "the red giant branch".
    has_article = candidates.guesser.token_classes[candidates.first] == TokenClass.DETERMINER
    rows = np.flatnonzero(extraction.termhood * ~has_article)
    keys = [extraction.keys[row] for row in rows.tolist()]
    odds = _odds(extraction, rows, keys, [each for each in base if each.is_in_use])
    best = best_rows(expit(odds) * _are_new(keys, base, normaliser), size)
    labels = {each.label for each in base}
    terms = [term for term in extraction.terms(rows[best]) if term.label not in labels]
    ranked = np.flatnonzero(odds >= odds[best].min(initial=np.inf)).tolist()
    return terms, {keys[place]: round(float(odds[place]), 4) for place in ranked}


def _are_new(keys: Sequence[str], base: Sequence[ListedTerm], normaliser: Normaliser) -> Flags:
    """A label's variant (disc, disk) may be proposed as another label, unless it is retired."""

    def plain(stem: str) -> str:
        return "".join(respelt(word, normaliser.language) for word in stem.split())

    stems = {each: normaliser.stem(normaliser.key(each.label)) for each in base}
    taken, barred = set(stems.values()), {plain(stems[each]) for each in base if each.deprecated}
    own = map(normaliser.stem, keys)
    return np.array([s not in taken and not (barred and plain(s) in barred) for s in own], bool)


def _odds(
    extraction: Extraction, rows: Ints, keys: Sequence[str], base: Sequence[ListedTerm]
) -> Floats:
    """Learn to tell preferred labels from the unlisted candidates, few of which are concepts."""
    candidates, normaliser = extraction.candidates, extraction.candidates.index.normaliser
    concepts, preferred = defaultdict(set), set()
    for each in base:
        concepts[each.concept or each.label].add(key := normaliser.key(each.label))
        preferred |= {key} if each.preferred else set()
    owners = Counter(key for labels in concepts.values() for key in labels)
    uses = np.array([owners[key] for key in keys], int)  # as a label
    is_preferred = np.array([key in preferred for key in keys], bool)

    termhood = np.log(extraction.termhood[rows] + 0.1)
    features = {"termhood": termhood, **rows_of(_usage(candidates), rows)}
    features |= _shared_words(keys, [*concepts.values()], uses, normaliser.language)
    odds = PRIOR_ODDS + termhood + NOT_A_NOUN * ~(features["noun"] | features["name"])
    for is_phrase in (False, True):  # what marks out a word says little of a phrase
        own = np.flatnonzero(candidates.is_phrase[rows] == is_phrase)
        unlisted = own[uses[own] == 0]
        step = len(unlisted) // MOST_UNLISTED + 1
        training = np.r_[own[is_preferred[own]], unlisted[::step]]
        if (labels := is_preferred[training]).sum() >= FEWEST_LABELS:
            examples = rows_of(features, training)
            model = Correction.fit(examples, labels, odds[training], np.where(labels, 1, step))
            odds[own] += model.odds(rows_of(features, own))
    return np.asarray(odds)


def _usage(candidates: Candidates) -> Features:
    usage, index, words = candidates.usage, candidates.index, candidates.words
    lengths = np.count_nonzero(words, axis=1)
    features = {
        "passages": np.log1p(usage.passages),
        "burstiness": np.log(candidates.burstiness),
        "enclosed": candidates.enclosed,
        "length": lengths,
        "noun": candidates.parts_of_speech == PartOfSpeech.NOUN,
        "name": candidates.parts_of_speech == PartOfSpeech.NAME,
        "predicative": candidates.guesser.predicative[candidates.first],
        **{name: getattr(usage, name) for name in SHARES},
    }
    ends = {"first": candidates.first, "last": words[np.arange(len(words)), lengths - 1]}
    for end, word in ends.items():
        features[f"{end} specificity"] = np.log(candidates.specificity[word])
        features[f"{end} cohesion"] = np.log((usage.uses + 1) / (index.frequencies[word] + 1))
        features[f"{end} content"] = index.kinds[word] == Kind.CONTENT
        features[f"{end} in dictionary"] = candidates.guesser.in_dictionary[word]
    return features


def _shared_words(
    keys: Sequence[str], concepts: Sequence[set[str]], uses: Ints, language: str
) -> Features:
    """Count the concepts and candidates that have each one's words, less its own concepts."""
    parts: dict[str, Callable[[str], list[str]]] = {
        "head": lambda key: [head(key, language)],
        "first word": lambda key: key.split()[:1],
        "rarest word": str.split,
    }
    features = {}
    for name, part in parts.items():
        own = [part(key) for key in keys]
        base = Counter(w for labels in concepts for w in {w for key in labels for w in part(key)})
        found = Counter(word for words in own for word in set(words))
        in_base, in_found = (np.array([*_fewest(own, each)], int) for each in (base, found))
        features[f"concepts with {name}"] = np.log1p(in_base - uses)
        features[f"candidates with {name}"] = np.log(in_found)
        features[f"share with {name}"] = np.log((in_base - uses + 0.1) / (in_found + 3))
    return features


def _fewest(phrases: Sequence[list[str]], counts: Counter[str]) -> Iterator[int]:
    return (min(counts[word] for word in words) for words in phrases)
