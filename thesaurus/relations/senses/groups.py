"""Groups a term's uses by topic, and then joins the topics that have one meaning in a wordnet.

Topics alone would not do: "density" has as many as "organ", and they lie as far apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from thesaurus.corpus.corpus import Corpus
from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.relations.senses.meanings import Meaning, meanings_of
from thesaurus.relations.senses.topics import Topics, direction
from thesaurus.relations.senses.uses import Uses, sample_uses
from thesaurus.runtime.workers import slices
from thesaurus_etl.arrays import Flags, Floats

SAMPLED_USES, LEAST_COVERED = 140, 0.35  # a count, and the share of them that must be in groups
RAREST_TERM, BLOCK_TERMS = 20, 4000
LEAST_FIT, MOST_ALIKE = 0.47, 0.35  # cosines: of a sense with its meaning, and of two senses
SAME_TOPIC = 0.1  # the least mean cosine between the uses of two clusters that merge
FEWEST_USES, MOST_GROUPS = 6, 4
LEAST_MATCH, SAME_MEANING = 0.4, 0.55  # cosines of a meaning: with a cluster, and with another
NEAR_MATCH = 0.15  # a meaning that falls short of a cluster's best by less will do for it
PRIOR_STEP = 0.03  # what a meaning gains by being e times as usual


@dataclass(frozen=True, eq=False)
class Group:
    uses: Flags
    meaning: Meaning
    centre: Floats


class Grouped(NamedTuple):
    """A term whose uses fall into several groups."""

    row: int
    uses: Uses
    meanings: Sequence[Meaning]
    groups: list[Group]  # the largest first
    rivals: list[Group]  # those that may have another sense than the largest


def grouped_terms(corpus: Corpus, wordnet: Dictionaries, topics: Topics) -> Iterator[Grouped]:
    """Find the vocabulary's nouns, acronyms aside, that may have several meanings in the corpus."""
    lexicon = topics.lexicon
    rows, is_word = lexicon.judged.rows, [label[1:].islower() for label in lexicon.judged.labels]
    is_common = lexicon.is_noun & (lexicon.frequencies >= RAREST_TERM)
    rows = rows[is_common[rows] & np.array(is_word, bool)]
    rows = rows[np.bincount(wordnet.senses(lexicon.at(rows)).terms, minlength=len(rows)) > 1]
    for part in slices(len(rows), BLOCK_TERMS):
        meanings = meanings_of(wordnet, topics, rows[part])
        for uses in sample_uses(corpus, lexicon, np.array([*meanings]), SAMPLED_USES).by_term():
            if len(uses.terms) < 2 * FEWEST_USES:
                continue
            row = int(uses.terms[0])
            groups = groups_of(topics.of_contexts(uses.contexts), meanings[row])
            fitting = [each for each in groups if each.centre @ each.meaning.vector >= LEAST_FIT]
            rivals = [each for each in fitting if are_apart(groups[0], each)]
            covered = sum(each.uses.mean() for each in groups)
            if rivals and groups[0] in fitting and covered >= LEAST_COVERED:
                # A copy, or the whole block of uses would stay in memory.
                yield Grouped(row, Uses._make(map(np.copy, uses)), meanings[row], groups, rivals)


def are_apart(first: Group, second: Group) -> bool:
    return bool(first.centre @ second.centre < MOST_ALIKE)


def groups_of(vectors: Floats, meanings: Sequence[Meaning]) -> list[Group]:
    """List the largest groups among the contexts of a term's uses, largest first."""
    groups: list[tuple[Flags, Meaning]] = []
    for uses in clusters_of(vectors):
        centre = direction(vectors[uses])
        fits = {each: each.vector @ centre + PRIOR_STEP * np.log(each.prior) for each in meanings}
        best = max(meanings, key=fits.__getitem__)
        if best.vector @ centre < LEAST_MATCH:
            continue
        for earlier, own in groups:
            if own.vector @ best.vector > SAME_MEANING or fits[own] > fits[best] - NEAR_MATCH:
                earlier |= uses
                break
        else:
            groups.append((uses, best))
    groups.sort(key=lambda group: -group[0].sum())
    return [Group(uses, own, direction(vectors[uses])) for uses, own in groups[:MOST_GROUPS]]


def clusters_of(vectors: Floats) -> list[Flags]:
    """Cluster by average linkage, and list the clusters that are large enough, largest first."""
    distances = (1 - vectors @ vectors.T)[~np.tri(len(vectors), dtype=bool)].clip(0)
    numbers = fcluster(linkage(distances, "average"), 1 - SAME_TOPIC, "distance")
    sizes = np.bincount(numbers)
    largest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= FEWEST_USES)]
    return [numbers == each for each in largest]
