"""Whether two terms are ways to write one name: spelling variants, or an acronym and its words."""

from typing import Any, NamedTuple

import numpy as np

from thesaurus.evidence import Evidence
from thesaurus.measures.engines.indicators import Indicators
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus.terms.head_words import swapped, swaps_of
from thesaurus.terms.variants import acronyms, spelling_variants
from thesaurus_etl.arrays import Ints
from thesaurus_etl.text.token_classes import PartOfSpeech

Rows = tuple[Ints, Ints]
USUAL_READING = (
    0.1  # of an acronym's definitions: who searches for CMB wants no core-mantle boundary
)


class OtherForms(NamedTuple):
    """Pairs of the vocabulary's rows."""

    variants: Rows
    acronyms: Rows  # that have one meaning in this corpus, with it
    readings: Rows  # those that have several, with each
    reworded: Rows  # phrases that differ only by a variant or an acronym of one meaning


def other_forms(evidence: Evidence) -> OtherForms:
    def find() -> OtherForms:
        lexicon, (first, second) = evidence.lexicon, spelling_variants(evidence)
        # Tele-Communications is a company, and no way to write "telecommunications".
        is_name = lexicon.parts_of_speech == PartOfSpeech.NAME
        is_name &= [label[0].isupper() for label in lexicon.labels]
        is_common = np.array([label.islower() for label in lexicon.labels])
        is_apart = (is_name[first] & is_common[second]) | (is_common[first] & is_name[second])
        variants = first[~is_apart], second[~is_apart]
        short, long, documents, is_ambiguous = acronyms(evidence)
        # The corpus's "Ti" is mostly titanium, whatever some paper calls TI.
        is_ambiguous |= np.array([lexicon.labels[row].istitle() for row in short], bool)
        is_usual = documents >= USUAL_READING * np.bincount(short, documents)[short]
        plain, readings = (
            (short[each], long[each]) for each in (~is_ambiguous, is_ambiguous & is_usual)
        )
        reworded = swapped(lexicon, swaps_of(lexicon, variants, plain))
        return OtherForms(variants, plain, readings, reworded)

    return evidence.keep("other forms", find)


class Forms(Recipe, kw_only=True, frozen=True):
    group = "string"

    def describe(self) -> str:
        return "1 for variants, or an acronym and its words; 0.5 if the acronym has other meanings"

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), evidence.contents("corpus")

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        forms, size = other_forms(evidence), evidence.lexicon.size
        sure = [Pairs.marking(*rows) for rows in (forms.variants, forms.acronyms, forms.reworded)]
        readings = Pairs.marking(*forms.readings)
        listed = Pairs.join(*sure, readings.replace(scores=readings.scores / 2)).distinct()
        is_listed = (terms.rows >= 0) & (terms.rows < size)
        rows = np.where(is_listed, terms.rows, size)
        return Indicators(Pairs.of(listed.matrix(size + 1)[rows][:, rows]), is_listed)


PRESETS = {"Other-Form": Forms()}
