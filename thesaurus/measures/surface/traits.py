"""Whether two terms are the same sort of expression. Editors seldom list a name under a noun."""

from typing import Any, Literal

import numpy as np

from thesaurus.evidence import Evidence
from thesaurus.ingest.sources import VOCABULARIES
from thesaurus.measures.dictionary.senses import sense_inputs, specialisation
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats, Ints
from thesaurus_etl.text.token_classes import PartOfSpeech


class Traits(Recipe, kw_only=True, frozen=True):
    group = "string"

    trait: Literal["name", "phrase"] = "name"

    def describe(self) -> str:
        return f"in general language, -1 if only one of the terms is a {self.trait}"

    def lacks(self, evidence: Evidence) -> list[str]:
        # Many extracted phrases are mere descriptions. Those that someone listed are all terms.
        return ["extracted terms"] if evidence.sources_of(*VOCABULARIES) else []

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), sense_inputs(evidence)

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        is_name = evidence.lexicon.parts_of_speech[terms.rows] == PartOfSpeech.NAME
        is_phrase = [" " in key for key in terms.keys]
        values = is_phrase if self.trait == "phrase" else np.where(terms.rows >= 0, is_name, np.nan)
        # A field's terms are mostly phrases and names, and belong beside its single words.
        return Mismatch(np.array(values, np.float32) * (1 - specialisation(evidence)))


class Mismatch(Measure):
    def __init__(self, values: Floats) -> None:
        self.values = values

    def score(self, left: Ints, right: Ints) -> Floats:
        scores: Floats = 0 - np.abs(self.values[left] - self.values[right])
        return scores

    def neighbours(self, k: int) -> Pairs:
        """None: being of one sort does not make two terms near."""
        return Pairs.none()


PRESETS = {
    "Same-Name": Traits(trait="name"),
    "Same-Phrase": Traits(trait="phrase"),
}
