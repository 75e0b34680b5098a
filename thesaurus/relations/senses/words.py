"""Decides which words have several senses in the corpus, and names each sense."""

from collections.abc import Iterator, Mapping
from itertools import compress

import numpy as np

from thesaurus.corpus.corpus import Corpus
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.ingest.embedder import Embedder
from thesaurus.learning.correction import columns_of
from thesaurus.learning.trees import Trees
from thesaurus.relations.senses.evidence import Evidence
from thesaurus.relations.senses.features import split_features
from thesaurus.relations.senses.found import Found, sense_of
from thesaurus.relations.senses.groups import Group, Grouped, are_apart, grouped_terms
from thesaurus.relations.senses.qualifiers import qualifier_offers
from thesaurus.relations.senses.topics import Topics, direction
from thesaurus.store.stages import Result, Stage

# Probabilities: that a group has another sense than the largest, and that a qualifier is apt.
# scripts/training/senses.py shows what they give.
DISTINCT, APT = 0.85, 0.6
SIZE_STEP = 0.05  # what a sense gains, as a cosine with a use, by being e times as common


def split_words(
    corpus: Corpus,
    wordnet: Dictionaries,
    vectors: Stage,
    embedder: Embedder | None,
    splits: Trees,
    qualifiers: Trees,
) -> Result:
    """List the senses of the vocabulary's words that surely have several."""
    topics = Topics(wordnet.lexicon, vectors)
    if not (terms := [*grouped_terms(corpus, wordnet, topics)]):
        return Result([])
    evidence, found = Evidence(corpus.index, wordnet, topics, embedder, terms), list[Found]()
    for term in terms:
        found += _senses(evidence, term, named_groups(evidence, term, splits, qualifiers))
    return Result(found)


def named_groups(
    evidence: Evidence, term: Grouped, splits: Trees, qualifiers: Trees
) -> dict[Group, int]:
    """Choose the groups that are senses, each with its qualifier. There are none or several."""
    first, features = term.groups[0], [split_features(evidence, term, each) for each in term.rivals]
    distinct = [*compress(term.rivals, splits.probabilities(columns_of(features)) >= DISTINCT)]
    named: dict[Group, int] = {}
    for group in (first, *distinct) if distinct else ():
        offers = qualifier_offers(evidence, term, group)
        offers = {row: each for row, each in offers.items() if row not in named.values()}
        if offers and all(are_apart(group, each) for each in named):
            probabilities = qualifiers.probabilities(columns_of([*offers.values()]))
            if probabilities.max() >= APT:
                named[group] = [*offers][probabilities.argmax()]
    return named if first in named and len(named) > 1 else {}


def _senses(evidence: Evidence, term: Grouped, named: Mapping[Group, int]) -> Iterator[Found]:
    if not named:
        return
    centres = [direction(np.array([each.centre, each.meaning.vector])) for each in named]
    # A use outside these groups goes to the nearest.
    members = np.array([each.uses for each in named])
    nearness = np.array(centres) @ evidence.topics.of_contexts(term.uses.contexts).T
    owners = np.argmax(members + nearness + SIZE_STEP * np.log(members.mean(axis=1))[:, None], 0)
    lexicon = evidence.lexicon
    for number, (group, qualifier) in enumerate(named.items()):
        label, meaning = lexicon.labels[term.row], group.meaning
        label = label.capitalize() if meaning.is_name else label.lower()
        sense = sense_of(evidence.topics, term.uses, owners == number, centres[number], label)
        classes = evidence.classes[meaning.id].values()
        steps = {row: each.steps for each in classes for row, _ in each.words}
        yield sense._replace(
            qualifier=lexicon.labels[qualifier],
            gloss=meaning.gloss,
            classes=sorted(steps.keys() - {-1, term.row}),
            parent=qualifier if steps.get(qualifier) and qualifier < lexicon.size else None,
        )
