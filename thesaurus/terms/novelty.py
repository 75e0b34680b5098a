"""Chooses the terms of a corpus that a base vocabulary lacks, by how like its own they are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.special import expit, logit

from thesaurus.learning.correction import Correction, Features, rows_of
from thesaurus.model.lexicon import Term
from thesaurus.terms.termhood import Ranking, best_rows
from thesaurus_etl.arrays import Flags, Floats, Ints
from thesaurus_etl.records import ListedTerm
from thesaurus_etl.text.token_classes import PartOfSpeech
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.variants import head, respelt

FEWEST_LABELS, MOST_UNLISTED = 10, 30_000  # examples of what is a label, and of what is not
PRIOR_ODDS = -4  # the log odds that a candidate is a label, if it is as likely a term as not
# Those of the ranker's features in which one vocabulary's taste may differ from another's
TASTES = (
    *("uses", "burstiness", "capitalised", "enclosed", "words", "whole", "final", "plural"),
    *("after link", "before link", "modifier predicative"),
    *(f"{role} {each}" for role in ("head", "modifier") for each in ("specificity", "cohesion")),
)


def new_terms(
    ranking: Ranking, base: Sequence[ListedTerm], size: int
) -> tuple[list[Term], dict[str, float]]:
    """Choose the best `size`. Also return, by key, the log odds of all that rank as high."""
    candidates = ranking.candidates
    rows = ranking.chosen(len(candidates.keys))
    keys = [candidates.keys[row] for row in rows.tolist()]
    odds = _odds(ranking, rows, keys, [each for each in base if each.is_in_use])
    best = best_rows(expit(odds) * _are_new(keys, base, candidates.index), size)
    labels = {each.label for each in base}
    terms = [term for term in ranking.terms(rows[best]) if term.label not in labels]
    ranked = np.flatnonzero(odds >= odds[best].min(initial=np.inf)).tolist()
    return terms, {keys[place]: round(float(odds[place]), 4) for place in ranked}


def _are_new(keys: Sequence[str], base: Sequence[ListedTerm], index: TokenIndex) -> Flags:
    """A label's variant (disc, disk) may be proposed as another label, unless it is retired."""
    normaliser = index.normaliser

    def plain(stem: str) -> str:
        return "".join(respelt(word, normaliser.language) for word in stem.split())

    stems = {each: normaliser.stem(normaliser.key(each.label)) for each in base}
    taken, barred = set(stems.values()), {plain(stems[each]) for each in base if each.deprecated}
    # "Squamous cell carcinoma" is counted as "Carcinoma, Squamous Cell" already.
    taken |= {normaliser.stem(key) for own in index.ids.other_keys.values() for key in own}
    own = map(normaliser.stem, keys)
    return np.array([s not in taken and not (barred and plain(s) in barred) for s in own], bool)


def _odds(ranking: Ranking, rows: Ints, keys: Sequence[str], base: Sequence[ListedTerm]) -> Floats:
    """Learn to tell preferred labels from the unlisted candidates, few of which are concepts."""
    candidates, normaliser = ranking.candidates, ranking.candidates.index.normaliser
    concepts, preferred = defaultdict(set), set()
    for each in base:
        concepts[each.concept or each.label].add(key := normaliser.key(each.label))
        preferred |= {key} if each.preferred else set()
    owners = Counter(key for labels in concepts.values() for key in labels)
    uses = np.array([owners[key] for key in keys], int)  # as a label
    is_preferred = np.array([key in preferred for key in keys], bool)

    termhood = logit(ranking.probabilities[rows].clip(max=0.99))
    features = {name: np.nan_to_num(ranking.features[name][rows]) for name in TASTES}
    features["termhood"], parts = termhood, candidates.parts_of_speech[rows]
    features |= {"noun": parts == PartOfSpeech.NOUN, "name": parts == PartOfSpeech.NAME}
    features |= _shared_words(keys, [*concepts.values()], uses, normaliser.language)
    odds = PRIOR_ODDS + termhood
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
