"""The report's plots, as SVG for use inside HTML."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle, islice, product
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from thesaurus.evaluate.figures import Scores
from thesaurus.evaluate.graph import fruchterman_reingold, nearest_links, spread
from thesaurus.evaluate.typed_pairs import Curve

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#3b3b3b")
GREY, FAINT = "#8a919c", "#dfe3e8"
STYLE = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "thesaurus",  # ids are otherwise random
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


class Pen(NamedTuple):
    colour: str
    dash: str  # the same word in matplotlib and CSS


def colours(count: int) -> list[str]:
    return list(islice(cycle(COLOURS), count))


def pens(names: Iterable[str]) -> dict[str, Pen]:
    choices = cycle(product(("solid", "dashed", "dotted"), COLOURS))
    return {name: Pen(colour, dash) for name, (dash, colour) in zip(names, choices, strict=False)}


def precision_recall(curves: Mapping[str, Curve], legend: Mapping[str, Pen]) -> Markup:
    """Plot the curves that the legend names, over the others in grey."""

    def draw(axes: Axes) -> None:
        others = (curve for name, curve in curves.items() if name not in legend)
        lines = [np.c_[curve.recall, curve.precision][::3] for curve in others]
        axes.add_collection(LineCollection(lines, colors=FAINT, linewidths=0.7))
        for name, (colour, dash) in legend.items():
            axes.plot(curves[name].recall, curves[name].precision, color=colour, linestyle=dash)
        lowest = min(curve.precision.min() for curve in curves.values())
        axes.set(xlim=(0, 1), ylim=(lowest - 0.03, 1.01), xlabel="Recall", ylabel="Precision")

    return _svg(draw, (3.7, 2.8), (0.14, 0.14, 0.82, 0.83))


def boxes(types: Sequence[str], distributions: Sequence[Scores]) -> Markup:
    """Plot the median, quartiles and 5th to 95th percentile. The last type is the unrelated."""

    def draw(axes: Axes) -> None:
        shown = [row for row, values in enumerate(distributions) if len(values)]
        percentiles = [np.percentile(distributions[row], (5, 25, 50, 75, 95)) for row in shown]
        low, lower, median, upper, high = np.reshape(percentiles, (-1, 5)).T
        fills = np.array([*colours(len(types) - 1), GREY])[shown].tolist()
        axes.axvline(0, color=FAINT, linewidth=1, zorder=0)
        axes.hlines(shown, low, high, colors=fills, linewidth=1)
        axes.hlines(shown, lower, upper, colors=fills, linewidth=9)
        axes.plot(median, shown, "o", color="white", markeredgecolor="#222", markersize=4)
        limit = (len(types) - 1) / len(types) ** 0.5  # the largest standard score there can be
        axes.set(xlim=(-limit - 0.1, limit + 0.1), ylim=(len(types) - 0.4, -0.6))
        axes.set_xticks(np.arange(-int(limit), int(limit) + 1))
        axes.set_yticks(range(len(types)), [_shorten(name, 10) for name in types])
        axes.spines["left"].set_visible(False)

    height = 0.3 + 0.2 * len(types)
    return _svg(draw, (2.8, height), (0.25, 0.25 / height, 0.73, 1 - 0.25 / height))


def similar_measures(names: Sequence[str], outlines: Sequence[Pen], distances: Scores) -> Markup:
    links = nearest_links(distances)
    rows = 4 + len(names) // 2
    places = spread(fruchterman_reingold(links), columns=6, rows=rows)

    def draw(axes: Axes) -> None:
        edges = places[np.argwhere(np.triu(links))]
        axes.add_collection(LineCollection(list(edges), colors=GREY, linewidths=1))
        for name, (colour, dash), (x, y) in zip(names, outlines, places, strict=True):
            box = {"boxstyle": "round,pad=0.35", "fc": "white", "ec": colour, "ls": dash, "lw": 1.5}
            axes.text(x, y, _shorten(name, 20), ha="center", va="center", bbox=box)
        axes.set(xlim=(-0.1, 1.1), ylim=(-1 / rows, 1 + 1 / rows))
        axes.set_axis_off()

    return _svg(draw, (11.5, 0.4 * (rows + 1)), (0, 0, 1, 1))


def _shorten(name: str, length: int) -> str:
    """Cut from the middle: names in a family often differ only at the end."""
    half = length // 2
    return name if len(name) <= length else f"{name[: half - 1]}…{name[-half:]}"


def _svg(
    draw: Callable[[Axes], None],
    inches: tuple[float, float],
    frame: tuple[float, float, float, float],
) -> Markup:
    with style.context(["default", STYLE]), warnings.catch_warnings():
        # The browser draws the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(inches)
        draw(figure.add_axes(frame))
        file = io.StringIO()
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(file, format="svg", transparent=True, metadata=no_metadata)
    svg = file.getvalue()
    # Every plot numbers its groups from 1, and ids must be unique in a page.
    return Markup(re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
