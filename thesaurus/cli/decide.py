"""The `decide` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, echo

from thesaurus.cli.common import Json, add_commands, open_thesaurus, printable, show, show_json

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
Note = Annotated[str | None, Option(metavar="TEXT", help="Why.")]
Author = Annotated[
    str | None,
    Option(
        metavar="NAME", help="Who decides. By default THESAURUS_AUTHOR, or else the system's user."
    ),
]


def accept(term: Term, related: Term, note: Note = None, author: Author = None) -> None:
    """Keep a relation as it is published or proposed."""
    _report(open_thesaurus(author=author).accept(term, related, note=note))


def reject(term: Term, related: Term, note: Note = None, author: Author = None) -> None:
    """Never relate these two terms."""
    _report(open_thesaurus(author=author).reject(term, related, note=note))


def retype(term: Term, related: Term, kind: Type, note: Note = None, author: Author = None) -> None:
    """Keep a relation, with another type."""
    _report(open_thesaurus(author=author).retype(term, related, kind, note=note))


def add(
    term: Term,
    related: Term,
    kind: Type = "related",
    top: Annotated[
        bool, Option("--top", help="Let an unknown parent be a new top concept of your vocabulary.")
    ] = False,
    note: Note = None,
    author: Author = None,
) -> None:
    """Add a relation, and either of its terms that the thesaurus lacks."""
    _report(open_thesaurus(author=author).add(term, related, kind, note=note, top=top))


def merge(term: Term, related: Term, note: Note = None, author: Author = None) -> None:
    """Make one concept of two."""
    _report(open_thesaurus(author=author).merge(term, related, note=note))


def split(term: Term, note: Note = None, author: Author = None) -> None:
    """Take a label out of its concept, by rejecting it with each of the others."""
    for decision in open_thesaurus(author=author).split(term, note=note):
        _report(decision)


def prefer(term: Term, note: Note = None, author: Author = None) -> None:
    """Make a term the preferred label of its concept."""
    _report(open_thesaurus(author=author).prefer(term, note=note))


def keep(term: Term, note: Note = None, author: Author = None) -> None:
    """Approve a term, so that it stays whatever later builds choose."""
    _report(open_thesaurus(author=author).keep(term, note=note))


def block(term: Term, note: Note = None, author: Author = None) -> None:
    """Leave a term out of the thesaurus."""
    _report(open_thesaurus(author=author).block(term, note=note))


def define(
    term: Term,
    text: Annotated[
        str | None,
        Argument(help="Leave it out to accept the one that is shown. An empty one removes it."),
    ] = None,
    note: Note = None,
    author: Author = None,
) -> None:
    """Set, accept or remove the definition of a term's concept."""
    decision = open_thesaurus(author=author).define(term, text, note=note)
    _report(decision)
    if decision.definition:
        echo(f"  {printable(decision.definition)}")


def undo(
    term: Term,
    related: Annotated[str | None, Argument()] = None,
    action: Annotated[
        str | None, Option(help="Which of a term's two, such as define. By default, the later.")
    ] = None,
    note: Note = None,
    author: Author = None,
) -> None:
    """Withdraw the decision about a pair, or about one term."""
    undone = open_thesaurus(author=author).undo(term, related, action=action, note=note)
    echo(printable(f"Withdrew the decision to {undone}."))


def revert(
    term: Term,
    related: Annotated[str | None, Argument()] = None,
    note: Note = None,
    author: Author = None,
) -> None:
    """Bring back the state before the latest step about a pair, or about one term."""
    summary = open_thesaurus(author=author).revert(term, related, note=note).summary
    echo(printable(f"{summary[0].upper()}{summary[1:]}."))


def history(
    term: Annotated[str | None, Argument(help="Show only the steps about its concept.")] = None,
    limit: Annotated[int | None, Option(min=1, max=10**9, help="The most to show.")] = None,
    as_json: Json = False,
) -> None:
    """Show who decided, replaced or withdrew what, newest first."""
    steps = open_thesaurus().history(term, limit)
    if as_json:
        show_json(steps)
        return
    for step in steps:
        note = f" ({step.note})" if step.note else ""
        time = f"{step.made_at.astimezone():%Y-%m-%d %H:%M}"
        echo(printable(f"{time}  {step.author or 'Someone'} {step.summary}{note}."))
    if not steps:
        echo(
            "Nothing has been decided" + (f" about '{printable(term)}'." if term else "."), err=True
        )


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
    author: Author = None,
) -> None:
    """Add a file's decisions to those that stand: all of them, or none."""
    echo(f"Imported {open_thesaurus(author=author).import_decisions(file, encoding):,} decisions.")


def export(file: Annotated[str, Argument(help="The file to write, or - for stdout.")]) -> None:
    """Write the decisions as CSV, or as a workbook if FILE ends in .xlsx."""
    echo(f"Exported {open_thesaurus().export_decisions(file):,} decisions.", err=True)


def _report(decision: "Decision") -> None:
    echo(printable(f"Decided to {decision}."))


add_commands(app, accept, reject, retype, add, merge, split, prefer, keep, block, define)
add_commands(app, undo, revert, list_, history, conflicts, import_, export)
