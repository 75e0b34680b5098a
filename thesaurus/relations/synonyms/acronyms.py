"""Fits the synonyms of acronyms to the readings that were found for them."""

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import SURE, Pairs, Type
from thesaurus.relations.senses.found import Senses
from thesaurus.relations.synonyms.prediction import PUBLISHED, REASONS, Classified
from thesaurus.store.stages import Stage
from thesaurus.terms.head_words import swapped, swaps_of
from thesaurus_etl.arrays import Ints

SURELY_OTHER = 0.7  # the probability from which the uses with no reading are a sense of their own
DEFINED, CLIPPED = map([*REASONS].index, ("corpus definitions", "is clipped"))


def split_acronyms(readings: Senses, size: int) -> Senses:
    """Choose the acronyms that get a row for each sense, and those senses.

    One beyond the vocabulary, which has this `size`, can only be a label of its concepts.
    """
    split = {}
    for row, senses in readings.items():
        own = [each for each in senses if min([row, *each.expansions[:1]]) < size]
        is_sure = all(each.expansions or each.probability >= SURELY_OTHER for each in senses)
        if is_sure and len(own) > 1 and sum(each.share for each in own) > 0.5:
            split[row] = own
    return split


def with_readings(
    classified: Classified,
    lexicon: Lexicon,
    acronyms: Stage,
    readings: Senses,
    split: Senses | None,
) -> Classified:
    """Make an acronym with one sense a synonym of it, and lead any other one way to each reading.

    `split` is None for the user's own terms. Their rivals need not be in the lexicon, so the
    stage of `find_acronyms` has a say in whether an acronym is ambiguous.
    """
    short, long, _, has_rivals = np.array(acronyms.run().details, int).reshape(-1, 4).T
    doubted = {*short.tolist()} - {*short[has_rivals == 0].tolist()} if split is None else set()
    sole = [
        row
        for row, senses in readings.items()
        if len(senses) == 1 and senses[0].expansions and row not in doubted
    ]
    named = [each for senses in readings.values() for each in senses if each.expansions]
    left, right = _rows([(each.row, each.expansions[0]) for each in named])
    is_sole, is_outer = np.isin(left, sole), np.array([left, right]) >= lexicon.size
    # A row from beyond the vocabulary goes first, even if it is the expansion.
    is_backwards = np.where(is_sole, left < right, is_outer[1])
    found = Classified(
        np.where(is_backwards, right, left),
        np.where(is_backwards, left, right),
        np.where(is_sole, Type.SYNONYM, Type.EXPANSION),
        np.where(Pairs.marking(short, long).look_up(left, right), DEFINED, CLIPPED),
        np.array([each.probability for each in named]),
        np.ones(len(named), bool),
    )
    may_be_outer = np.isin(left, [*sole, *(split or ())])
    found = found.where(is_outer.sum(axis=0) <= may_be_outer)
    others = _others(classified, lexicon, readings, sole)
    others = _with_phrases(others, lexicon, Pairs.marking(left[~is_sole], right[~is_sole]))
    return Classified._make(map(np.concatenate, zip(found, others, strict=True)))


def _others(
    classified: Classified, lexicon: Lexicon, readings: Senses, sole: list[int]
) -> Classified:
    """Drop the synonyms of ambiguous acronyms, and the others' long forms but for near misses."""
    ends = np.array([classified.left, classified.right])
    misses = [(row, miss) for row in sole for miss in readings[row][0].expansions[1:]]
    is_miss = Pairs.marking(*np.sort(_rows(misses), axis=0)).look_up(*ends[::-1]) > 0
    is_stray = classified.is_clipped & np.isin(classified.shorter(lexicon), sole) & ~is_miss
    is_ambiguous = np.isin(ends, np.setdiff1d([*readings], sole)).any(axis=0)
    # The acronym alone must not join "star forming" to "star formation".
    capped = classified.probabilities.clip(max=np.where(is_miss, (PUBLISHED + SURE) / 2, 1))
    return classified._replace(probabilities=capped).where(~is_stray & ~is_ambiguous)


def _with_phrases(classified: Classified, lexicon: Lexicon, readings: Pairs) -> Classified:
    """Lead "GC mass" one way to each of its readings. "DM halo" has one, though "DM" has more."""
    phrases = Pairs.marking(*swapped(lexicon.widened, swaps_of(lexicon, readings.ends)))
    ambiguous = np.flatnonzero(np.bincount(phrases.left) > 1)
    is_forwards, is_backwards = np.isin([classified.left, classified.right], ambiguous)
    is_reading, ends = is_forwards | is_backwards, [classified.left, classified.right]
    is_published = (classified.types == Type.SYNONYM) & (classified.left < lexicon.size)
    left, right = np.where(is_backwards, ends[::-1], ends)
    types = np.where(is_reading, Type.EXPANSION, classified.types)
    return classified._replace(left=left, right=right, types=types).where(
        is_published | ~is_reading
    )


def _rows(pairs: list[tuple[int, int]]) -> tuple[Ints, Ints]:
    left, right = np.array(pairs, int).reshape(-1, 2).T
    return left, right
