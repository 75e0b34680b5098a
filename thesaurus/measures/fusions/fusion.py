"""Measures whose inputs are measures. Each uses the members that can judge a pair."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from thesaurus.evidence import Evidence
from thesaurus.measures import stored
from thesaurus.measures.measure import Measure, Recipe
from thesaurus.model.lexicon import Terms
from thesaurus.model.pairs import Pairs
from thesaurus_etl.arrays import Floats, Ints

# Gives a member's scores for the pairs in hand.
MemberScores = Callable[[str], Floats]


class Composite(Recipe, kw_only=True, frozen=True):
    """A family that is made of other measures, and does without those that the project lacks."""

    group = "combined"

    members: Annotated[tuple[str, ...], Meta(min_length=1)]

    def uses(self) -> list[str]:
        return list(self.members)

    def available(self, evidence: Evidence) -> list[str]:
        names = map(evidence.name, self.uses())
        return [name for name in names if not evidence.recipes[name].lacks(evidence)]

    def lacks(self, evidence: Evidence) -> list[str]:
        return [] if self.available(evidence) else evidence.recipe(self.members[0]).lacks(evidence)

    def member_inputs(self, evidence: Evidence) -> Any:
        return [evidence.recipe(name).inputs(evidence) for name in self.available(evidence)]

    def inputs(self, evidence: Evidence) -> Any:
        return super().inputs(evidence), self.member_inputs(evidence)


class Fusion(Composite, kw_only=True, frozen=True):
    def combine(
        self, evidence: Evidence, terms: Terms, left: Ints, right: Ints, scores: MemberScores
    ) -> Floats:
        raise NotImplementedError

    def searchers(self, evidence: Evidence) -> list[str]:
        """The members whose neighbours are the candidates. A search engine can only judge those."""
        found = []
        for name in self.available(evidence):
            if not (recipe := evidence.recipes[name]).live_sources(evidence):
                found.append(name)
            elif isinstance(recipe, Fusion):
                found += recipe.searchers(evidence)
        return found

    def live_sources(self, evidence: Evidence) -> list[str]:
        members = (evidence.recipes[name] for name in self.available(evidence))
        return sorted({source for member in members for source in member.live_sources(evidence)})

    def prepare(self, evidence: Evidence, terms: Terms) -> Measure:
        return Fused(self, evidence, terms)


class Fused(Measure):
    def __init__(self, recipe: Fusion, evidence: Evidence, terms: Terms) -> None:
        self.recipe, self.evidence, self.terms = recipe, evidence, terms

    def score(self, left: Ints, right: Ints) -> Floats:
        def scores(name: str) -> Floats:
            return self.evidence.measure(name, self.terms).score(left, right)

        return self.recipe.combine(self.evidence, self.terms, left, right, scores)

    def neighbours(self, k: int) -> Pairs:
        left, right = candidates(self.evidence, self.recipe.searchers(self.evidence), k)
        return Pairs(left, right, self.score(left, right)).best(k)


def candidates(evidence: Evidence, names: Iterable[str], k: int, *more: Pairs) -> tuple[Ints, Ints]:
    """The vocabulary's pairs that any of these measures has among its k nearest, and `more`."""
    return union([*(stored.neighbours(evidence, name, k) for name in names), *more])


def union(found: Iterable[Pairs]) -> tuple[Ints, Ints]:
    left, right, _ = Pairs.join(*found).distinct()
    return left.astype(np.int32), right.astype(np.int32)


def mean_of_known(columns: Iterable[Floats]) -> Floats:
    total: Any = 0
    count: Any = 0
    for column in columns:
        total, count = total + np.nan_to_num(column), count + ~np.isnan(column)
    mean: Floats = np.where(count > 0, total / np.maximum(count, 1), np.nan).astype(np.float32)
    return mean


class SimilarityFusion(Fusion, kw_only=True, frozen=True):
    """The mean of the members' scores, each first mapped to 0..1."""

    def describe(self) -> str:
        return f"mean of normalised scores: {', '.join(self.members)}"

    def combine(
        self, evidence: Evidence, terms: Terms, left: Ints, right: Ints, scores: MemberScores
    ) -> Floats:
        def normalised(name: str) -> Floats:
            scale = stored.scale(evidence, name)
            # Some measures have no maximum; tanh bounds them and, unlike clipping, makes no ties.
            share: Floats = np.maximum(scores(name) - scale.low, 0) / (scale.high - scale.low)
            return np.tanh(share, out=share)

        return mean_of_known(map(normalised, self.available(evidence)))


class RelationFusion(Fusion, kw_only=True, frozen=True):
    """The share of the members that have `right` among the nearest neighbours of `left`."""

    k: Annotated[int, Meta(ge=1, le=200)] | Annotated[str, Meta(pattern=r"^\d\d?(\.\d+)?%$")] = 50
    min_score: float = 0  # the paper's γ, on the scale where a member's scores run from 0 to 1

    def describe(self) -> str:
        return f"relation fusion of the nearest {self.k}: {', '.join(self.members)}"

    def combine(
        self, evidence: Evidence, terms: Terms, left: Ints, right: Ints, scores: MemberScores
    ) -> Floats:
        def votes(name: str) -> Floats:
            scale, found = stored.scale(evidence, name), scores(name)
            bar = self._bars(evidence, name, terms, left)[left]
            least = scale.low + self.min_score * (scale.high - scale.low)
            # The search and the scoring of one pair may round differently.
            is_near = (found >= bar - 1e-5 * np.abs(bar)) & (found > least)
            return np.where(np.isnan(found) | np.isnan(bar), np.nan, is_near)

        return mean_of_known(map(votes, self.available(evidence)))

    def _bars(self, evidence: Evidence, name: str, terms: Terms, asked: Ints) -> Floats:
        """The score that it takes to be among each term's nearest in the vocabulary."""
        lexicon, bars = evidence.lexicon, np.full(len(terms), np.nan)
        if isinstance(self.k, int):
            nearest = stored.neighbours(evidence, name, self.k)
            lowest = np.full(lexicon.size, np.nan)
            np.fmin.at(lowest, nearest.left, nearest.scores)
            is_listed = (terms.rows >= 0) & (terms.rows < lexicon.size)
            bars[is_listed] = lowest[terms.rows[is_listed]]
            return bars
        percent = float(self.k[:-1])
        if (own := evidence.recipe(name).percentile_bars(evidence, terms, percent)) is not None:
            return own
        # A percentile can be told from a sample, and so for a term outside the vocabulary too.
        sample, asked = stored.sample(evidence), np.unique(asked)
        both = evidence.remember(("with sample", terms), lambda: terms + sample)
        others = len(terms) + np.arange(len(sample))
        for part in np.array_split(asked, len(asked) // 2000 + 1):
            pairs = np.repeat(part, len(others)), np.tile(others, len(part))
            found = evidence.measure(name, both).score(*pairs).reshape(len(part), len(others))
            places = (~np.isnan(found)).sum(axis=1) * percent // 100
            bars[part] = -np.sort(-found)[np.arange(len(part)), places.astype(int)]
        return bars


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
