"""Hierarchies of any shape, and of depths at which a walk for each link would not finish."""

import random
from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array

from tests.drafts import make_draft
from thesaurus.curation.assembly import Assembly
from thesaurus.curation.graph import ConceptGraph
from thesaurus.dictionaries.taxonomy import MOST_LEVELS, Taxonomy
from thesaurus.enrichment.scheme import FARTHEST_ANCESTOR, Scheme
from thesaurus.model.decision import Decision
from thesaurus.model.edition import Edition
from thesaurus.model.hierarchy import Hierarchy
from thesaurus.model.matrices import marks
from thesaurus.model.pairs import Type
from thesaurus_etl.errors import UserError

SIZE = 12


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_the_powers_of_the_matrix(seed):
    chance, pairs = random.Random(seed), [*product(range(SIZE), repeat=2)]
    for _ in range(100):
        links, synonyms = (chance.sample(pairs, chance.randrange(most)) for most in (20, 3))
        step, same = np.zeros((SIZE, SIZE), bool), np.eye(SIZE, dtype=bool)
        for pair in links:
            step[pair] = True
        for one, other in synonyms:
            same[one, other] = same[other, one] = True
        same = np.linalg.matrix_power(same, SIZE)
        step = same @ step @ same
        under = step @ np.linalg.matrix_power(step | same, SIZE)

        hierarchy = Hierarchy(links, synonyms)
        assert [hierarchy.is_under(*pair) for pair in pairs] == under.ravel().tolist()
        assert [hierarchy.is_implied(*pair) for pair in pairs] == (step @ under).ravel().tolist()
        assert np.array_equal(hierarchy.are_in_line(*np.array(pairs).T), (under | under.T).ravel())
        assert hierarchy.inherited({term: {str(term)} for term in range(SIZE)}) == {
            term: {*map(str, np.flatnonzero(row))} for term, row in enumerate(under) if row.any()
        }


def chain(depth):
    return [(f"a{level + 1}", f"a{level}") for level in range(depth)]


def ladder(depth):
    return [(f"{a}{n + 1}", f"{b}{n}") for n in range(depth) for a, b in product("ab", "ab")]


def cycle(depth):
    return [*chain(depth), ("a0", f"a{depth}")]


@pytest.mark.parametrize("order", ["given", "reversed", "shuffled"])
@pytest.mark.parametrize("shape", [chain, ladder, cycle])
def test_decisions_and_guesses_take_a_few_steps_each(shape, order, monkeypatch):
    walk, steps, chance = ConceptGraph._walk, [], random.Random(0)

    def counted(*arguments, **options):
        for each in walk(*arguments, **options):
            steps.append(each)
            yield each

    monkeypatch.setattr(ConceptGraph, "_walk", counted)
    links = shape(600)[:: -1 if order == "reversed" else 1]
    if order == "shuffled":
        chance.shuffle(links)
    labels = sorted({label for link in links for label in link})
    guesses = [(*chance.sample(range(len(labels)), 2), Type.BROADER) for _ in range(200)]
    decisions = [Decision("accept", *link, "broader", None, None, *link) for link in links]
    assembly = Assembly(make_draft(labels, guesses), decisions)
    rows, refused = assembly.edition(Edition(), "").relations, assembly.decided.refused

    assert [*refused] == decisions[-1:] * (shape is cycle)
    assert all(" < ... < " in reason for reason in refused.values())
    upward = rows.where(rows.types == Type.BROADER)
    found = {(labels[a], labels[b]) for a, b in zip(upward.left, upward.right, strict=True)}
    assert found == set(links[: len(links) - len(refused)])
    assert len(steps) < 50 * len(links)


def test_the_features_of_a_deep_vocabulary_grow_with_its_size():
    rows = np.arange(2000)
    parents = marks(rows[1:], rows[:-1], 2000, 2000)
    ancestors = Scheme(rows, parents, parents, parents).ancestors
    assert np.array_equal(np.diff(ancestors.indptr), rows.clip(max=FARTHEST_ANCESTOR))


def test_a_wordnet_past_the_limit_of_depth_is_refused():
    def depth(levels):
        nodes = np.arange(levels + 1)  # the last is the root
        parents = csr_array(marks(nodes[:-1], nodes[1:], levels + 1, levels + 1).astype(bool))
        return Taxonomy(nodes[:-1], np.full(levels + 1, levels), parents).depths.max()

    assert depth(MOST_LEVELS) == MOST_LEVELS + 1
    with pytest.raises(UserError, match=f"limit of {MOST_LEVELS} levels"):
        depth(MOST_LEVELS + 1)
