"""Decides what each acronym stands for, and shares its uses among those readings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.learning.correction import columns_of
from thesaurus.learning.trees import Trees
from thesaurus.relations.senses.expansions import NEAR, RAREST, Acronym, Expansion, acronyms_of
from thesaurus.relations.senses.found import Found, sense_of
from thesaurus.relations.senses.topics import Topics, direction
from thesaurus.relations.synonyms.prediction import PUBLISHED, Classified
from thesaurus.relations.synonyms.witnesses import Witnesses
from thesaurus.relations.synonyms.wording import Wording
from thesaurus.store.stages import Result, Stage
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_index import TokenIndex
from thesaurus_etl.text.tokens import token

UNKNOWN = -1  # the number of the reading of a use that has none
PRIOR_STEP = 0.05  # what a reading gains, as a cosine with a use, by being e times as common
# Two expansions are one reading if the share of letter pairs that both have, plus half the cosine
# of their topics, reaches this.
SAME_READING = 0.55


class Reading(NamedTuple):
    expansions: list[Expansion]  # the first names it
    probability: float
    usual: float  # the probability that most of the acronym's uses have it, whatever their topics


def find_readings(
    witnesses: Witnesses, vectors: Stage, synonyms: Stage, readings: Trees, usual: Trees
) -> Result:
    """List the senses of the acronyms. `synonyms` is the stage of `classify_synonyms`."""
    topics, found = Topics(witnesses.lexicon, vectors), list[Found]()
    clippings = Classified.of(synonyms).clippings(topics.lexicon)
    wording = Wording(topics.lexicon.language)
    for acronym in acronyms_of(witnesses, topics, clippings):
        features = columns_of([each.features for each in acronym.expansions])
        probabilities = np.maximum(readings.probabilities(features), features["synonym"]).tolist()
        judged = zip(acronym.expansions, probabilities, usual.probabilities(features), strict=True)
        sure = [Reading([each], p, float(q)) for each, p, q in judged if p >= PUBLISHED]
        if sure:
            found += _senses(
                witnesses.corpus.index, topics, acronym, _merged(topics, wording, sure)
            )
    return Result(found)


def _merged(topics: Topics, wording: Wording, readings: Sequence[Reading]) -> list[Reading]:
    """Join each near miss ("star forming") to the reading that is more often defined."""

    def are_alike(first: Expansion, second: Expansion) -> bool:
        alike = wording.likeness(*(topics.lexicon.keys[each.row] for each in (first, second)))
        return bool(alike + max(float(first.centre @ second.centre), 0) / 2 >= SAME_READING)

    def standing(reading: Reading) -> tuple[float, ...]:
        features = reading.expansions[0].features
        return features["definitions"], features["synonym"], features["present"]

    merged: list[Reading] = []
    for reading in sorted(readings, key=standing, reverse=True):
        (own,) = reading.expansions
        if same := [
            each for each in merged if any(are_alike(own, other) for other in each.expansions)
        ]:
            same[0].expansions.append(own)
        else:
            merged.append(reading)
    return merged


def _senses(
    index: TokenIndex, topics: Topics, acronym: Acronym, readings: list[Reading]
) -> Iterator[Found]:
    """If most uses have no reading, and none is likely to be theirs, they are a further sense."""
    shares, owners = acronym.uses.shares, _owners(index, acronym, readings)
    is_unknown, usual = (
        owners == UNKNOWN,
        max(range(len(readings)), key=lambda at: readings[at].usual),
    )
    if shares @ is_unknown <= 0.5:
        owners[is_unknown] = np.bincount(owners[~is_unknown], shares[~is_unknown]).argmax()
    elif readings[usual].usual >= 0.5:
        owners[is_unknown] = usual
    totals = np.bincount(owners - UNKNOWN, shares)
    owners[totals[owners - UNKNOWN] < RAREST] = totals.argmax() + UNKNOWN
    for number in np.unique(owners).tolist():
        own = owners == number
        label = _spelling(index, topics.lexicon.labels[acronym.row], acronym.uses.forms[own])
        sense = sense_of(topics, acronym.uses, own, direction(acronym.vectors[own]), label)
        if number == UNKNOWN:
            yield sense._replace(probability=1 - readings[usual].usual)
        else:
            expansions, probability, _ = readings[number]
            yield sense._replace(
                probability=probability, expansions=[each.row for each in expansions]
            )


def _spelling(index: TokenIndex, label: str, forms: Ints) -> str:
    """Write a reading of "Ti" as "TI", if nearly all of its uses do."""
    written = Counter(token(index.forms[form]) for form in forms.tolist())
    spellings = (each for each in written if each.lower() == label.lower())
    usual = max(spellings, key=written.__getitem__, default=label)
    return usual if written[usual] > 3 * written[label] else label


def _owners(index: TokenIndex, acronym: Acronym, readings: Sequence[Reading]) -> Ints:
    """Give each use the number of the reading that its document has, or else its topic."""
    uses, scores = acronym.uses, list[Floats]()
    for expansions, *_ in readings:
        is_present = np.any([each.is_present for each in expansions], axis=0)
        is_beside = np.isin(uses.contexts, [each.row for each in expansions]).any(axis=1)
        fits = acronym.vectors @ expansions[0].centre
        # "Ti" is not the TI that some paper defines, whatever it is written about.
        in_capitals = index.is_acronym[uses.forms] | (uses.forms == 0)
        is_alike = in_capitals | (not in_capitals[is_present & (uses.forms > 0)].any())
        prior = PRIOR_STEP * np.log(uses.shares @ is_present + RAREST)
        is_possible = is_present | ((fits > NEAR) & is_alike)
        scores.append(np.where(is_possible, fits + prior + is_present + is_beside, -np.inf))
    return np.where(np.isfinite(scores).any(axis=0), np.argmax(scores, axis=0), UNKNOWN)
