"""What the report shows of each set of typed pairs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from thesaurus.evaluate import plots, relation_types
from thesaurus.evaluate.figures import Scores, coverage
from thesaurus.evaluate.relation_types import ChiSquared
from thesaurus.evaluate.typed_pairs import TypedPairs

SHARES_AT = (10, 40)
GRAPH_AT = 10
ONE_PLOT = len(plots.COLOURS)  # so many curves need no split by family
FEWEST_NODES = 4  # with fewer, every measure is joined to every other

Families = Mapping[str, Sequence[str]]  # the measures of each family


class Plot(NamedTuple):
    title: str
    svg: Markup
    legend: dict[str, plots.Pen]


class Shares(NamedTuple):
    """The make-up of the related pairs in each measure's top k%."""

    k: int
    counts: dict[str, Scores]
    fit: dict[str, ChiSquared | None]

    def independence(self, measures: Iterable[str]) -> ChiSquared | None:
        return relation_types.independence(np.array([self.counts[name] for name in measures]))


class Panels:
    """The plots of one set of typed pairs, for the measures that know any of the pairs."""

    def __init__(self, gold: TypedPairs, scores: Mapping[str, Scores], families: Families) -> None:
        self.gold = gold
        self.families = {
            family: known
            for family, names in families.items()
            if (known := [name for name in names if coverage(scores[name])])
        }
        self.scores = {name: scores[name] for names in self.families.values() for name in names}
        self.compares_types = len(gold.types) > 2
        self.has_graph = len(self.scores) >= FEWEST_NODES

    def curves(self) -> Iterator[Plot]:
        curves = {name: self.gold.curve(scores) for name, scores in self.scores.items()}
        groups: Families = {"": list(curves)}
        if len(curves) > ONE_PLOT:
            groups = self.families
            if 1 < len(groups) < len(curves):
                area = {name: curve.precision.mean() for name, curve in curves.items()}
                best = [max(names, key=area.__getitem__) for names in groups.values()]
                groups = {"Best of each family": best, **groups}
        for title, names in groups.items():
            legend = plots.pens(names)
            yield Plot(title, plots.precision_recall(curves, legend), legend)

    def distributions(self) -> dict[str, Markup]:
        return {
            name: plots.boxes(self.gold.types, relation_types.score_distributions(self.gold, row))
            for name, row in self.scores.items()
        }

    def shares(self) -> list[Shares]:
        return [self._shares(k) for k in SHARES_AT]

    def graph(self) -> Plot:
        legend = plots.pens(self.families)
        pens = [legend[family] for family, names in self.families.items() for _ in names]
        distances = relation_types.distances(np.array(list(self._counts(GRAPH_AT).values())))
        svg = plots.similar_measures(list(self.scores), pens, distances)
        return Plot(f"k = {GRAPH_AT}%", svg, legend)

    def _counts(self, k: int) -> dict[str, Scores]:
        return {
            name: relation_types.correct_by_type(self.gold, scores, k)
            for name, scores in self.scores.items()
        }

    def _shares(self, k: int) -> Shares:
        counts = self._counts(k)
        fit = {name: relation_types.fit_to_gold(self.gold, row) for name, row in counts.items()}
        return Shares(k, counts, fit)
