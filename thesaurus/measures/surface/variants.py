"""Whether two terms are ways to write one name: spelling variants, or an acronym and its words."""

from functools import partial

import numpy as np

from thesaurus.measures.engines.indicators import Indicators
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.stages import Result, Stage, matrix_result
from thesaurus.terms.variants import term_variants


class Forms(Recipe, kw_only=True, frozen=True):
    group = "string"

    def describe(self) -> str:
        return "1 for variants, or an acronym and its words; 0.5 if the acronym has other meanings"

    def plan(self, resources: Resources) -> Plan:
        inputs = resources.acronyms, resources.lexicon.widened
        return partial(_prepare, resources.stages.define("variants", "", _list_variants, *inputs))


def _list_variants(acronyms: Stage, lexicon: Lexicon) -> Result:
    found = term_variants(acronyms, lexicon)
    sure = [Pairs.marking(*rows) for rows in (found.spellings, found.acronyms, found.phrases)]
    senses = Pairs.marking(*found.acronym_senses)
    listed = Pairs.join(*sure, senses.replace(scores=senses.scores / 2)).distinct()
    return matrix_result(listed.matrix(lexicon.size))


def _prepare(variants: Stage, terms: Terms) -> Measure:
    stored = variants.run()
    is_listed = (terms.rows >= 0) & (terms.rows < stored.details["width"])
    places = np.flatnonzero(is_listed)
    left, right, scores = Pairs.of(stored.matrix.sparse(terms.rows)[:, terms.rows[places]])
    return Indicators(Pairs(left, places[right], scores), is_listed)


PRESETS = {"Other-Form": Forms()}
