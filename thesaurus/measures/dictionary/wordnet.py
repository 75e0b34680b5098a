"""The six WordNet measures. Each takes the best pair of senses of one part of speech.

That is the best shared ancestor, given the ancestor's weight and what it costs each term to reach
it by its cheapest sense. So a term is one sparse row of ancestors, and no pair walks the graph.
"""

from functools import partial
from typing import Literal, get_args

import numpy as np
from scipy.sparse import csr_array
from sqlalchemy import select

from thesaurus.dictionaries.lookup import Dictionaries
from thesaurus.dictionaries.meanings import meaning_id
from thesaurus.measures.engines.nearest import as_pairs, empty_lists, insert
from thesaurus.measures.engines.sparse import parts
from thesaurus.measures.measure import Measure, Pairwise
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.memo import memoised
from thesaurus.runtime.workers import Workers
from thesaurus.store import tables
from thesaurus_etl.arrays import Floats, Ints, Sparse, compiled, narrowed, pointers

Formula = Literal["path", "leacock-chodorow", "wu-palmer", "resnik", "jiang-conrath", "lin"]
PATH, LEACOCK_CHODOROW, WU_PALMER, RESNIK, JIANG_CONRATH, LIN = range(6)


@compiled
def _similarity(formula: int, weight: float, cost: float) -> float:
    if formula == PATH:  # the cost is the edges between the senses
        return 1 / (cost + 1)
    if formula == LEACOCK_CHODOROW:  # the weight is the hierarchy's height
        return float(np.log(2 * weight / (cost + 1)))
    if formula == WU_PALMER:  # the weight is the ancestor's depth
        return 2 * weight / (cost + 2 * weight)
    if formula == RESNIK:  # from here on it is the ancestor's information content
        return weight
    if formula == JIANG_CONRATH:  # and the cost is that of the two senses
        return 1 / (1 + max(cost - 2 * weight, 0))
    return min(2 * weight / cost, 1) if cost else 1


class WordNet(Recipe, kw_only=True, frozen=True):
    group = "knowledge"
    needs = ("wordnet",)

    formula: Formula = "resnik"

    def describe(self) -> str:
        return f"{self.formula} similarity in WordNet's hierarchy"

    def plan(self, resources: Resources) -> Plan:
        formula = get_args(Formula).index(self.formula)
        return partial(_prepare, formula, resources.dictionaries.wordnet, resources.workers)


def _prepare(formula: int, wordnet: Dictionaries, workers: Workers, terms: Terms) -> Measure:
    taxonomy, senses = wordnet.taxonomy, wordnet.senses(terms)
    nodes = np.searchsorted(taxonomy.meanings, senses.meanings)
    reached = taxonomy.ancestors[nodes].tocoo()
    if formula <= WU_PALMER:
        costs, weights = reached.data - 1, taxonomy.depths
        if formula == LEACOCK_CHODOROW:
            heights = np.zeros_like(weights)
            np.maximum.at(heights, taxonomy.roots, weights)
            heights[: len(taxonomy.meanings)] = weights.max()
            weights = heights[taxonomy.roots]
    else:
        weights = _information(wordnet)
        costs = weights[nodes][reached.row] * (formula != RESNIK)
    cheapest = cheapest_ways(
        senses.terms[reached.row], reached.col, costs, len(terms), len(weights)
    )
    return SharedAncestors(formula, cheapest, weights, workers)


@memoised
def _information(wordnet: Dictionaries) -> Floats:
    table, source_ids = tables.information_content, wordnet.sources.ids
    query = select(table.c.value).where(table.c.source_id.in_(source_ids))
    rows = wordnet.sources.read(query.order_by(meaning_id(table, source_ids)))
    return np.array([*rows, (0,), (0,)], np.float32).ravel()  # the two roots tell nothing


def cheapest_ways(terms: Ints, ancestors: Ints, costs: Floats, size: int, nodes: int) -> Sparse:
    order = np.lexsort((costs, terms * nodes + ancestors))
    first = order[np.diff((terms * nodes + ancestors)[order], prepend=-1) > 0]
    indptr = narrowed(pointers(terms[first], size))
    cells = (costs[first].astype(np.float32), ancestors[first].astype(np.int32), indptr)
    return csr_array(cells, (size, nodes))


class SharedAncestors(Pairwise):
    def __init__(self, formula: int, costs: Sparse, weights: Floats, workers: Workers) -> None:
        self.formula, self.costs, self.weights, self.workers = formula, costs, weights, workers

    def score_run(self, left: Ints, right: Ints) -> Floats:
        return _score(self.formula, self.weights, *parts(self.costs), left, right)

    def neighbours(self, k: int) -> Pairs:
        # Scores fall as costs rise, so only the cheapest few below each ancestor can be nearest.
        size, nodes = self.costs.shape
        terms, ancestors, costs = Pairs.of(self.costs)
        below = Pairs(ancestors, terms, -costs).best(k + 1)
        index = (pointers(below.left, nodes), below.right, -below.scores)
        others, scores = empty_lists(size, k)
        _search(self.formula, self.weights, *parts(self.costs), *index, others, scores)
        return as_pairs(np.arange(size, dtype=np.int32), others, scores)


@compiled
def _score(
    formula: int, weights: Floats, indptr: Ints, nodes: Ints, costs: Floats, left: Ints, right: Ints
) -> Floats:
    scores, own = np.empty(len(left), np.float32), np.full(len(weights), np.inf, np.float32)
    held = range(0)
    for pair in range(len(left)):
        if pair == 0 or left[pair] != left[pair - 1]:
            for cell in held:
                own[nodes[cell]] = np.inf
            held = range(indptr[left[pair]], indptr[left[pair] + 1])
            for cell in held:
                own[nodes[cell]] = costs[cell]
        best = -1.0
        for cell in range(np.uint64(indptr[right[pair]]), np.uint64(indptr[right[pair] + 1])):
            node = np.uint32(nodes[cell])
            if own[node] < np.inf:
                best = max(best, _similarity(formula, weights[node], own[node] + costs[cell]))
        scores[pair] = best if best >= 0 else np.nan
    return scores


@compiled
def _search(
    formula: int,
    weights: Floats,
    indptr: Ints,
    nodes: Ints,
    costs: Floats,
    below_starts: Ints,
    below_terms: Ints,
    below_costs: Floats,
    others: Ints,
    scores: Floats,
) -> None:
    best, met = np.zeros(len(others), np.float32), np.empty(len(others), np.int32)
    for term in range(len(others)):
        count = 0
        for cell in range(indptr[term], indptr[term + 1]):
            for entry in range(below_starts[nodes[cell]], below_starts[nodes[cell] + 1]):
                other = below_terms[entry]
                score = _similarity(formula, weights[nodes[cell]], costs[cell] + below_costs[entry])
                if other != term and score > best[other]:
                    if not best[other]:
                        met[count], count = other, count + 1
                    best[other] = score
        for other in met[:count]:
            insert(others, scores, term, other, best[other])
            best[other] = 0


PRESETS = {
    "WN-Resnik": WordNet(formula="resnik"),
    "WN-Short.Path": WordNet(formula="path"),
    "WN-Leack.Chod.": WordNet(formula="leacock-chodorow"),
    "WN-WuPalmer": WordNet(formula="wu-palmer"),
    "WN-Lin": WordNet(formula="lin"),
    "WN-JiangConrath": WordNet(formula="jiang-conrath"),
}
