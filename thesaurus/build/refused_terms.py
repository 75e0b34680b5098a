"""Holds back the concepts that a language model takes for no terms, until an editor keeps them."""

from collections.abc import Set

import numpy as np

from thesaurus.curation.synonym_sets import group
from thesaurus.model.draft import Draft


def without_refused(draft: Draft, labels: Set[str]) -> Draft:
    """Move the concepts that have these preferred labels to the end, among the terms that wait."""
    heads = group(draft.links, draft.labels).tolist()
    waits = np.array([draft.labels[head] in labels for head in heads], bool)
    waits[draft.size :] = True
    return draft.at(np.arange(len(waits)), waits)
