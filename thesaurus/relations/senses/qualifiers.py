"""Lists the terms that could name the class or the subject of a sense, with their features."""

import numpy as np

from thesaurus.relations.senses.evidence import Evidence
from thesaurus.relations.senses.groups import Group, Grouped

MOST_STEPS, WORDS_A_CLASS, NEAREST = 5, 2, 2
CLASS_FEATURES = ("steps", "depth", "members", "rank", "order")
Offers = dict[int, dict[str, float]]  # features, by the qualifier's row in the lexicon


def qualifier_offers(evidence: Evidence, term: Grouped, group: Group) -> Offers:
    """Offer a group's classes and subjects, and the words that both its gloss and uses have."""
    topics, lexicon, meaning = evidence.topics, evidence.lexicon, group.meaning
    others = [each for each in term.groups if each is not group]
    contexts, classes = term.uses.contexts[group.uses], _class_words(evidence, group, others)
    subjects = np.array([*evidence.subjects], int)
    nearest = np.argsort(-topics.vectors[subjects] @ (group.centre + meaning.vector), kind="stable")
    shared = [row for row in evidence.telling[group].tolist() if row in meaning.words]
    offered = [
        *classes,
        *meaning.subjects,
        *subjects[nearest[:NEAREST]].tolist(),
        *shared[:NEAREST],
    ]
    own = f" {lexicon.keys[term.row].lower()} "
    rows = [
        row
        for row in dict.fromkeys(offered)
        if row >= 0 and lexicon.is_noun[row] and own not in f" {lexicon.keys[row].lower()} "
    ]
    embedded = evidence.embed([lexicon.labels[row] for row in (term.row, *rows)])
    defined = np.array([evidence.embedded_glosses[each] for each in (group, *others)])
    by_labels, by_glosses = embedded[1:] @ embedded.T, embedded[1:] @ defined.T
    return {
        row: {
            **dict(zip(CLASS_FEATURES, classes.get(row, [np.nan] * 5), strict=True)),
            "near uses": topics.vectors[row] @ group.centre,
            "near meaning": topics.vectors[row] @ meaning.vector,
            "near others": max(topics.vectors[row] @ other.centre for other in others),
            "embedding near term": near[0],
            "embedding near offers": near[1:].mean(),
            "embedding near gloss": glosses[0],
            "embedding lead": glosses[0] - glosses[1:].max(),
            "embedding short of best": glosses[0] - by_glosses[:, 0].max(),
            "in contexts": (contexts == row).any(axis=1).mean(),
            "describes": meaning.words.get(row, 0),
            "place in gloss": meaning.gloss.find(lexicon.labels[row]),
            "is own subject": row in meaning.subjects,
            "size of subject": evidence.subjects.get(row, 0),
            "rarity": topics.weights[row],
            "in vocabulary": row < lexicon.size,
            "words": lexicon.keys[row].count(" ") + 1,
            "letters": len(lexicon.labels[row]),
            "is capitalised": not lexicon.labels[row].islower(),
            "is of name": meaning.is_name,
        }
        for row, near, glosses in zip(rows, by_labels, by_glosses, strict=True)
    }


def _class_words(
    evidence: Evidence, group: Group, others: list[Group]
) -> dict[int, tuple[float, ...]]:
    """Give `CLASS_FEATURES` for the words of the classes that the other groups are not in."""
    shared = {each for other in others for each in evidence.classes[other.meaning.id]}
    classes = evidence.classes[group.meaning.id]
    # A word of two classes keeps the features of the nearer, which comes later.
    farthest_first = sorted((classes[each] for each in classes.keys() - shared), reverse=True)
    return {
        row: (steps, depth, members, rank, order)
        for steps, depth, members, words in farthest_first
        if steps <= MOST_STEPS
        for order, (row, rank) in enumerate(words[:WORDS_A_CLASS])
    }
