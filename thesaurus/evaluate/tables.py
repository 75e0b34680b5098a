"""The report's tables of figures: a row for each measure, grouped by family."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from thesaurus.evaluate.figures import Figures

Families = Mapping[str, Sequence[str]]  # the measures of each family
DIGITS = 3


class Cell(NamedTuple):
    value: float | None
    mark: str
    best_of_family: bool
    best: bool


class Table(NamedTuple):
    golds: list[str]
    headings: list[str]  # repeated under each gold
    rows: dict[str, list[Cell]]  # by measure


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
