"""WordNet's path measure, where a sense that fits the corpus badly is further away."""

from typing import Any

import numpy as np

from thesaurus.dictionaries.glossary import glossary
from thesaurus.dictionaries.meanings import renumbered
from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import DICTIONARIES
from thesaurus.measures.dictionary.senses import sense_inputs, sense_weights
from thesaurus.measures.dictionary.wordnet import (
    PATH,
    SharedAncestors,
    cheapest_ways,
    read_taxonomy,
)
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms

DETOUR = 0.3  # in edges, for each factor e that a sense is less plausible by


class PlausiblePath(Recipe, kw_only=True, frozen=True):
    group = "knowledge"
    needs = ("wordnet",)

    def describe(self) -> str:
        return "path similarity in WordNet's hierarchy, between senses that fit the corpus"

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), sense_inputs(evidence)

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        taxonomy, senses = read_taxonomy(evidence), glossary(evidence, terms)
        sources = evidence.source_ids(*DICTIONARIES), evidence.source_ids("wordnet")
        meanings = renumbered(senses.meanings[senses.places], *sources)
        chosen = np.flatnonzero(meanings >= 0)
        reached = taxonomy.ancestors[np.searchsorted(taxonomy.meanings, meanings[chosen])].tocoo()
        owners, weights = senses.terms[chosen], sense_weights(evidence, terms)[chosen]
        costs = reached.data - 1 - DETOUR * np.log(weights.clip(1e-20))[reached.row]
        ways = cheapest_ways(
            owners[reached.row], reached.col, costs, len(terms), len(taxonomy.roots)
        )
        return SharedAncestors(PATH, ways, taxonomy.depths, evidence.workers)


PRESETS = {"Link-Path": PlausiblePath()}
