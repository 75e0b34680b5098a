"""Counts the terms again, and finds those that are new, have moved, or must go."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from thesaurus.build.incumbents import SLACK, Incumbents, still_a_term
from thesaurus.build.pipeline import ranker_of
from thesaurus.config import Vocabulary
from thesaurus.corpus.corpus import Corpus
from thesaurus.measures.resources import Resources
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon, Term
from thesaurus.terms.choice import count_terms, count_uses, find_candidates
from thesaurus.terms.extraction import Candidates, learn_parts_of_speech
from thesaurus_etl.arrays import Floats

MOVED, FEWEST_USES = 1.5, 3  # the factor and the number by which a term's uses must have changed


class Recount(NamedTuple):
    """Terms go by their keys."""

    terms: dict[str, Term]  # the lexicon's, in its order, and then any others that are ranked now
    moved: set[str]  # the terms whose entries are to be made again, or for the first time
    retired: set[str]
    acronyms: Collection[tuple[str, str]]  # each with an expansion


def recount(
    resources: Resources,
    old: Draft,
    incumbents: Incumbents,
    settings: Vocabulary,
    vouched: Sequence[str],
    added: Corpus,
) -> Recount:
    """The lexicon has each term's frequency as it was when the term was last scored."""
    corpus, lexicon = resources.corpus, resources.lexicon
    guesser = learn_parts_of_speech(corpus)
    candidates = find_candidates(corpus, guesser, settings)
    before = dict(zip(lexicon.keys, lexicon.frequencies.tolist(), strict=True))
    has_moved = partial(_has_moved, before, settings.min_frequency)
    known = _known_probabilities(lexicon, candidates, has_moved, added)
    ranking = ranker_of(resources.sources, resources.embedder).rank(candidates, settings, known)
    ranked = {term.key: term for term in ranking.terms(ranking.shortlist(settings.size))}
    terms = {term.key: term for term in lexicon.records()}
    others = [key for key in terms if key not in ranked]
    for key, uses, documents in zip(others, *count_uses(corpus, others), strict=True):
        terms[key] = Term(terms[key].label, key, uses, terms[key].part_of_speech, documents)
    terms |= ranked
    for key, label in zip(old.keys, old.labels, strict=True):
        terms[key] = terms[key]._replace(label=label)

    chosen = {candidates.keys[row] for row in ranking.chosen(settings.size).tolist()}
    # The more terms stay that others have overtaken, the better a newcomer must be.
    room = max(settings.size - SLACK * len(incumbents.heads - chosen), settings.size // SLACK)
    entering = {candidates.keys[row] for row in ranking.chosen(room).tolist()}
    entering |= chosen.intersection(old.keys[: old.size])
    moved = {key for key in entering | incumbents.heads if has_moved(key, terms[key].frequency)}
    retired = {key for key in moved - chosen if not still_a_term(terms[key], settings)}
    retired |= {key for key in old.keys if not terms[key].frequency}
    fewest = settings.min_frequency / SLACK
    retired |= {key for key in incumbents.heads if terms[key].frequency < fewest <= before[key]}

    labels, published = _by_key(lexicon, vouched), {*old.keys[: old.size]}
    unknown = [label for key, label in labels.items() if key not in terms]
    terms |= {term.key: term for term in count_terms(corpus, unknown, guesser)}
    new = labels.keys() - published
    terms |= {key: terms[key]._replace(label=labels[key]) for key in new}
    retired -= labels.keys()
    split = {old.keys[row] for row in old.senses}
    return Recount(terms, (moved | new) - retired - split, retired, candidates.acronyms)


def _has_moved(before: Mapping[str, int], fewest: int, key: str, now: int) -> bool:
    then = before.get(key, 0)
    is_far = abs(now - then) >= FEWEST_USES and max(then, now) >= MOVED * min(then, now)
    return is_far or then < fewest <= now


def _known_probabilities(
    lexicon: Lexicon, candidates: Candidates, has_moved: Callable[[str, int], bool], added: Corpus
) -> Floats:
    """Give NaN to each candidate that has to be ranked again."""
    stored = dict(zip(lexicon.keys, lexicon.probabilities, strict=False))
    known = np.array([stored.get(key, 0) for key in candidates.keys], np.float32)
    # What the lexicon lacks was too rare or too unlikely, and only a new use can change that.
    is_open = np.fromiter(map({*lexicon.keys}.__contains__, candidates.keys), bool)
    matcher = candidates.matcher
    for rows in added.map(lambda block: matcher.find(block.words).terms, "new uses"):
        is_open[rows] = True
    is_open &= [*map(has_moved, candidates.keys, candidates.usage.uses.tolist())]
    return np.where(is_open, np.nan, known)


def _by_key(lexicon: Lexicon, labels: Sequence[str]) -> dict[str, str]:
    return dict(zip(lexicon.terms(labels[::-1]).keys, labels[::-1], strict=True))
