"""The command that shows what an editor should look at next."""

from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, Any

import typer

from thesaurus.cli.common import Json, comma_separated, open_thesaurus, show, show_json
from thesaurus_etl.errors import UserError


class Queue(StrEnum):
    RELATIONS = "relations"
    TERMS = "terms"


def review(
    kind: Annotated[Queue, typer.Option(help="Which queue to show.")] = Queue.RELATIONS,
    types: Annotated[
        list[str] | None,
        typer.Option(
            "--type", help="Relations of synonym,broader,related. By default the first two."
        ),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="The most to show.")] = 50,
    as_json: Json = False,
) -> None:
    """Show the undecided relations or terms that most need an editor, as the web page does."""
    if types and kind is Queue.TERMS:
        raise UserError("--type chooses among relations. Leave it out, or leave out --kind terms.")
    with open_thesaurus() as thesaurus:
        queue = (
            thesaurus.review_terms(limit)
            if kind is Queue.TERMS
            else thesaurus.review_relations(comma_separated(types), limit)
        )
    if as_json:
        show_json(queue)
    elif queue:
        show(_for_reading([asdict(each) for each in queue]), as_json)
    else:
        typer.echo("Nothing is waiting for review.", err=True)


def _for_reading(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Name parents by their labels, and drop the columns that only a base vocabulary fills."""
    for row in rows:
        if "parents" in row:
            row["parents"] = [parent["related"] for parent in row["parents"]]
    columns = [name for name in rows[0] if any(row[name] not in (None, []) for row in rows)]
    return [{name: row[name] for name in columns} for row in rows]
