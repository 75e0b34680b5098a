"""Fits the synonyms of acronyms to the readings that were found for them."""

from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.senses.found import Found, Senses
from thesaurus.relations.synonyms.prediction import REASONS, Classified
from thesaurus.relations.synonyms.wording import Wording
from thesaurus.store.stages import Stage
from thesaurus.terms.head_words import swapped, swaps_of
from thesaurus_etl.arrays import Ints

SURELY_OTHER = 0.8  # the probability from which the uses with no reading are a sense of their own
DOMINANT = 2 / 3  # the share of the uses from which one sense stands for an acronym
SAME_NAME = 0.7  # the likeness in wording from which a near miss is another name of its reading
DEFINED, CLIPPED = map([*REASONS].index, ("corpus definitions", "is clipped"))


def split_acronyms(readings: Senses, size: int) -> Senses:
    """Choose the acronyms that get a row for each sense, and those senses.

    One beyond the vocabulary, which has this `size`, can only be a label of its concepts.
    """
    split = {}
    for row, senses in readings.items():
        own = [each for each in senses if min([row, *each.expansions[:1]]) < size]
        if all(map(_is_sure, senses)) and len(own) > 1 and sum(each.share for each in own) > 0.5:
            split[row] = own
    return split


def _is_sure(sense: Found) -> bool:
    is_other = sense.probability >= SURELY_OTHER and sense.share >= DOMINANT
    return bool(sense.expansions) or is_other


def with_readings(
    classified: Classified,
    lexicon: Lexicon,
    acronyms: Stage,
    readings: Senses,
    split: Senses | None,
) -> Classified:
    """Make an acronym with one sense a synonym of it, and lead any other one way to each reading.

    `acronyms` is the stage of `find_acronyms`. `split` is None for the user's own terms, whose
    rivals need not be in the lexicon.
    """
    short, long, _, has_rivals = np.array(acronyms.run().details, int).reshape(-1, 4).T
    doubted = {*short.tolist()} - {*short[has_rivals == 0].tolist()}
    sole, shared = list[Found](), list[Found]()
    for row, senses in readings.items():
        own = [each for each in senses if each.expansions]
        is_plain = sum(map(_is_sure, senses)) == 1 and row not in doubted
        is_dominant = split is not None and row not in split and senses[0].share >= DOMINANT
        if is_plain or (is_dominant and senses[0].expansions):
            sole += own[:1]
        else:
            shared += own

    left, right = _rows((each.row, each.expansions[0]) for each in sole + shared)
    is_sole, is_outer = np.arange(len(left)) < len(sole), np.array([left, right]) >= lexicon.size
    # A row from beyond the vocabulary goes first, even if it is the expansion.
    is_backwards = np.where(is_sole, left < right, is_outer[1])
    known = Pairs(classified.left, classified.right, classified.reasons.astype(np.float32))
    reasons = Pairs.join(known, known.reversed()).distinct().look_up(left, right, CLIPPED)
    found = Classified(
        np.where(is_backwards, right, left),
        np.where(is_backwards, left, right),
        np.where(is_sole, Type.SYNONYM, Type.EXPANSION),
        np.where(Pairs.marking(short, long).look_up(left, right), DEFINED, reasons.astype(int)),
        np.array([each.probability for each in sole + shared]),
        np.ones(len(left), bool),
    )
    found = found.where(is_outer.sum(axis=0) <= (is_sole | np.isin(left, [*(split or ())])))

    # "DM halo" has one reading, though "DM" has several. "GC mass" has as many as "GC".
    swaps = swaps_of(lexicon, (left[~is_sole], right[~is_sole]))
    phrases = np.flatnonzero(np.bincount(swapped(lexicon.widened, swaps)[0]) > 1)
    ambiguous = np.r_[np.setdiff1d([*readings], left[is_sole]), phrases]
    return found.joined(_others(classified, lexicon, [*readings], sole + shared, ambiguous))


def _others(
    classified: Classified,
    lexicon: Lexicon,
    acronyms: list[int],
    readings: Sequence[Found],
    ambiguous: Ints,
) -> Classified:
    """Of these acronyms' other long forms, keep only their readings' near misses.

    A loose one, and any synonym of an `ambiguous` term, is led to one way if it is sure and in the
    vocabulary, and else is dropped. So "QW" never joins "quantum wire" to "quantum well".
    """
    wording, keys, short = Wording(lexicon.language), lexicon.keys, classified.shorter(lexicon)
    misses = {
        (each.row, miss): wording.likeness(keys[each.expansions[0]], keys[miss])
        for each in readings
        for miss in each.expansions[1:]
    }
    ends = np.array([classified.left, classified.right])
    pairs = zip(short.tolist(), (ends.sum(axis=0) - short).tolist(), strict=True)
    likeness = np.array([misses.get(pair, np.nan) for pair in pairs])
    is_stray = classified.is_clipped & np.isin(short, acronyms) & np.isnan(likeness)

    is_start = np.isin(ends, ambiguous) | ((ends == short) & (likeness < SAME_NAME))
    left, right = np.where(is_start[1], ends[::-1], ends)
    is_one_way = is_start.any(axis=0)
    is_published = (classified.types == Type.SYNONYM) & (classified.left < lexicon.size)
    types = np.where(is_one_way, Type.EXPANSION, classified.types)
    others = classified._replace(left=left, right=right, types=types)
    return others.where(~is_stray & (is_published | ~is_one_way))


def _rows(pairs: Iterable[tuple[int, int]]) -> tuple[Ints, Ints]:
    left, right = np.array([*pairs], int).reshape(-1, 2).T
    return left, right
