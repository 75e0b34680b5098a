"""The paper's two fusions, and what all families that are made of other measures share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from thesaurus.measures.planned import Fused, MemberScores, Planned
from thesaurus.measures.recipe import Catalogue, Plan, Recipe
from thesaurus.measures.resources import Resources
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.runtime.memo import memoised
from thesaurus_etl.arrays import Floats, Ints


class Composite(Recipe, kw_only=True, frozen=True):
    """A family that is made of other measures, and does without those that the project lacks."""

    group = "combined"
    is_fusion = True

    members: Annotated[tuple[str, ...], Meta(min_length=1)]

    def uses(self) -> list[str]:
        return list(self.members)

    def lacks(self, catalogue: Catalogue) -> list[str]:
        wants = [catalogue.recipe(name).lacks(catalogue) for name in self.members]
        return wants[0] if all(wants) else []


def mean_of_known(columns: Iterable[Floats]) -> Floats:
    total: Any = 0
    count: Any = 0
    for column in columns:
        total, count = total + np.nan_to_num(column), count + ~np.isnan(column)
    mean: Floats = np.where(count > 0, total / np.maximum(count, 1), np.nan).astype(np.float32)
    return mean


class SimilarityFusion(Composite, kw_only=True, frozen=True):
    """The mean of the members' scores, each first mapped to 0..1."""

    def describe(self) -> str:
        return f"mean of normalised scores: {', '.join(self.members)}"

    def plan(self, resources: Resources) -> Plan:
        return partial(MeanOfScores, resources.members(self))


class MeanOfScores(Fused):
    def combine(self, left: Ints, right: Ints, scores: MemberScores) -> Floats:
        def normalised(member: Planned) -> Floats:
            scale = member.scale
            # Some measures have no maximum; tanh bounds them and, unlike clipping, makes no ties.
            share: Floats = np.maximum(scores(member) - scale.low, 0) / (scale.high - scale.low)
            return np.tanh(share, out=share)

        return mean_of_known(map(normalised, self.members))


class RelationFusion(Composite, kw_only=True, frozen=True):
    """The share of the members that have `right` among the nearest neighbours of `left`."""

    k: Annotated[int, Meta(ge=1, le=200)] | Annotated[str, Meta(pattern=r"^\d\d?(\.\d+)?%$")] = 50
    min_score: float = 0  # the paper's γ, on the scale where a member's scores run from 0 to 1

    def describe(self) -> str:
        return f"relation fusion of the nearest {self.k}: {', '.join(self.members)}"

    def plan(self, resources: Resources) -> Plan:
        return partial(Votes, resources.members(self), k=self.k, min_score=self.min_score)


@dataclass(frozen=True, eq=False)
class Votes(Fused):
    k: int | str
    min_score: float

    def combine(self, left: Ints, right: Ints, scores: MemberScores) -> Floats:
        def votes(member: Planned) -> Floats:
            scale, found, bar = member.scale, scores(member), self._bars(member, left)[left]
            least = scale.low + self.min_score * (scale.high - scale.low)
            # The search and the scoring of one pair may round differently.
            is_near = (found >= bar - 1e-5 * np.abs(bar)) & (found > least)
            return np.where(np.isnan(found) | np.isnan(bar), np.nan, is_near)

        return mean_of_known(map(votes, self.members))

    def _bars(self, member: Planned, asked: Ints) -> Floats:
        """Find the score that it takes to be among each term's nearest in the vocabulary."""
        terms, lexicon, bars = self.terms, member.lexicon, np.full(len(self.terms), np.nan)
        if isinstance(self.k, int):
            nearest, lowest = member.neighbours(self.k), np.full(lexicon.size, np.nan)
            np.fmin.at(lowest, nearest.left, nearest.scores)
            is_listed = (terms.rows >= 0) & (terms.rows < lexicon.size)
            bars[is_listed] = lowest[terms.rows[is_listed]]
            return bars
        # A percentile can be told from a sample, and so for a term outside the vocabulary too.
        percent, measure = float(self.k[:-1]), member.prepare(_with_sample(lexicon, terms))
        if (own := measure.percentile_bars(percent)) is not None:
            return own
        asked, others = np.unique(asked), len(terms) + np.arange(len(lexicon.sample))
        for part in np.array_split(asked, len(asked) // 2000 + 1):
            pairs = np.repeat(part, len(others)), np.tile(others, len(part))
            found = measure.score(*pairs).reshape(len(part), len(others))
            places = (~np.isnan(found)).sum(axis=1) * percent // 100
            bars[part] = -np.sort(-found)[np.arange(len(part)), places.astype(int)]
        return bars


@memoised
def _with_sample(lexicon: Lexicon, terms: Terms) -> Terms:
    return terms + lexicon.sample


_GROUPS: dict[int, tuple[str, ...]] = {}
_GROUPS[4] = ("WN-Resnik", "BDA-3-5000", "SDA-21-100000", "Def-WktWiki-1000")
_GROUPS[8] = (*_GROUPS[4], "WN-WuPalmer", "LSA-Tasa", "Def-WN-GlossVec.", "Def-WN-Ext.Lesk")
_GROUPS[14] = (
    *_GROUPS[8],
    *("WN-Leack.Chod.", "WN-Lin", "WN-JiangConrath", "NGD-Factiva", "NGD-Yahoo", "NGD-GoogleWiki"),
)

PRESETS = {
    **{f"Cmb-Avg-{size}": SimilarityFusion(members=group) for size, group in _GROUPS.items()},
    **{
        f"Cmb-Rel-{size}": RelationFusion(members=group, k="20%") for size, group in _GROUPS.items()
    },
    # A fifth of a whole vocabulary would be thousands of terms.
    "paper": RelationFusion(members=_GROUPS[8]),
}
