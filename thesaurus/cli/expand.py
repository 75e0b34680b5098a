"""The command that expands a query."""

from typing import Annotated

import typer

from thesaurus.cli.common import Json, open_thesaurus, show


def expand(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="As a searcher typed it.")],
    as_json: Json = False,
) -> None:
    """Show a query's own terms, then weighted terms to add to it."""
    with open_thesaurus() as thesaurus:
        expansions = thesaurus.expand(" ".join(query))
    show([expansion._asdict() for expansion in expansions], as_json)
