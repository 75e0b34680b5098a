"""The fusion that learns: a logistic model over the measures that can judge a pair."""

import tomllib
from importlib.resources import files
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from scipy.special import expit

from thesaurus.evidence import Evidence
from thesaurus.measures import stored
from thesaurus.measures.dictionary.senses import specialisation
from thesaurus.measures.fusions.fusion import Fusion, MemberScores
from thesaurus.model.lexicon import Terms
from thesaurus_etl.arrays import Floats, Ints

USUAL_SIZE = 10_000
LARGEST_SIZE = 50_000  # that was learned from; still rarer terms would only empty the entries
BY_DICTIONARY = ("knowledge", "definition")  # groups of measures
SECONDING = 0.7  # the most log odds that those add in a specialised corpus
EXCEPTIONAL = 2.5  # a standardised score that about one random pair in a hundred reaches


def peak(standardised: Floats) -> Floats:
    excess: Floats = np.maximum(standardised - EXCEPTIONAL, 0)
    return excess


def size_odds(size: int) -> float:
    """The fewer terms there are to choose from, the likelier any one is to be related."""
    return float(np.log(USUAL_SIZE / min(size, LARGEST_SIZE)))


class Learned(Fusion, kw_only=True, frozen=True):
    """`members` have an opinion on most pairs. Their scores are standardised and averaged by
    weight, so one that cannot judge a pair is taken to agree with the others. `clues` are evidence
    that most pairs have none of, and add to the odds when they are there. `peaks` add more for a
    member's score that is exceptional: the measures that best tell near from far do not best tell
    nearest from near.
    """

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

    def lacks(self, evidence: Evidence) -> list[str]:
        wants = [evidence.recipe(name).lacks(evidence) for name in self.members]
        return wants[0] if all(wants) else []

    def searchers(self, evidence: Evidence) -> list[str]:
        able, wanted = super().searchers(evidence), [*map(evidence.name, self.search)]
        graded = [*map(evidence.name, self.members)]
        chosen = [name for name in able if name in wanted]
        return chosen if set(chosen) & set(graded) else able

    def features(self, evidence: Evidence, scores: MemberScores) -> dict[str, Floats]:
        """What the weights multiply, for those measures that the project has. NaN is unknown."""
        found = {}
        for name in self.uses():
            if not evidence.recipe(name).lacks(evidence):
                found[name] = scores(evidence.name(name))
                if name in self.members:
                    scale = stored.scale(evidence, evidence.name(name))
                    # Or one measure's long tail would outvote all the others.
                    found[name] = 2 * np.arcsinh((found[name] - scale.mean) / scale.deviation / 2)
        return found

    def log_odds(self, features: dict[str, Floats], size: int) -> Floats:
        total, weight, added = np.zeros((3, len(next(iter(features.values())))), np.float32)
        for name, values in features.items():
            known = np.nan_to_num(values)
            if name in self.members:
                total += self.members[name] * known
                weight += np.float32(self.members[name]) * ~np.isnan(values)
                added += self.peaks.get(name, 0) * peak(known)
            else:
                added += self.clues[name] * known
        mean = total / np.where(weight > 0, weight, np.nan)
        odds: Floats = self.intercept + self.slope * mean + added + size_odds(size)
        return odds

    def combine(
        self, evidence: Evidence, terms: Terms, left: Ints, right: Ints, scores: MemberScores
    ) -> Floats:
        features, size = self.features(evidence, scores), evidence.lexicon.size
        odds = self.log_odds(features, size)
        # The weights were learned on general language. In a field's own documents a dictionary may
        # second what the other evidence says, but not overrule it: an astronomer's jet is no plane.
        own = {n: v for n, v in features.items() if evidence.recipe(n).group not in BY_DICTIONARY}
        if own and len(own) < len(features):
            excess = np.nan_to_num(odds - self.log_odds(own, size) - SECONDING).clip(0)
            odds = odds - specialisation(evidence) * excess
        chances: Floats = expit(odds)
        return chances.astype(np.float32)


def shipped(file: str) -> dict[str, Learned]:
    text = (files("thesaurus.learning") / file).read_text("utf-8")
    return {
        name: msgspec.convert({key: table[key] for key in table if key != "family"}, Learned)
        for name, table in tomllib.loads(text)["measures"].items()
    }


# "corpus-only" is that profile's `relatedness`. "broader" weighs signs of hierarchy, not measures.
SHIPPED = shipped("weights.toml")
PRESETS = {name: SHIPPED[name] for name in ("relatedness", "synonymy")}
