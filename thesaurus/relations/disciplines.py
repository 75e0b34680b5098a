"""Places a listed term that is a kind of nothing under the discipline that studies it.

Edited thesauri put "solar flares" under "solar physics". Among extracted terms that would be noise.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from thesaurus.evidence import Evidence
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.predictions import Claim
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.languages import language_of

STEM = 6  # letters: enough to join "planetary" to "planet", and "cosmological" to "cosmology"
LEAST_SCORE = 0.1


def named_disciplines(evidence: Evidence) -> tuple[Ints, Ints]:
    """Each term, with the disciplines whose subject its first words name."""
    keys, pairs = evidence.lexicon.vocabulary.keys, []
    pattern = language_of(evidence.config.language).discipline
    if pattern and evidence.is_listed.any():
        stems = [tuple(word[:STEM] for word in key.split()) for key in keys]
        by_subject = defaultdict(list)
        for row, key in enumerate(keys):
            if re.fullmatch(pattern, key.rpartition(" ")[2]):
                by_subject[stems[row][:-1] or stems[row]].append(row)
        pairs = [
            (row, discipline)
            for row, words in enumerate(stems)
            for length in range(1, len(words))
            for discipline in by_subject.get(words[:length], ())
            if row not in by_subject[words[:length]]
        ]
    left, right = np.array(pairs, np.int64).reshape(-1, 2).T
    is_listed = evidence.is_listed[left] & evidence.is_listed[right]
    return left[is_listed], right[is_listed]


def discipline_claim(evidence: Evidence, pairs: Pairs, kinds: Sequence[Claim]) -> Claim:
    """`kinds` are the other claims of hierarchy, which come first."""
    left, right = named_disciplines(evidence)
    found = Pairs(left, right, pairs.look_up(left, right))
    is_placed = np.isin(left, np.concatenate([claim.left for claim in kinds]))
    left, right, _ = found.where(~is_placed & (found.scores >= LEAST_SCORE)).best(1)
    return Claim("It is the discipline that the other term names.", Type.BROADER, left, right, 0.05)
