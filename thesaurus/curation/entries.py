"""The published rows of a kept vocabulary. Its hierarchy and its synonyms hold no guess."""

from dataclasses import replace

import numpy as np

from thesaurus.curation import assembly
from thesaurus.curation.assembly import Assembly, Pairs, Status, among, both_ways
from thesaurus.curation.decisions import renumbered
from thesaurus.curation.grown import Grown
from thesaurus.model.draft import Draft
from thesaurus.model.pairs import Links, Type


def open_links(grown: Grown, links: Links) -> Links:
    """Those of a build's guesses that neither the vocabulary nor an editor has settled."""
    concepts, is_shown = grown.concepts, grown.is_shown
    is_open = is_shown[links.left] & is_shown[links.right] & ~among(links, concepts, grown.settled)
    is_open &= ~grown.structure.hierarchy.are_in_line(links.left, links.right)
    return links.where(is_open & (concepts[links.left] != concepts[links.right]))


def entries(grown: Grown) -> tuple[Draft, Assembly]:
    """Numbered without the terms that are not published."""
    concepts, structure = grown.concepts, grown.structure
    groups = structure.groups.items()
    synonyms = [(term, other) for term, members in groups for other in members if other != term]
    links = Links.join(
        _stated(Type.BROADER, grown.broader),
        _stated(Type.NARROWER, [(parent, child) for child, parent in grown.broader]),
        _stated(Type.RELATED, grown.related),
    )
    stated = Links.join(
        _stated(Type.SYNONYM, synonyms), assembly.for_whole_concepts(links, concepts)
    )
    guesses = _guesses(grown)
    # An entry lists what is stated by type, in the usual order, and then the guesses.
    precedence = np.argsort([Type.RELATED, Type.NARROWER, Type.BROADER, Type.SYNONYM])
    merits = np.r_[precedence[stated.types] + guesses.scores.max(initial=0) + 1, guesses.scores]
    rows, ranks = assembly.ranked(Links.join(stated, guesses), grown.draft.labels, merits)

    is_inner = concepts[rows.left] == concepts[rows.right]
    is_stated = is_inner | among(rows, concepts, both_ways(grown.broader) + grown.related)
    is_theirs = is_inner | among(rows, concepts, both_ways(structure.broader + structure.related))
    is_theirs &= (
        np.minimum(grown.statuses[rows.left], grown.statuses[rows.right]) == Status.IMPORTED
    )
    statuses = np.select(
        [is_theirs, is_stated], [Status.IMPORTED, Status.ACCEPTED], Status.PROPOSED
    )

    places, is_shown = np.cumsum(grown.is_shown) - 1, grown.is_shown
    rows = rows.replace(left=places[rows.left], right=places[rows.right])
    done = Assembly(places[concepts[is_shown]], rows, ranks, statuses, grown.statuses[is_shown])
    return renumbered(_without_guessed_meanings(grown), is_shown), done


def _without_guessed_meanings(grown: Grown) -> Draft:
    """To accept a term is not to accept what a dictionary says of it."""
    draft, is_open = grown.draft, (~grown.is_established).tolist()
    definitions, matches = (
        [each if shown else None for each, shown in zip(values, is_open, strict=True)]
        for values in (draft.definitions, draft.close_matches)
    )
    return replace(draft, definitions=definitions, close_matches=matches)


def _stated(kind: Type, pairs: Pairs) -> Links:
    left, right = np.array(pairs, np.int32).reshape(-1, 2).T
    certain = np.ones(len(pairs), np.float32)
    return Links(left, right, certain, np.full(len(pairs), kind, np.int32), certain)


def _guesses(grown: Grown) -> Links:
    """A new term's likely synonyms stay concepts of their own, as expansions do."""
    links = open_links(grown, grown.draft.links)
    is_new = ~(grown.is_established[links.left] & grown.is_established[links.right])
    is_synonym = is_new & np.isin(links.types, (Type.SYNONYM, Type.EXPANSION))
    types = np.where(is_synonym, Type.EXPANSION, Type.RELATED)
    links = links.replace(right=grown.concepts[links.right], types=types)
    return assembly.first_of_each_pair(links.where(np.lexsort((-links.scores, ~is_synonym))))
