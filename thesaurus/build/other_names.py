"""Adds to a draft the synonyms and parents that its terms have outside the vocabulary."""

from dataclasses import replace

import numpy as np

from thesaurus.curation.links import repeated_for, retyped, surest_first
from thesaurus.curation.synonym_sets import group
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Type
from thesaurus.terms.facts import term_facts


def with_other_names(draft: Draft, lexicon: Lexicon) -> Draft:
    """Give a row to each term beyond the vocabulary that the draft's links have.

    One that joins a concept takes its synonym's related terms. An acronym or its expansion is
    left for `with_senses`, and a parent has only its kinds. The others wait for an editor.
    """
    links, size = draft.links, lexicon.size
    heads = group(links, lexicon.labels)
    is_outer, is_joined = links.left >= size, heads[links.left] == heads[links.right]
    is_refused = (links.types == Type.SYNONYM) & ~is_joined
    joining = surest_first(links.where(is_outer & is_joined & (links.types == Type.SYNONYM)))
    names, firsts = np.unique(joining.left, return_index=True)
    names = np.union1d(names, links.left[is_outer & (links.types == Type.EXPANSION)])
    names = np.union1d(names, links.right[links.right >= size])
    likely = retyped(links.where(is_refused), Type.LIKELY_SYNONYM)
    related = repeated_for(links.where(links.types == Type.RELATED), joining.where(firsts))
    links = Links.join(links.where(~(is_refused & is_outer)), likely, related)
    waiting = np.setdiff1d(links.left[links.left >= size], names)

    rows, places = np.r_[names, waiting], np.arange(len(lexicon))
    places[rows] = size + np.arange(len(rows))
    added, nothing = lexicon.at(rows), [None] * len(rows)
    return replace(
        draft,
        labels=[*draft.labels, *added.labels],
        keys=[*draft.keys, *added.keys],
        frequencies=[*draft.frequencies, *lexicon.frequencies[rows].tolist()],
        facts=[*draft.facts, *term_facts(lexicon, rows)],
        definitions=[*draft.definitions, *nothing],
        close_matches=[*draft.close_matches, *nothing],
        links=links.replace(left=places[links.left], right=places[links.right]),
        concept_scores=np.pad(draft.concept_scores, (0, len(rows))),
        waiting=len(waiting),
    )
