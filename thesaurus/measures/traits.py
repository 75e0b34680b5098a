"""Whether two terms are the same sort of expression. Editors seldom list a verb under a noun."""

from typing import Literal

import numpy as np

from etl.arrays import Floats, Ints
from etl.text.cues import PartOfSpeech
from thesaurus.evidence import Evidence
from thesaurus.measures.measure import Measure, Pairs, Recipe
from thesaurus.terms.lexicon import Terms


class Traits(Recipe, kw_only=True, frozen=True):
    group = "string"

    trait: Literal["part of speech", "name", "phrase"] = "part of speech"

    def describe(self) -> str:
        what = "differ in part of speech" if " " in self.trait else f"are a {self.trait} and not"
        return f"-1 for terms that {what}, else 0"

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        if self.trait == "phrase":
            return Mismatch(np.array([" " in key for key in terms.keys], np.float32))
        parts = evidence.lexicon.parts_of_speech[terms.rows]
        is_name = parts == PartOfSpeech.NAME
        values = is_name if self.trait == "name" else np.where(is_name, PartOfSpeech.NOUN, parts)
        return Mismatch(np.where(terms.rows >= 0, values, np.nan).astype(np.float32))


class Mismatch(Measure):
    def __init__(self, values: Floats) -> None:
        self.values = values

    def score(self, left: Ints, right: Ints) -> Floats:
        scores: Floats = 0 - np.sign(np.abs(self.values[left] - self.values[right]))
        return scores

    def neighbours(self, k: int) -> Pairs:
        """None: being of one sort does not make two terms near."""
        return Pairs(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))


PRESETS = {
    "Same-Speech": Traits(trait="part of speech"),
    "Same-Name": Traits(trait="name"),
    "Same-Phrase": Traits(trait="phrase"),
}
