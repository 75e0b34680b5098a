"""All that differs between a project with a base vocabulary and a project without one."""

from typing import NamedTuple

import numpy as np

from thesaurus.model.pairs import Links, Type
from thesaurus_etl.arrays import Flags


class Policy(NamedTuple):
    trusts_draft: bool  # its synonyms, parents and definitions are published without review
    has_expansions: bool  # SKOS has none: an abbreviation is a label like any other
    follows_base: bool  # a decision lapses when the base drops its concept, or what it took in
    needs_place: bool  # a new concept must be accepted under a parent, or as a top concept
    editors_spell: bool  # a new label is written as its editor wrote it, not as the corpus does
    relates_concepts: bool  # `related` holds between whole concepts, not between two labels
    ranks_stated_first: bool  # imported and accepted links score 1, and lead their entries

    def spells(self, action: str, typed: str, label: str) -> bool:
        """Tell whether a label is to be written as it was typed. `prefer` can set its case."""
        return self.editors_spell or (action == "prefer" and typed.casefold() == label.casefold())

    def publishable(self, links: Links, is_established: Flags) -> Links:
        """Give a draft's links the types that they may have without review.

        Only synonyms can join concepts, and only broader and narrower links enter the hierarchy.
        """
        if self.trusts_draft:
            return links
        # A new term's likely synonyms stay concepts of their own, as expansions do.
        is_new = ~(is_established[links.left] & is_established[links.right])
        is_synonym = is_new & np.isin(links.types, (Type.SYNONYM, Type.EXPANSION))
        demoted = links.replace(types=np.where(is_synonym, Type.EXPANSION, Type.RELATED))
        return demoted.where(np.argsort(-demoted.scores, kind="stable"))


WITHOUT_BASE = Policy(
    trusts_draft=True,
    has_expansions=True,
    follows_base=False,
    needs_place=False,
    editors_spell=False,
    relates_concepts=False,
    ranks_stated_first=False,
)
WITH_BASE = Policy._make(not each for each in WITHOUT_BASE)
