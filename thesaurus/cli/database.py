"""The `db` commands."""

from pathlib import Path
from typing import Annotated

import typer

from thesaurus.cli.common import Json, add_commands, open_thesaurus, show_json
from thesaurus.config import Project
from thesaurus.store.database import embedded_server, public_url

app = typer.Typer(help="Look after the database.", no_args_is_help=True)


def url(as_json: Json = False) -> None:
    """Print the database's address for psql, without any password."""
    address = public_url(Project.read())
    if as_json:
        show_json({"url": address})
    else:
        typer.echo(address)


def start() -> None:
    """Keep the embedded server up for psql and other clients, and print its URL."""
    typer.echo(embedded_server(Project.read()).start())


def stop() -> None:
    """Stop the embedded server."""
    embedded_server(Project.read()).stop()


def upgrade() -> None:
    """Create the schema, or migrate it to this release."""
    with open_thesaurus() as thesaurus:
        thesaurus.upgrade()


def backup(file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Write all our tables to one private file. Builds and readers carry on meanwhile."""
    with open_thesaurus() as thesaurus:
        thesaurus.backup(file)
    typer.echo(f"Wrote {file}.", err=True)


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `thesaurus db backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard the thesaurus that the database holds.")
    ] = False,
) -> None:
    """Read a backup into this database."""
    with open_thesaurus() as thesaurus:
        thesaurus.restore(file, replace=replace)
    typer.echo(f"Restored {file}.", err=True)


add_commands(app, url, start, stop, upgrade, backup, restore)
