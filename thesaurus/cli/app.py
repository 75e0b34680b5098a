"""Puts the commands together."""

from collections.abc import Sequence
from copy import copy

import typer

from thesaurus.cli import building, database, decide, evaluate, export, reading, review, starting
from thesaurus.cli.common import add_commands, options
from thesaurus.cli.subjects import rename_subject, subjects

app = typer.Typer(
    help="Builds a thesaurus of your field from your documents, inside PostgreSQL.",
    callback=options,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
add_commands(app, starting.init, starting.demo, starting.fetch, building.load, building.build)
add_commands(app, reading.similar, reading.score, reading.measures, reading.sql)
add_commands(app, reading.explain, evaluate.fit, evaluate.evaluate, evaluate.report)
add_commands(app, review.review, review.proposals, review.faults, review.unmentioned, review.trends)
add_commands(app, subjects, rename_subject)
add_commands(app, export.export, reading.expand, review.serve)
add_commands(app, building.status, building.builds, building.diff)
add_commands(app, building.publish, building.rollback, building.questions)
app.add_typer(decide.app, name="decide", callback=options)
app.add_typer(database.app, name="db", callback=options)


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Narrow the application to the command that is named, since Typer prepares all it has."""
    named, first = copy(app), arguments[0] if arguments else ""
    named.registered_commands = [each for each in app.registered_commands if each.name == first]
    named.registered_groups = [each for each in app.registered_groups if each.name == first]
    return named if named.registered_commands or named.registered_groups else app
