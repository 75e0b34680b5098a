"""The fusion that learns: a logistic model over the measures that can judge a pair."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from scipy.special import expit

from thesaurus.learning.weights import Weights, shipped
from thesaurus.measures.dictionary.senses import SenseModel
from thesaurus.measures.fusions.fusion import Composite
from thesaurus.measures.planned import Fused, MemberScores, Planned
from thesaurus.measures.recipe import Plan
from thesaurus.measures.resources import Resources
from thesaurus_etl.arrays import Floats, Ints

BY_DICTIONARY = ("knowledge", "definition")  # groups of measures
MOST_DICTIONARY_ODDS = 0.7  # that those add in a specialised corpus


class Learned(Composite, kw_only=True, frozen=True):
    """`Weights` explains the settings. The members' scores are standardised first."""

    members: Annotated[dict[str, Annotated[float, Meta(gt=0)]], Meta(min_length=1)]  # type: ignore[assignment]
    clues: dict[str, float] = msgspec.field(default_factory=dict)
    peaks: dict[str, float] = msgspec.field(default_factory=dict)
    search: tuple[str, ...] = ()  # whose neighbours are the candidates; by default, all
    slope: float = 1
    intercept: float = -5

    def describe(self) -> str:
        return f"learned from {', '.join(self.uses())}"

    def uses(self) -> list[str]:
        return [*self.members, *self.clues]

    def plan(self, resources: Resources) -> Plan:
        members, weights = resources.members(self), Weights(**msgspec.structs.asdict(self))
        return partial(Logistic, members, weights=weights, senses=resources.senses)


@dataclass(frozen=True, eq=False)
class Logistic(Fused):
    weights: Weights
    senses: SenseModel

    @property
    def _by_name(self) -> dict[str, Planned]:
        """The members, by their names as the weights spell them."""
        members = {member.name.casefold(): member for member in self.members}
        names = (*self.weights.members, *self.weights.clues)
        return {name: members[name.casefold()] for name in names if name.casefold() in members}

    def searchers(self) -> list[Planned]:
        able, wanted = super().searchers(), {name.casefold() for name in self.weights.search}
        chosen = [member for member in able if member.name.casefold() in wanted]
        has_graded = any(self._by_name.get(name) in chosen for name in self.weights.members)
        return chosen if has_graded else able

    def features(self, left: Ints, right: Ints) -> dict[str, Floats]:
        """Compute what the weights multiply. NaN is unknown."""
        return self._features(lambda member: member.prepare(self.terms).score(left, right))

    def _features(self, scores: MemberScores) -> dict[str, Floats]:
        found = {}
        for name, member in self._by_name.items():
            found[name] = scores(member)
            if name in self.weights.members:
                scale = member.scale
                # Or one measure's long tail would outvote all the others.
                found[name] = 2 * np.arcsinh((found[name] - scale.mean) / scale.deviation / 2)
        return found

    def combine(self, left: Ints, right: Ints, scores: MemberScores) -> Floats:
        features, size, members = (
            self._features(scores),
            self.members[0].lexicon.whole_size,
            self._by_name,
        )
        odds = self.weights.log_odds(features, size)
        # The weights were learned on general language. In a specialised corpus a dictionary can
        # raise a pair's score only a little: an astronomer's jet is no plane.
        own = {n: v for n, v in features.items() if members[n].recipe.group not in BY_DICTIONARY}
        if own and len(own) < len(features):
            excess = odds - self.weights.log_odds(own, size) - MOST_DICTIONARY_ODDS
            odds = odds - self.senses.specialisation * np.nan_to_num(excess).clip(0)
        probabilities: Floats = expit(odds)
        return probabilities.astype(np.float32)


def shipped_measure(name: str) -> Learned:
    return Learned(**msgspec.structs.asdict(shipped()[name]))


PRESETS = {name: shipped_measure(name) for name in ("relatedness", "synonymy")}
