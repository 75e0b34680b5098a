"""One self-contained HTML page that compares measures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from thesaurus.evaluate import plots
from thesaurus.evaluate.evaluation import (
    PUBLISHED,
    Evaluable,
    Evaluation,
    choose_measures,
    evaluations,
    score_golds,
)
from thesaurus.evaluate.figures import Cutoffs, Figures, Scores
from thesaurus.evaluate.gold import PairGold, read_golds
from thesaurus.evaluate.panels import Families, Panels
from thesaurus.evaluate.rated_pairs import MARKS, RatedPairs
from thesaurus.evaluate.typed_pairs import TypedPairs
from thesaurus.runtime.atomic import writing
from thesaurus_etl.errors import UserError

DIGITS = 3
RATED_HEADINGS = {"pearson": "Pearson", "spearman": "Spearman", "coverage": "Known"}
TYPED_HEADINGS = {
    "p10": "P(10)",
    "p20": "P(20)",
    "p50": "P(50)",
    "f50": "F(50)",
    "recall@0.8": "R at P 0.8",
    "coverage": "Known",
}


class Cell(NamedTuple):
    value: float | None
    mark: str
    best_of_family: bool
    best: bool


class Table(NamedTuple):
    golds: list[str]
    headings: list[str]  # repeated under each gold
    rows: dict[str, list[Cell]]  # by measure


def write_report(
    thesaurus: Evaluable,
    out: str | Path,
    gold_files: Iterable[str | Path],
    measures: Sequence[str] = (),
    *,
    all_measures: bool = False,
) -> None:
    """Compare `measures`; by default, those that are built and the published fusion."""
    # With the page's name forgotten, the first gold file would be overwritten.
    if Path(out).suffix.lower() not in {".html", ".htm"}:
        raise UserError(f"{out} is not a name for the report. Give one that ends in .html.")
    golds = read_golds(gold_files, thesaurus.project.config.language)
    known = thesaurus.measures()
    built = [*(measure.name for measure in known if measure.built), PUBLISHED]
    names = choose_measures(thesaurus, golds, measures, all_measures) or built
    family = {measure.name.casefold(): measure.family for measure in known}
    family[PUBLISHED] = "combined"
    scored = score_golds(thesaurus, golds, names)
    page = render_report(
        scored,
        {name: family.get(name.casefold(), "other") for name in names},
        evaluations(thesaurus, [gold for gold in golds if gold not in scored], {}, Cutoffs()),
    )
    with writing(Path(out)) as file:
        file.write(page)


def render_report(
    scored: Mapping[PairGold, Mapping[str, Scores]],
    family_of: Mapping[str, str],
    entries: Sequence[Evaluation] = (),
) -> str:
    """Render the page for the measures in `family_of`, with any figures of published entries."""
    families = defaultdict(list)
    for name, family in family_of.items():
        families[family].append(name)

    def figures_table(kind: type[PairGold], headings: Mapping[str, str]) -> Table:
        figures = {
            gold.name: {name: gold.figures(scores[name], Cutoffs()) for name in family_of}
            for gold, scores in scored.items()
            if isinstance(gold, kind)
        }
        return table(figures, headings, families)

    panels = [Panels(g, scored[g], families) for g in scored if isinstance(g, TypedPairs)]
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        golds=list(scored),
        families=families,
        rated=figures_table(RatedPairs, RATED_HEADINGS),
        typed=figures_table(TypedPairs, TYPED_HEADINGS),
        entries=[each for each in entries if "map" not in each.figures],
        searches=[each for each in entries if "map" in each.figures],
        typed_golds=[shown for shown in panels if shown.scores],
        marks=MARKS,
        colours=plots.colours,
    )


def table(
    figures: Mapping[str, Mapping[str, Figures]], headings: Mapping[str, str], families: Families
) -> Table:
    """Tabulate the figures that `headings` names. `figures` goes by gold, then by measure."""
    columns = [_column(results, key, families) for results in figures.values() for key in headings]
    rows = {name: [column[name] for column in columns] for f in families.values() for name in f}
    return Table(list(figures), list(headings.values()), rows)


def _column(results: Mapping[str, Figures], key: str, families: Families) -> dict[str, Cell]:
    # Figures that print the same share first place.
    values = {
        name: round(value, DIGITS)
        for name, figures in results.items()
        if isinstance(value := figures[key], float)
    }

    def leads(name: str, rivals: Sequence[str]) -> bool:
        contest = key != "coverage" and len(rivals) > 1 and name in values
        return contest and all(values[name] >= values[rival] for rival in rivals if rival in values)

    return {
        name: Cell(
            values.get(name),
            str(results[name].get(f"{key}_mark") or ""),
            leads(name, family),
            leads(name, list(results)),
        )
        for family in families.values()
        for name in family
    }
