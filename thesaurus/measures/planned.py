"""A measure that is ready to be prepared, and the stages of what it says about the vocabulary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from thesaurus.measures.measure import Measure
from thesaurus.measures.recipe import Plan, Recipe
from thesaurus.model.lexicon import Lexicon, Terms
from thesaurus.model.pairs import Pairs
from thesaurus.runtime.fingerprints import work_fingerprint
from thesaurus.runtime.memo import forget, memoised
from thesaurus.store.stages import Result, Stages, StoredStage, matrix_result
from thesaurus_etl.arrays import Floats, Ints


class Scale(NamedTuple):
    """How a measure scores random pairs of the vocabulary."""

    low: float
    mean: float
    deviation: float
    high: float  # one pair in 10,000 scores more


@dataclass(frozen=True, eq=False)
class Candidates:
    """Distinct pairs of the vocabulary, in order of `left` and then `right`."""

    left: Ints
    right: Ints

    @classmethod
    def among(cls, *found: Pairs) -> "Candidates":
        return cls(*(end.astype(np.int32) for end in Pairs.join(*found).distinct().ends))

    @memoised
    def fingerprinted(self) -> str:
        return work_fingerprint([self.left, self.right])


@dataclass(frozen=True, eq=False)
class Planned:
    name: str
    recipe: Recipe
    plan: Plan
    members: Sequence["Planned"]  # whose scores it combines
    live_sources: Sequence[str]  # the search engines to ask before a pair is scored
    stages: Stages
    lexicon: Lexicon

    def fingerprinted(self) -> Any:
        return self.name, self.plan, self.recipe.group, self.recipe.fixed_scale()

    @memoised
    def prepare(self, terms: Terms) -> Measure:
        return self.plan(terms)

    def release(self) -> None:
        """Free what was prepared for the vocabulary. It is prepared again if it is needed."""
        forget(self.lexicon.vocabulary, self)

    def searchers(self) -> list["Planned"]:
        """List the measures whose neighbours are the candidates."""
        measure = self.prepare(self.lexicon.vocabulary) if self.members else None
        return measure.searchers() if isinstance(measure, Fused) else [self]

    def neighbours(self, k: int) -> Pairs:
        stage = self.stages.define("neighbours", self.name, _neighbours, self, k)
        return stage.run().pairs(self.lexicon.size)

    def scores(self, candidates: Candidates) -> Floats:
        stored = self._scores(candidates).pairs(self.lexicon.size)
        return stored.look_up(candidates.left, candidates.right, missing=np.nan)

    def _scores(self, candidates: Candidates) -> StoredStage:
        for member in self.members:  # a build shows its members' scores too
            member._scores(candidates)
        return self.stages.define("scores", self.name, _scores, self, candidates).run()

    @property
    def scale(self) -> Scale:
        fixed = self.recipe.fixed_scale()
        return Scale(*fixed or self.stages.define("scale", self.name, _scale, self).run().details)


MemberScores = Callable[[Planned], Floats]  # gives a member's scores for the pairs in hand


@dataclass(frozen=True, eq=False)
class Fused(Measure):
    """A measure whose inputs are measures. It uses the members that can judge a pair."""

    members: Sequence[Planned]
    terms: Terms

    def combine(self, left: Ints, right: Ints, scores: MemberScores) -> Floats:
        raise NotImplementedError

    def searchers(self) -> list[Planned]:
        """A search engine can only judge the pairs that the other members find."""
        found = []
        for member in self.members:
            if not member.live_sources:
                found.append(member)
            elif member.members:
                found += member.searchers()
        return found

    def score(self, left: Ints, right: Ints) -> Floats:
        return self.combine(left, right, lambda each: each.prepare(self.terms).score(left, right))

    def neighbours(self, k: int) -> Pairs:
        found = Candidates.among(*(each.neighbours(k) for each in self.searchers()))
        return Pairs(found.left, found.right, self.score(found.left, found.right)).best(k)


def _neighbours(planned: Planned, k: int) -> Result:
    vocabulary = planned.lexicon.vocabulary
    return matrix_result(planned.prepare(vocabulary).neighbours(k).matrix(len(vocabulary)))


def _scores(planned: Planned, candidates: Candidates) -> Result:
    measure, ends = planned.prepare(planned.lexicon.vocabulary), (candidates.left, candidates.right)
    planned.release()
    if isinstance(measure, Fused):
        scores = measure.combine(*ends, lambda member: member.scores(candidates))
    else:
        scores = measure.score(*ends)
    return matrix_result(Pairs(*ends, scores).where(~np.isnan(scores)).matrix(planned.lexicon.size))


def _scale(planned: Planned) -> Result:
    sample = planned.lexicon.sample
    found = planned.prepare(sample).typical_scores(len(sample))
    found = found[~np.isnan(found)].astype(float)
    if not len(found) or found.min() == found.max():
        return Result([0, 0, 1, 1])
    low, high = found.min(), np.quantile(found, 0.9999)
    return Result([low, found.mean(), found.std(), high if high > low else found.max()])
