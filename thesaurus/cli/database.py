"""The `db` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from thesaurus.cli.common import Json, add_commands, open_thesaurus, show_json
from thesaurus.config import Project
from thesaurus.store.database import embedded_server, public_url

app = Typer(help="Look after the database.", no_args_is_help=True)


def url(as_json: Json = False) -> None:
    """Print the database's address for psql, without any password."""
    address = public_url(Project.read())
    if as_json:
        show_json({"url": address})
    else:
        echo(address)


def start() -> None:
    """Keep the embedded server up for psql and other clients, and print its URL."""
    echo(embedded_server(Project.read()).start())


def stop() -> None:
    """Stop the embedded server."""
    embedded_server(Project.read()).stop()


def upgrade() -> None:
    """Create the schema, or migrate it to this release."""
    open_thesaurus().upgrade()


def backup(file: Annotated[Path, Argument(help="The file to write.")]) -> None:
    """Write all our tables to one private file. Builds and readers carry on meanwhile."""
    open_thesaurus().backup(file)
    echo(f"Wrote {file}.", err=True)


def restore(
    file: Annotated[Path, Argument(help="A file from `thesaurus db backup`.")],
    replace: Annotated[
        bool, Option("--replace", help="Discard the thesaurus that the database holds.")
    ] = False,
) -> None:
    """Read a backup into this database."""
    open_thesaurus().restore(file, replace=replace)
    echo(f"Restored {file}.", err=True)


add_commands(app, url, start, stop, upgrade, backup, restore)
