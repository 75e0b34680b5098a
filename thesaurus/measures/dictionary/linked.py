"""Measures of how plainly a dictionary links two terms, in the senses that the corpus uses."""

from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta

from thesaurus.dictionaries.glossary import glossary
from thesaurus.measures.dictionary.links import LINKS, Link, dictionary_links
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.engines.indicators import Indicators
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs

ONE_SIDED = 0.25  # the weight of the other term's sense, when the link does not say which it is


class Linked(Recipe, kw_only=True, frozen=True):
    group = "knowledge"
    needs = ("dictionary",)

    links: Annotated[tuple[Link, ...], Meta(min_length=1)]

    def describe(self) -> str:
        return f"dictionary links between plausible senses: {', '.join(self.links)}"

    def plan(self, resources: Resources) -> Plan:
        return partial(_prepare, resources.senses, self.links)


def _prepare(model: SenseModel, types: tuple[Link, ...], terms: Terms) -> Measure:
    links, defined = dictionary_links(model, terms), glossary(model.dictionaries, terms).terms
    left, right, weights = links.strongest(terms, *types)
    back = links.strongest(terms, *LINKS).look_up(right, left)
    is_known = np.isin(range(len(terms)), np.r_[defined, links.terms])
    strengths = (weights * np.where(back > 0, back, ONE_SIDED)) ** 0.25
    return Indicators(Pairs(left, right, strengths.astype(np.float32)), is_known)


PRESETS = {
    "Link-Synonym": Linked(links=("synonym", "listed synonym", "variant", "redirect")),
    "Link-Equivalent": Linked(links=("equivalent", "similar")),
    "Link-Hypernym": Linked(links=("hypernym", "genus")),
    "Link-Antonym": Linked(links=("antonym",)),
    "Link-Other": Linked(links=("derivation", "other")),
}
