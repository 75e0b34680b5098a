"""The `decide` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, echo

from thesaurus.cli.common import Json, add_commands, open_thesaurus, printable, show

if TYPE_CHECKING:
    from thesaurus.model.decision import Decision

app = Typer(
    help="Correct the thesaurus. Decisions apply at once, and outlive every rebuild.",
    no_args_is_help=True,
)

Term = Annotated[str, Argument(help="In any spelling, or a concept's URI.")]
Type = Annotated[
    str,
    Argument(
        metavar="TYPE",
        help="What RELATED is to TERM: synonym, broader, narrower, related or expansion.",
    ),
]
Note = Annotated[str | None, Option(metavar="TEXT", help="Why, or who decided.")]


def accept(term: Term, related: Term, note: Note = None) -> None:
    """Keep a relation as it is published or proposed."""
    _report(open_thesaurus().accept(term, related, note=note))


def reject(term: Term, related: Term, note: Note = None) -> None:
    """Never relate these two terms."""
    _report(open_thesaurus().reject(term, related, note=note))


def retype(term: Term, related: Term, kind: Type, note: Note = None) -> None:
    """Keep a relation, with another type."""
    _report(open_thesaurus().retype(term, related, kind, note=note))


def add(term: Term, related: Term, kind: Type = "related", note: Note = None) -> None:
    """Add a relation, and either of its terms that the thesaurus lacks."""
    _report(open_thesaurus().add(term, related, kind, note=note))


def prefer(term: Term, note: Note = None) -> None:
    """Make a term the preferred label of its concept."""
    _report(open_thesaurus().prefer(term, note=note))


def keep(term: Term, note: Note = None) -> None:
    """Approve a term, so that it stays whatever later builds choose."""
    _report(open_thesaurus().keep(term, note=note))


def block(term: Term, note: Note = None) -> None:
    """Leave a term out of the thesaurus."""
    _report(open_thesaurus().block(term, note=note))


def define(
    term: Term,
    text: Annotated[
        str | None,
        Argument(help="Leave it out to accept the one that is shown. An empty one removes it."),
    ] = None,
    note: Note = None,
) -> None:
    """Set, accept or remove the definition of a term's concept."""
    decision = open_thesaurus().define(term, text, note=note)
    _report(decision)
    if decision.definition:
        echo(f"  {printable(decision.definition)}")


def undo(
    term: Term,
    related: Annotated[str | None, Argument()] = None,
    action: Annotated[
        str | None, Option(help="Which of a term's two, such as define. By default, the later.")
    ] = None,
) -> None:
    """Withdraw the decision about a pair, or about one term."""
    undone = open_thesaurus().undo(term, related, action=action)
    echo(printable(f"Withdrew the decision to {undone}."))


def list_(as_json: Json = False) -> None:
    """List the decisions, oldest first."""
    from thesaurus.curation.decision_file import COLUMNS

    decisions = open_thesaurus().decisions()
    show([{name: getattr(each, name) for name in COLUMNS} for each in decisions], as_json)


def conflicts(as_json: Json = False) -> None:
    """List the decisions that are kept but cannot be applied, and why."""
    show(open_thesaurus().conflicts(), as_json, "No decision is in conflict.")


def import_(
    file: Annotated[Path, Argument(help="A table of action, term, related, type, note.")],
    encoding: Annotated[str, Option(help="The file's encoding.")] = "utf-8",
) -> None:
    """Add a file's decisions to those that stand: all of them, or none."""
    echo(f"Imported {open_thesaurus().import_decisions(file, encoding):,} decisions.")


def export(file: Annotated[str, Argument(help="The file to write, or - for stdout.")]) -> None:
    """Write the decisions as CSV."""
    echo(f"Exported {open_thesaurus().export_decisions(file):,} decisions.", err=True)


def _report(decision: "Decision") -> None:
    echo(printable(f"Decided to {decision}."))


add_commands(app, accept, reject, retype, add, prefer, keep, block, define, undo)
add_commands(app, list_, conflicts, import_, export)
