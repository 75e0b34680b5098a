"""Whether two terms are ways to write one name: spelling variants, or an acronym and its words."""

from functools import partial

import numpy as np

from thesaurus.measures.engines.indicators import Indicators
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.stages import Stage
from thesaurus.terms.variants import term_variants


class Forms(Recipe, kw_only=True, frozen=True):
    group = "string"

    def describe(self) -> str:
        return "1 for variants, or an acronym and its words; 0.5 if the acronym has other meanings"

    def plan(self, resources: Resources) -> Plan:
        return partial(_prepare, resources.acronyms, resources.lexicon)


def _prepare(acronyms: Stage, lexicon: Lexicon, terms: Terms) -> Measure:
    found, size = term_variants(acronyms, lexicon.widened), lexicon.widened.size
    sure = [Pairs.marking(*rows) for rows in (found.spellings, found.acronyms, found.phrases)]
    senses = Pairs.marking(*found.acronym_senses)
    listed = Pairs.join(*sure, senses.replace(scores=senses.scores / 2)).distinct()
    is_listed = (terms.rows >= 0) & (terms.rows < size)
    rows = np.where(is_listed, terms.rows, size)
    return Indicators(Pairs.of(listed.matrix(size + 1)[rows][:, rows]), is_listed)


PRESETS = {"Other-Form": Forms()}
