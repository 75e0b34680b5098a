"""The commands that report on the base vocabulary."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.cli.common import Json, open_thesaurus, printable, show_json, show_rows
from thesaurus.model.exports import KINDS

if TYPE_CHECKING:
    from thesaurus.query.reports import Proposal

PARENTS_SHOWN = 3
_HEADINGS = {
    "concept": ("New concepts", "under"),
    "label": ("New labels", "for"),
    "broader": ("Missing broader links", "under"),
    "related": ("Missing related links", "with"),
}


def proposals(
    kind: Annotated[str | None, typer.Option(help=f"Only one of {', '.join(KINDS)}.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="The most of each kind.")] = 20,
    as_json: Json = False,
) -> None:
    """Show what your vocabulary may lack: concepts, labels and links, the best first."""
    with open_thesaurus() as thesaurus:
        found = thesaurus.proposals(kind, limit)
    if as_json:
        show_json(found)
        return
    for name, of_kind in groupby(found, lambda each: each.kind):
        typer.secho(_HEADINGS[name][0], bold=True)
        for _, rows in groupby(of_kind, lambda each: each.rank):
            _show_proposal(list(rows))
    if not found:
        typer.echo("Nothing is proposed.", err=True)


def _show_proposal(rows: list["Proposal"]) -> None:
    first = rows[0]
    others = " | ".join(row.related for row in rows[:PARENTS_SHOWN] if row.related)
    link = f"  {_HEADINGS[first.kind][1]}  {others}" if others else ""
    typer.echo(printable(f"{first.rank:4}  {first.score:.2f}  {first.term}{link}"))
    typer.secho(" " * 12 + printable(first.evidence), dim=True)


def faults(as_json: Json = False) -> None:
    """List the faults that your vocabulary came with. None is repaired."""
    with open_thesaurus() as thesaurus:
        show_rows(thesaurus.faults(), as_json, "No fault was found.")


def unmentioned(as_json: Json = False) -> None:
    """List your vocabulary's concepts that the corpus never mentions."""
    with open_thesaurus() as thesaurus:
        show_rows(thesaurus.unmentioned(), as_json, "The corpus mentions every concept.")


def trends(as_json: Json = False) -> None:
    """List the terms that are new or rising in the documents added since the build before."""
    with open_thesaurus() as thesaurus:
        show_rows(thesaurus.trends(), as_json, "No term is new or rising since the build before.")
