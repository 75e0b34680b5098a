"""Holds back the concepts that a language model takes for no terms, until an editor keeps them."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import TypeVar

import numpy as np

from thesaurus.curation.synonym_sets import group
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links

T = TypeVar("T")


def without_refused(draft: Draft, labels: Set[str]) -> Draft:
    """Move the concepts that have these preferred labels to the end, among the terms that wait."""
    heads = group(draft.links, draft.labels).tolist()
    waits = np.array([draft.labels[head] in labels for head in heads], bool)
    waits[draft.size :] = True
    order = np.argsort(waits, kind="stable")
    places = np.argsort(order)

    def moved(column: Sequence[T]) -> list[T]:
        return [column[row] for row in order.tolist()]

    def relinked(links: Links) -> Links:
        return links.replace(left=places[links.left], right=places[links.right])

    return replace(
        draft,
        labels=moved(draft.labels),
        keys=moved(draft.keys),
        frequencies=moved(draft.frequencies),
        facts=moved(draft.facts),
        definitions=moved(draft.definitions),
        close_matches=moved(draft.close_matches),
        links=relinked(draft.links),
        concept_scores=draft.concept_scores[order],
        parents=relinked(draft.parents),
        waiting=int(waits.sum()),
        senses={int(places[row]): sense for row, sense in draft.senses.items()},
    )
