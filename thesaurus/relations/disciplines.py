"""Places a listed term that is a kind of nothing under the discipline that studies it.

Edited thesauri put "solar flares" under "solar physics". Among extracted terms that would be noise.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Pairs, Type
from thesaurus.relations.predictions import Prediction
from thesaurus_etl.arrays import Flags
from thesaurus_etl.text.languages import language_of

STEM = 6  # letters: enough to join "planetary" to "planet", and "cosmological" to "cosmology"
LEAST_SCORE = 0.1


def named_disciplines(lexicon: Lexicon, is_listed: Flags) -> Pairs:
    """Pair each listed term with the disciplines whose subject its first words name."""
    keys, pairs = lexicon.vocabulary.keys, []
    pattern = language_of(lexicon.language).discipline
    if pattern and is_listed.any():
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
    return Pairs.marking(*np.array([left, right])[:, is_listed[left] & is_listed[right]])


def predict_disciplines(
    named: Pairs, candidates: Pairs, others: Sequence[Prediction]
) -> Prediction:
    """Place only the terms that the other predictions of hierarchy leave without a parent."""
    found = named.replace(scores=candidates.look_up(*named.ends))
    is_placed = np.isin(named.left, np.concatenate([each.left for each in others]))
    best = found.where(~is_placed & (found.scores >= LEAST_SCORE)).best(1)
    reason = "It is the discipline that the other term names."
    return Prediction(reason, Type.BROADER, *best.ends, 0.05)
