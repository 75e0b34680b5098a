"""The commands that show editors what to look at: queues, reports and the web page."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from enum import StrEnum
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, echo, secho

from thesaurus.cli.common import Json, comma_separated, open_thesaurus, printable, show, show_json
from thesaurus.model.exports import KINDS
from thesaurus_etl.errors import UserError

if TYPE_CHECKING:
    from thesaurus.query.reports import Proposal

PARENTS_SHOWN = 3
_HEADINGS = {
    "concept": ("New concepts", "under"),
    "label": ("New labels", "for"),
    "broader": ("Missing broader links", "under"),
    "related": ("Missing related links", "with"),
}


class Queue(StrEnum):
    RELATIONS = "relations"
    TERMS = "terms"


def review(
    kind: Annotated[Queue, Option(help="Which queue to show.")] = Queue.RELATIONS,
    types: Annotated[
        list[str] | None,
        Option("--type", help="Relations of synonym,broader,related. By default the first two."),
    ] = None,
    limit: Annotated[int, Option(min=1, max=10**9, help="The most to show.")] = 50,
    as_json: Json = False,
) -> None:
    """Show the undecided relations or terms that most need an editor, as the web page does."""
    if types and kind is Queue.TERMS:
        raise UserError("--type chooses among relations. Leave it out, or leave out --kind terms.")
    if kind is Queue.TERMS:
        queue: Sequence[Any] = open_thesaurus().review_terms(limit)
    else:
        queue = open_thesaurus().review_relations(comma_separated(types), limit)
    if queue and not as_json:
        queue = _for_reading([asdict(each) for each in queue])
    show(queue, as_json, "Nothing is waiting for review.")


def _for_reading(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Name parents by their labels, and drop the columns that only a base vocabulary fills."""
    for row in rows:
        if "parents" in row:
            row["parents"] = [parent["related"] for parent in row["parents"]]
    columns = [name for name in rows[0] if any(row[name] not in (None, []) for row in rows)]
    return [{name: row[name] for name in columns} for row in rows]


def proposals(
    kind: Annotated[str | None, Option(help=f"Only one of {', '.join(KINDS)}.")] = None,
    limit: Annotated[int, Option(min=1, max=10**9, help="The most of each kind.")] = 20,
    as_json: Json = False,
) -> None:
    """Show likely synonyms and parents, or whatever a kept vocabulary may lack, the best first."""
    found = open_thesaurus().proposals(kind, limit)
    if as_json:
        show_json(found)
        return
    for name, of_kind in groupby(found, lambda each: each.kind):
        secho(_HEADINGS[name][0], bold=True)
        for _, rows in groupby(of_kind, lambda each: each.rank):
            _show_proposal(list(rows))
    if not found:
        echo("Nothing is proposed.", err=True)


def _show_proposal(rows: list["Proposal"]) -> None:
    first = rows[0]
    others = " | ".join(row.related for row in rows[:PARENTS_SHOWN] if row.related)
    link = f"  {_HEADINGS[first.kind][1]}  {others}" if others else ""
    echo(printable(f"{first.rank:4}  {first.score:.2f}  {first.term}{link}"))
    secho(" " * 12 + printable(first.evidence), dim=True)


def faults(as_json: Json = False) -> None:
    """List the faults that your vocabulary came with. None is repaired."""
    show(open_thesaurus().faults(), as_json, "No fault was found.")


def unmentioned(as_json: Json = False) -> None:
    """List your vocabulary's concepts that the corpus never mentions."""
    show(open_thesaurus().unmentioned(), as_json, "The corpus mentions every concept.")


def trends(as_json: Json = False) -> None:
    """List the terms that are new or rising in the documents added since the build before."""
    show(open_thesaurus().trends(), as_json, "No term is new or rising since the build before.")


def serve(
    host: Annotated[
        str, Option(help="The address to listen on. Any but loopback needs THESAURUS_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    read_only: Annotated[bool, Option("--read-only", help="Refuse decisions.")] = False,
) -> None:
    """Serve the web page and the JSON API."""
    from thesaurus.web.access import TOKEN_VARIABLE, Access
    from thesaurus.web.server import address, listen, server

    access = Access(host, os.environ.get(TOKEN_VARIABLE, "").strip(), read_only)
    thesaurus = open_thesaurus()
    with listen(host, port) as listener:
        ready = server(thesaurus, access)
        echo(f"Serving {address(listener)} until you press Ctrl+C.")
        ready.run([listener])
