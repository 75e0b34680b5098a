"""The `evaluate` and `report` commands."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.cli.common import Json, open_thesaurus, show
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.evaluate.figures import Figures

GoldFiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="GOLD...",
        help="Rated or typed pairs, a gold thesaurus (.jsonl), a SKOS file or a BEIR folder.",
    ),
]
Measures = Annotated[
    list[str] | None,
    typer.Option("--measure", metavar="NAME", help="A measure, or 'published'. Repeatable."),
]
AllMeasures = Annotated[
    bool, typer.Option("--all-measures", help="Every measure that the sources allow.")
]


def evaluate(
    gold: GoldFiles,
    measures: Measures = None,
    all_measures: AllMeasures = False,
    scores: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Evaluate this file of scored pairs; needs no build."),
    ] = None,
    k: Annotated[
        list[int] | None,
        typer.Option(
            "--k",
            help="Per cent of typed pairs (10, 20, 50), or relations of an entry (1, 5, 10)."
            " Repeatable.",
        ),
    ] = None,
    precision: Annotated[float, typer.Option(help="Give the recall at this precision.")] = 0.8,
    as_json: Json = False,
) -> None:
    """Compare the thesaurus, or some of its measures, with gold data."""
    from thesaurus.evaluate.rated_pairs import MARKS
    from thesaurus.evaluate.score_file import evaluate_score_file

    if scores is None:
        with open_thesaurus() as thesaurus:
            results = thesaurus.evaluate(
                gold, measures or (), all_measures=all_measures, k=k or (), precision=precision
            )
    elif measures or all_measures:
        raise UserError("--scores takes the place of a measure. Leave out one of the two.")
    else:
        results = evaluate_score_file(scores, gold, k=k or (), precision=precision)

    rows = [{"gold": name, "measure": measure, **figures} for name, measure, figures in results]
    if as_json:
        show(rows, as_json)
        return
    for number, (_, alike) in enumerate(groupby(rows, key=list)):
        if number:
            typer.echo()
        show([_for_reading(row) for row in alike], as_json)
    if any(value for row in rows for key, value in row.items() if key.endswith("_mark")):
        typer.echo(MARKS, err=True)


def _for_reading(row: "Figures") -> dict[str, str]:
    """Round to three digits, and put each significance mark beside its figure."""
    cells = {}
    for key, value in row.items():
        if isinstance(value, float):
            digits = ".2g" if key.endswith("_p") else ".3f"
            digits = "+.1%" if key.endswith("_gain") else digits
            cells[key] = f"{value:{digits}}{row.get(f'{key}_mark', '')}"
        elif not key.endswith("_mark"):
            cells[key] = "-" if value is None else str(value)
    return cells


def report(
    out: Annotated[Path, typer.Argument(metavar="OUT.html", help="The page to write.")],
    gold: GoldFiles,
    measures: Measures = None,
    all_measures: AllMeasures = False,
) -> None:
    """Write one HTML page of tables and plots that compare the measures on gold data."""
    with open_thesaurus() as thesaurus:
        thesaurus.report(out, gold, measures or (), all_measures=all_measures)
    typer.echo(f"Wrote {out}", err=True)
