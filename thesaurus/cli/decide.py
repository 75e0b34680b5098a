"""The `decide` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.cli.common import Json, add_commands, open_thesaurus, printable, show, show_rows

if TYPE_CHECKING:
    from thesaurus.model.decision import Decision

app = typer.Typer(
    help="Correct the thesaurus. Decisions apply at once, and outlive every rebuild.",
    no_args_is_help=True,
)

Term = Annotated[str, typer.Argument(help="In any spelling, or a concept's URI.")]
Type = Annotated[
    str,
    typer.Argument(
        metavar="TYPE",
        help="What RELATED is to TERM: synonym, broader, narrower, related or expansion.",
    ),
]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="Why, or who decided.")]


def accept(term: Term, related: Term, note: Note = None) -> None:
    """Keep a relation as it is published or proposed."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.accept(term, related, note=note))


def reject(term: Term, related: Term, note: Note = None) -> None:
    """Never relate these two terms."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.reject(term, related, note=note))


def retype(term: Term, related: Term, kind: Type, note: Note = None) -> None:
    """Keep a relation, with another type."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.retype(term, related, kind, note=note))


def add(term: Term, related: Term, kind: Type = "related", note: Note = None) -> None:
    """Add a relation, and either of its terms that the thesaurus lacks."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.add(term, related, kind, note=note))


def prefer(term: Term, note: Note = None) -> None:
    """Make a term the preferred label of its concept."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.prefer(term, note=note))


def keep(term: Term, note: Note = None) -> None:
    """Approve a term, so that it stays whatever later builds choose."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.keep(term, note=note))


def block(term: Term, note: Note = None) -> None:
    """Leave a term out of the thesaurus."""
    with open_thesaurus() as thesaurus:
        _report(thesaurus.block(term, note=note))


def undo(term: Term, related: Annotated[str | None, typer.Argument()] = None) -> None:
    """Withdraw the decision about a pair, or about one term."""
    with open_thesaurus() as thesaurus:
        typer.echo(printable(f"Withdrew the decision to {thesaurus.undo(term, related)}."))


def list_(as_json: Json = False) -> None:
    """List the decisions, oldest first."""
    from thesaurus.curation.decision_file import COLUMNS

    with open_thesaurus() as thesaurus:
        decisions = thesaurus.decisions()
    show([{name: getattr(each, name) for name in COLUMNS} for each in decisions], as_json)


def conflicts(as_json: Json = False) -> None:
    """List the decisions that are kept but cannot be applied, and why."""
    with open_thesaurus() as thesaurus:
        show_rows(thesaurus.conflicts(), as_json, "No decision is in conflict.")


def import_(
    file: Annotated[Path, typer.Argument(help="A table of action, term, related, type, note.")],
    encoding: Annotated[str, typer.Option(help="The file's encoding.")] = "utf-8",
) -> None:
    """Add a file's decisions to those that stand: all of them, or none."""
    with open_thesaurus() as thesaurus:
        typer.echo(f"Imported {thesaurus.import_decisions(file, encoding):,} decisions.")


def export(
    file: Annotated[str, typer.Argument(help="The file to write, or - for stdout.")],
) -> None:
    """Write the decisions as CSV."""
    with open_thesaurus() as thesaurus:
        typer.echo(f"Exported {thesaurus.export_decisions(file):,} decisions.", err=True)


def _report(decision: "Decision") -> None:
    typer.echo(printable(f"Decided to {decision}."))


add_commands(app, accept, reject, retype, add, prefer, keep, block, undo)
add_commands(app, list_, conflicts, import_, export)
