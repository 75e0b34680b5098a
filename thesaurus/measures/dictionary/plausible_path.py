"""WordNet's path measure, where a sense that fits the corpus badly is further away."""

from functools import partial

import numpy as np

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import renumbered
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.dictionary.wordnet import PATH, SharedAncestors, cheapest_ways
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms

DETOUR = 0.3  # in edges, for each factor e that a sense is less plausible by


class PlausiblePath(Recipe, kw_only=True, frozen=True):
    group = "knowledge"
    needs = ("wordnet",)

    def describe(self) -> str:
        return "path similarity in WordNet's hierarchy, between senses that fit the corpus"

    def plan(self, resources: Resources) -> Plan:
        return partial(_prepare, resources.senses)


def _prepare(model: SenseModel, terms: Terms) -> Measure:
    wordnet, senses = model.dictionaries.wordnet, glossary(model.dictionaries, terms)
    taxonomy, sources = wordnet.taxonomy, (model.dictionaries.sources.ids, wordnet.sources.ids)
    meanings = renumbered(senses.meanings[senses.places], *sources)
    chosen = np.flatnonzero(meanings >= 0)
    reached = taxonomy.ancestors[np.searchsorted(taxonomy.meanings, meanings[chosen])].tocoo()
    owners, weights = senses.terms[chosen], model.weights(terms)[chosen]
    costs = reached.data - 1 - DETOUR * np.log(weights.clip(1e-20))[reached.row]
    ways = cheapest_ways(owners[reached.row], reached.col, costs, len(terms), len(taxonomy.roots))
    return SharedAncestors(PATH, ways, taxonomy.depths, model.workers)


PRESETS = {"Link-Path": PlausiblePath()}
