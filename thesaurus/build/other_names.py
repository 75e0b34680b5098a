"""Adds to a draft the synonyms that its terms have outside the vocabulary."""

from dataclasses import replace

import numpy as np

from thesaurus.curation.links import retyped, surest_first
from thesaurus.curation.synonym_sets import group
from thesaurus.model.draft import Draft
from thesaurus.model.lexicon import Lexicon
from thesaurus.model.pairs import Links, Type
from thesaurus.terms.facts import term_facts
from thesaurus_etl.arrays import ranges


def with_other_names(draft: Draft, lexicon: Lexicon) -> Draft:
    """Give a row to each term beyond the vocabulary that the draft's links start from.

    One that joins a concept takes its synonym's related terms. The others wait for an editor.
    """
    links, size = draft.links, lexicon.size
    heads = group(links, lexicon.labels)
    is_outer, is_joined = links.left >= size, heads[links.left] == heads[links.right]
    is_refused = (links.types == Type.SYNONYM) & ~is_joined
    joining = surest_first(links.where(is_outer & is_joined & (links.types == Type.SYNONYM)))
    names, firsts = np.unique(joining.left, return_index=True)
    likely = retyped(links.where(is_refused), Type.LIKELY_SYNONYM)
    related = _related(links, joining.where(firsts))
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
        links=links.replace(left=places[links.left]),
        concept_scores=np.pad(draft.concept_scores, (0, len(rows))),
        waiting=len(waiting),
    )


def _related(links: Links, synonyms: Links) -> Links:
    """Repeat the related links of each synonym's second term for its first."""
    related = links.where(links.types == Type.RELATED)
    related = related.where(np.argsort(related.left, kind="stable"))
    starts, ends = (np.searchsorted(related.left, synonyms.right + step) for step in (0, 1))
    return related.where(ranges(starts, ends)).replace(left=np.repeat(synonyms.left, ends - starts))
