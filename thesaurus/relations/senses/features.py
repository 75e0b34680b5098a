"""Describes a group of a term's uses against the largest, to tell a second sense from a facet."""

import numpy as np

from thesaurus.relations.senses.evidence import Evidence
from thesaurus.relations.senses.groups import Group, Grouped
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_index import TokenIndex

NEAR = 0.25  # the cosine from which a use lies in a group's topic


def split_features(evidence: Evidence, term: Grouped, other: Group) -> dict[str, float]:
    first, lexicon = term.groups[0], evidence.lexicon
    one, two = first.meaning, other.meaning
    classes = evidence.classes[one.id]
    shared = [classes[each].depth for each in evidence.classes[two.id] if each in classes]
    vectors = evidence.topics.of_contexts(term.uses.contexts)
    nearness = vectors @ np.array([first.centre, other.centre]).T
    own = [
        _own_features(evidence.index, term, vectors, *each)
        for each in ((first, other), (other, first))
    ]
    glosses = np.array([evidence.embedded_glosses[each] for each in (first, other)])
    uses = np.array([evidence.embedded_uses[each] for each in (first, other)])
    fits = uses @ glosses.T
    for each, (fit, rival) in zip(own, (fits[0], fits[1, ::-1]), strict=True):
        each |= {"embedding fit": fit, "embedding lead": fit - rival}
    features = {
        "embedding of glosses alike": glosses[0] @ glosses[1],
        "embedding of uses alike": uses[0] @ uses[1],
        "uses alike": first.centre @ other.centre,
        "meanings alike": one.vector @ two.vector,
        "shared words": len(one.words.keys() & two.words.keys()),
        "shared depth": max(shared, default=0),
        "in groups": sum(each.uses.mean() for each in term.groups),
        "in neither": np.mean(nearness.max(axis=1) < NEAR),
        "in both": np.sum(nearness.min(axis=1) > NEAR) / other.uses.sum(),
        "neighbours alike": _alike(term.uses.words[first.uses], term.uses.words[other.uses]),
        "contexts alike": _alike(*(term.uses.contexts[each.uses] for each in (first, other))),
        "meanings": len(term.meanings),
        "noun prior": sum(each.prior for each in term.meanings),
        "rarity": evidence.topics.weights[term.row],
        "termhood": lexicon.probabilities[term.row] or np.nan,
        "names": one.is_name + two.is_name,
    }
    for name in own[0]:
        values = own[0][name], own[1][name]
        features |= {f"least {name}": min(values), f"most {name}": max(values)}
    return features


def _own_features(
    index: TokenIndex, term: Grouped, vectors: Floats, group: Group, other: Group
) -> dict[str, float]:
    meaning, uses = group.meaning, term.uses.where(group.uses)
    fits = sorted(each.vector @ group.centre for each in term.meanings if each is not meaning)
    forms, fit = uses.forms[uses.forms > 0], meaning.vector @ group.centre
    capitals = index.is_capital[forms].sum() / max(len(forms), 1)
    return {
        "share": group.uses.mean(),
        "documents": len(np.unique(uses.documents)),
        "cohesion": np.mean(vectors[group.uses] @ group.centre),
        "fit": fit,
        "lead over other": fit - other.meaning.vector @ group.centre,
        "lead over all": fit - fits[-1],
        "prior": meaning.prior,
        "subjects": len(meaning.subjects),
        "described": np.isin(uses.contexts, [*meaning.words]).any(axis=1).mean(),
        "free": uses.is_free.mean(),
        "capitals": capitals,
        "wrong case": abs(capitals - meaning.is_name),
        "inflected": index.is_inflected[forms].sum() / max(len(forms), 1),
    }


def _alike(first: Ints, second: Ints) -> float:
    """Find the Bhattacharyya coefficient of two samples of words."""
    (words, counts), (others, other_counts) = (
        np.unique(each[each >= 0], return_counts=True) for each in (first, second)
    )
    _, here, there = np.intersect1d(words, others, return_indices=True)
    return float(
        np.sqrt(counts[here] * other_counts[there] / counts.sum() / other_counts.sum()).sum()
    )
