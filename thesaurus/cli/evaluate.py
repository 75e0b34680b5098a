"""The commands that take gold data: `evaluate`, `report` and `fit`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from thesaurus.cli.common import Json, open_thesaurus, show, show_json
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.evaluate.figures import Figures

GoldFiles = Annotated[
    list[Path],
    Argument(
        metavar="GOLD...",
        help="Rated or typed pairs, a gold thesaurus (.jsonl), a SKOS file or a BEIR folder.",
    ),
]
Measures = Annotated[
    list[str] | None,
    Option("--measure", metavar="NAME", help="A measure, or 'published'. Repeatable."),
]
AllMeasures = Annotated[
    bool, Option("--all-measures", help="Every measure that the sources allow.")
]


def evaluate(
    gold: GoldFiles,
    measures: Measures = None,
    all_measures: AllMeasures = False,
    scores: Annotated[
        Path | None,
        Option(metavar="FILE", help="Evaluate this file of scored pairs; needs no build."),
    ] = None,
    k: Annotated[
        list[int] | None,
        Option(
            "--k",
            help="Per cent of typed pairs (10, 20, 50), or relations of an entry (1, 5, 10)."
            " Repeatable.",
        ),
    ] = None,
    precision: Annotated[float, Option(help="Give the recall at this precision.")] = 0.8,
    as_json: Json = False,
) -> None:
    """Compare the thesaurus, or some of its measures, with gold data."""
    from thesaurus.evaluate.evaluation import evaluate_score_file
    from thesaurus.evaluate.rated_pairs import MARKS

    if scores is None:
        results = open_thesaurus().evaluate(
            gold, measures or (), all_measures=all_measures, k=k or (), precision=precision
        )
    elif measures or all_measures:
        raise UserError("--scores takes the place of a measure. Leave out one of the two.")
    else:
        results = evaluate_score_file(scores, gold, k=k or (), precision=precision)

    rows = [{"gold": name, "measure": measure, **figures} for name, measure, figures in results]
    if as_json:
        show_json(rows)
        return
    for number, (_, alike) in enumerate(groupby(rows, key=list)):
        if number:
            echo()
        show([_for_reading(row) for row in alike], as_json)
    if any(value for row in rows for key, value in row.items() if key.endswith("_mark")):
        echo(MARKS, err=True)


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
    out: Annotated[Path, Argument(metavar="OUT.html", help="The page to write.")],
    gold: GoldFiles,
    measures: Measures = None,
    all_measures: AllMeasures = False,
) -> None:
    """Write one HTML page of tables and plots that compare the measures on gold data."""
    open_thesaurus().report(out, gold, measures or (), all_measures=all_measures)
    echo(f"Wrote {out}", err=True)


def fit(
    gold: Annotated[
        list[Path] | None,
        Argument(metavar="[GOLD]...", help="More examples: SKOS, entries or typed pairs."),
    ] = None,
) -> None:
    """Refit the fusion and the parents to your vocabulary and decisions, and print TOML."""
    echo("\n" + open_thesaurus().fit(gold or []), nl=False)
