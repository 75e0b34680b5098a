"""Decides which concepts are parents of which, which are only likely to be, and the instances."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from thesaurus.learning.trees import Trees
from thesaurus.model.pairs import Links, Pairs, Type
from thesaurus.relations.hierarchy.evidence import EvidenceSources, gather
from thesaurus.relations.hierarchy.features import Describer
from thesaurus.relations.predictions import BY_LANGUAGE_MODEL, Prediction
from thesaurus.runtime.workers import slices
from thesaurus.store.stages import Result, StoredStage, matrix_result
from thesaurus_etl.arrays import Flags, Ints, ranges

# Probabilities. A term's first parent is worth more to a reader than any further one.
FIRST_PARENT, FURTHER_PARENT, PROPOSED, POSSIBLE = 0.65, 0.85, 0.45, 0.005
INSTANCE = 0.7
LISTED_ODDS = 0.45  # by which the trees underrate a parent that the user has listed
MOST_PROPOSED = 4  # parents of a term, with those that are published
BLOCK_ROWS = 1000
# The first of these features that a pair has gives the reason.
REASONS = {
    "same head": "They have the same head word.",
    "stated": "The corpus says so.",
    "definition genus": "Its definition says so.",
    "listed": "A dictionary lists it as a kind.",
    "compound": "Its head word is a compound of the broader term's.",
    "dictionary part": "A dictionary lists one of its words as a kind of the broader term's.",
    "stated of heads": "The corpus says so of a kind of the broader term.",
    "corpus name": "The corpus puts the broader term before it, as before a name.",
    "two steps": "Its class is said to be a kind of the broader term.",
    "neighbours' heads": "Terms like it have the broader term as their head.",
    "neighbours' classes": "Terms like it are said to be kinds of the broader term.",
    "other": "Their labels and their uses are those of a kind and its class.",
}


class Hypernyms(NamedTuple):
    """The model's verdicts on the vocabulary. Every label of a concept has the concept's pairs."""

    pairs: Pairs  # of a term and a preferred term that may be its parent, by probability; distinct
    reasons: Ints  # for each pair, its place in REASONS, or the next if a language model chose it
    concepts: Ints  # for each term, its preferred term
    is_instance: Flags


def classify_hypernyms(sources: EvidenceSources, trees: Trees, instance_trees: Trees) -> Result:
    """Store a matrix of concepts by parents. A cell is a probability, plus its reason's place."""
    evidence = gather(sources)
    describer, corpus = Describer(evidence), sources.witnesses.corpus
    concepts = np.flatnonzero(evidence.is_concept & describer.around(evidence.lexicon.judged.rows))
    added = LISTED_ODDS * corpus.lists(evidence.lexicon.vocabulary.labels)

    def judge(members: Ints) -> Pairs:
        left, right, features = describer.describe(members)
        probabilities = expit(logit(trees.probabilities(features)) + added[right]).clip(max=0.999)
        signs = [features.get(name, np.ones(len(left))) > 0 for name in REASONS]
        cells = (np.argmax(signs, axis=0) + probabilities).astype(np.float32)
        return Pairs(left, right, cells).where(probabilities >= POSSIBLE)

    blocks = (concepts[part] for part in slices(len(concepts), BLOCK_ROWS))
    found = Pairs.join(Pairs.none(), *corpus.workers.local.map(judge, blocks))
    is_instance = instance_trees.probabilities(describer.instance_features()) >= INSTANCE
    is_instance &= evidence.is_concept
    details = {"concepts": evidence.concepts, "instances": np.flatnonzero(is_instance)}
    lists = {name: each.tolist() for name, each in details.items()}
    return matrix_result(found.matrix(evidence.lexicon.size), **lists)


def read_hypernyms(stored: StoredStage) -> Hypernyms:
    concepts = np.array(stored.details["concepts"], int)
    found = stored.pairs(len(concepts))
    starts, ends = (np.searchsorted(found.left, concepts + step) for step in (0, 1))
    _, right, cells = found.where(ranges(starts, ends))
    left, reasons = np.repeat(np.arange(len(concepts)), ends - starts), cells.astype(int)
    is_instance = np.isin(concepts, stored.details["instances"])
    return Hypernyms(Pairs(left, right, cells % 1), reasons, concepts, is_instance)


def predict_hypernyms(hypernyms: Hypernyms, published: Pairs | None = None) -> list[Prediction]:
    """A `published` parent stays first, for as long as it is likely enough to be proposed."""
    left, right, probabilities = pairs = hypernyms.pairs
    concepts, published = hypernyms.concepts, published or Pairs.none()
    before = Pairs.marking(concepts[published.left], concepts[published.right])
    stays = (before.look_up(concepts[left], right) > 0) & (probabilities >= PROPOSED)
    ranks = pairs.replace(scores=probabilities + stays).ranks().scores
    is_sure = stays | (probabilities >= np.where(ranks == 1, FIRST_PARENT, FURTHER_PARENT))
    is_wanted = is_sure | ((ranks <= MOST_PROPOSED) & (probabilities >= PROPOSED))
    return [
        Prediction(reason, type, left, right, probabilities).where(
            is_wanted & is_of_type & (hypernyms.reasons == number)
        )
        for type, is_of_type in ((Type.BROADER, is_sure), (Type.LIKELY_BROADER, ~is_sure))
        for number, reason in enumerate([*REASONS.values(), BY_LANGUAGE_MODEL])
    ]


def instances(hypernyms: Hypernyms, links: Links) -> Flags:
    """Tell which terms name one thing. One that has terms under it is a class after all."""
    parents = links.right[(links.types == Type.BROADER) & (links.right < len(hypernyms.concepts))]
    return hypernyms.is_instance & ~np.isin(hypernyms.concepts, hypernyms.concepts[parents])
