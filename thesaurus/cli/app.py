"""Puts the commands together."""

from collections.abc import Sequence
from copy import copy

import typer

from thesaurus.cli import (
    building,
    database,
    decide,
    enrichment,
    evaluate,
    explain,
    export,
    history,
    reading,
    review,
    serve,
    starting,
)
from thesaurus.cli.common import ConfigFile, LogJson, Quiet, add_commands

app = typer.Typer(
    help="Builds a thesaurus of your field from your documents, inside PostgreSQL.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def options(config: ConfigFile = None, quiet: Quiet = False, log_json: LogJson = False) -> None:
    """Each option takes effect as it is parsed."""


add_commands(app, starting.init, starting.demo, starting.fetch, building.load, building.build)
add_commands(app, reading.similar, reading.score, reading.measures, reading.sql)
add_commands(app, explain.explain, explain.fit, evaluate.evaluate, evaluate.report)
add_commands(app, review.review, enrichment.proposals)
add_commands(app, enrichment.faults, enrichment.unmentioned, enrichment.trends)
add_commands(app, export.export, reading.expand, serve.serve)
add_commands(app, history.status, history.builds, history.diff, history.publish, history.rollback)
app.add_typer(decide.app, name="decide", callback=options)
app.add_typer(database.app, name="db", callback=options)


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Narrow the application to the command that is named, since Typer prepares all it has."""
    named, first = copy(app), arguments[0] if arguments else ""
    named.registered_commands = [each for each in app.registered_commands if each.name == first]
    named.registered_groups = [each for each in app.registered_groups if each.name == first]
    return named if named.registered_commands or named.registered_groups else app
