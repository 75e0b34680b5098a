"""Puts the commands together."""

from typing import Annotated

import typer

from thesaurus.cli import building, database, evaluate, export, reading, starting
from thesaurus.cli.common import ConfigFile, add_commands, start_logging

app = typer.Typer(
    help="Builds a thesaurus of your field from your documents, inside PostgreSQL.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def options(
    config: ConfigFile = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Log only warnings and errors.")] = False,
) -> None:
    start_logging(quiet)


add_commands(app, starting.init, starting.demo, starting.fetch, building.load, building.build)
add_commands(app, reading.similar, reading.score, reading.measures, reading.sql)
add_commands(app, evaluate.evaluate, evaluate.report)
add_commands(app, export.export)
app.add_typer(database.app, name="db")
