"""The weights of a logistic model whose features may be unknown, and those that ship."""

import json
import tomllib
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from thesaurus.learning.correction import Features
from thesaurus_etl.arrays import Floats

USUAL_SIZE = 10_000  # of a vocabulary
LARGEST_SIZE = 50_000  # that was learned from; still rarer terms would only empty the entries
EXCEPTIONAL = 2.5  # a standardised score that about one random pair in a hundred reaches


def hinge(standardised: Floats) -> Floats:
    excess: Floats = np.maximum(standardised - EXCEPTIONAL, 0)
    return excess


def size_odds(size: int) -> float:
    """The fewer terms there are to choose from, the likelier any one is to be related."""
    return float(np.log(USUAL_SIZE / min(size, LARGEST_SIZE)))


class Weights(msgspec.Struct, kw_only=True, frozen=True):
    """Its fields are the keys of a `learned` measure's table in thesaurus.toml."""

    # Graded features. They are averaged by weight, so an unknown one agrees with the others.
    members: dict[str, float]
    clues: dict[str, float] = {}  # indicator features, which are 0 for most pairs
    # Members' hinge features: what best tells near from far does not best tell nearest from near.
    peaks: dict[str, float] = {}
    search: tuple[str, ...] = ()
    slope: float = 1
    intercept: float = -5

    def log_odds(self, features: Features, size: int = USUAL_SIZE) -> Floats:
        """NaN for a pair that no member can judge."""
        total, weight, added = np.zeros((3, len(next(iter(features.values())))), np.float32)
        for name, values in features.items():
            known = np.nan_to_num(values)
            if name in self.members:
                total += self.members[name] * known
                weight += np.float32(self.members[name]) * ~np.isnan(values)
                added += self.peaks.get(name, 0) * hinge(known)
            else:
                added += self.clues[name] * known
        mean = total / np.where(weight > 0, weight, np.nan)
        odds: Floats = self.intercept + self.slope * mean + added + size_odds(size)
        return odds

    def as_toml(self, name: str) -> str:
        table = f"measures.{json.dumps(name, ensure_ascii=False)}"
        lines = [f"[{table}]", 'family = "learned"', f"search = {json.dumps(self.search)}"]
        lines += [f"intercept = {self.intercept}", f"slope = {self.slope}"]
        for part in ("members", "clues", "peaks"):
            weights = getattr(self, part)
            lines += ["", f"[{table}.{part}]"] if weights else []
            lines += [f"{json.dumps(key, ensure_ascii=False)} = {weights[key]}" for key in weights]
        return "\n".join(lines) + "\n"


@cache
def shipped() -> dict[str, Weights]:
    """Read the weights that ship. Pass them to a stage as an argument, so that it sees a change."""
    text = (files(__package__) / "weights.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text)["measures"], dict[str, Weights])
