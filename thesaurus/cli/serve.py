"""The `serve` command."""

import os
from typing import Annotated

import typer

from thesaurus.cli.common import open_thesaurus


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs THESAURUS_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    read_only: Annotated[bool, typer.Option("--read-only", help="Refuse decisions.")] = False,
) -> None:
    """Serve the web page and the JSON API."""
    from thesaurus.web.access import TOKEN_VARIABLE, Access
    from thesaurus.web.server import address, listen, server

    access = Access(host, os.environ.get(TOKEN_VARIABLE, "").strip(), read_only)
    with open_thesaurus() as thesaurus, listen(host, port) as listener:
        ready = server(thesaurus, access)
        typer.echo(f"Serving {address(listener)} until you press Ctrl+C.")
        ready.run([listener])
