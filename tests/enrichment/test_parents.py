"""Invented vocabularies, in which each term is a pair of a field and a kind: "solar telescope"."""

from itertools import product

import numpy as np
import pytest

from thesaurus.enrichment.parents import place, training_set
from thesaurus.enrichment.scheme import Scheme
from thesaurus.enrichment.term_features import TermFeatures
from thesaurus.measures.engines.dense import unit
from thesaurus.model.matrices import marks
from thesaurus.runtime.workers import Workers, slices

SIDE = 12  # fields, and kinds. The first terms are these words alone.
PAIRS = list(product(range(SIDE), range(SIDE, 2 * SIDE)))
SIZE = 2 * SIDE + len(PAIRS)
CONCEPTS = SIZE - SIDE  # the last terms are new


def scheme_of(links, concepts, terms=None):
    rows, (below, above) = np.arange(concepts), np.array(links, int).reshape(-1, 2).T
    labels, parents = marks(rows, rows, concepts, terms or concepts), (below, above)
    size = (concepts, concepts)
    return Scheme(rows, labels, marks(*parents, *size), marks(rows[:0], rows[:0], *size))


@pytest.fixture(scope="module")
def grid():
    """The pairs, in the order of their terms, and the features."""
    pairs = np.random.default_rng(0).permutation(PAIRS)
    texts = np.r_[np.tile(np.arange(2 * SIDE), (2, 1)).T, pairs]
    words = marks(np.repeat(np.arange(SIZE), 2), texts.ravel(), SIZE, 2 * SIDE)
    heads = marks(np.arange(SIZE), texts[:, 1], SIZE, 2 * SIDE)
    rows = np.arange(SIZE)
    nothing, concepts = marks(rows[:0], rows[:0], SIZE, SIZE), marks(rows, rows, SIZE, SIZE)
    return pairs, TermFeatures(unit(words.toarray()), words, heads, nothing, concepts)


def hierarchy(parents):
    return scheme_of(list(zip(range(2 * SIDE, CONCEPTS), parents, strict=False)), CONCEPTS, SIZE)


@pytest.mark.parametrize("facet", [0, 1], ids=["by field", "by kind"])
def test_a_new_term_goes_where_this_vocabulary_would_put_it(grid, facet):
    pairs, terms = grid
    found = place(terms, hierarchy(pairs[:, facet]), Workers(1)).best(1)
    new = found.where(found.left >= CONCEPTS)
    assert new.right.tolist() == pairs[-SIDE:, facet].tolist()
    assert new.scores.min() > 0.8


def test_the_model_of_parents_decides_until_the_vocabulary_has_shown_otherwise(grid):
    pairs, terms = grid
    by_kind = 0.8 * marks(np.arange(2 * SIDE, SIZE), pairs[:, 1], SIZE, SIZE)
    flat = scheme_of([], 2 * SIDE, SIZE)
    for scheme, facet in ((flat, 1), (hierarchy(pairs[:, 0]), 0)):
        found = place(terms._replace(hypernyms=by_kind), scheme, Workers(1)).best(1)
        new = found.where(found.left >= CONCEPTS)
        assert new.right.tolist() == pairs[-SIDE:, facet].tolist()
        assert new.scores.min() > 0.5


@pytest.mark.parametrize("facets", [[0], [0, 1]], ids=["one parent", "two parents"])
def test_a_second_parent_is_missed_only_where_concepts_have_two(grid, facets):
    pairs, terms = grid
    rows = range(2 * SIDE, CONCEPTS)
    links = [(row, pairs[row - 2 * SIDE, facet]) for row in rows for facet in facets]
    last, kind = rows[-1], pairs[len(rows) - 1, 1]
    scheme = scheme_of([link for link in links if link != (last, kind)], CONCEPTS, SIZE)
    found = place(terms, scheme, Workers(1))
    likely = found.where((found.left >= rows[0]) & (found.left <= last) & (found.scores > 0.15))
    assert [*zip(*likely.ends, strict=True)] == [(last, kind)] * (len(facets) - 1)


def test_links_made_at_random_cannot_be_told_from_their_features(grid):
    """They could, if a concept's own link were among its features."""
    scheme = hierarchy(np.random.default_rng(1).integers(2 * SIDE, size=len(PAIRS)))
    features, is_parent, *_ = training_set(grid[1], scheme, Workers(1))
    assert is_parent.sum() > 50
    is_candidate = features["children"] > 0
    for name, feature in features.items():
        if np.ptp(feature[is_candidate]):
            assert abs(np.corrcoef(feature[is_candidate], is_parent[is_candidate])[0, 1]) < 0.12, (
                name
            )


def test_the_number_of_workers_changes_nothing(grid, monkeypatch):
    monkeypatch.setattr("thesaurus.enrichment.parents.slices", lambda size, _: slices(size, 4))
    pairs, terms = grid
    one, three = (place(terms, hierarchy(pairs[:, 0]), Workers(count)) for count in (1, 3))
    assert all(map(np.array_equal, one, three))


def test_a_concept_that_is_taken_out_leaves_its_children_to_its_parents():
    scheme = scheme_of([(0, 1), (1, 2), (2, 3), (2, 4)], 5)
    rest = scheme.without(np.isin(np.arange(5), [1, 2]))
    assert np.argwhere(rest.parents.toarray()).tolist() == [[0, 3], [0, 4]]
    assert rest.is_label.tolist() == [True, False, False, True, True]


def test_a_cycle_does_not_stop_the_walk_upwards():
    scheme = scheme_of([(0, 1), (1, 2), (2, 1), (2, 3)], 4)
    assert scheme.ancestors.toarray()[0].tolist() == [0, 1, 2, 3]
    assert scheme.without(np.isin(np.arange(4), [1, 2])).parents.toarray()[0].tolist() == [
        0,
        0,
        0,
        1,
    ]
