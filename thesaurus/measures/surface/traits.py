"""Whether two terms are the same sort of expression. Editors seldom list a name under a noun."""

from functools import partial
from typing import Literal

import numpy as np

from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Catalogue, Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.store.sources import VOCABULARIES
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_classes import PartOfSpeech


class Traits(Recipe, kw_only=True, frozen=True):
    group = "string"

    trait: Literal["name", "phrase"] = "name"

    def describe(self) -> str:
        return f"in general language, -1 if only one of the terms is a {self.trait}"

    def lacks(self, catalogue: Catalogue) -> list[str]:
        # Many extracted phrases are mere descriptions. Those that someone listed are all terms.
        return ["extracted terms"] if catalogue.has(*VOCABULARIES) else []

    def plan(self, resources: Resources) -> Plan:
        return partial(Mismatch, self.trait, resources.lexicon, resources.senses)


class Mismatch(Measure):
    def __init__(self, trait: str, lexicon: Lexicon, senses: SenseModel, terms: Terms) -> None:
        is_name = lexicon.parts_of_speech[terms.rows] == PartOfSpeech.NAME
        is_phrase = [" " in key for key in terms.keys]
        values = is_phrase if trait == "phrase" else np.where(terms.rows >= 0, is_name, np.nan)
        # A field's terms are mostly phrases and names, and belong beside its single words.
        self.values = np.array(values, np.float32) * (1 - senses.specialisation)

    def score(self, left: Ints, right: Ints) -> Floats:
        scores: Floats = 0 - np.abs(self.values[left] - self.values[right])
        return scores

    def neighbours(self, k: int) -> Pairs:
        """None: being of one sort does not make two terms near."""
        return Pairs.none()


PRESETS = {"Same-Name": Traits(trait="name"), "Same-Phrase": Traits(trait="phrase")}
