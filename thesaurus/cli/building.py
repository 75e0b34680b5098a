"""The commands that load sources and build."""

from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.cli.common import Json, open_thesaurus, show_json

if TYPE_CHECKING:
    from thesaurus.build.running import Outcome


def load(
    source: Annotated[str | None, typer.Argument(help="One source's name; by default all.")] = None,
) -> None:
    """Run the ETL jobs alone. The published thesaurus does not change."""
    with open_thesaurus() as thesaurus:
        thesaurus.load(source)


def build(as_json: Json = False) -> None:
    """Load, measure, fuse and publish, redoing only what is stale."""
    with open_thesaurus() as thesaurus:
        outcome = thesaurus.build()
    if as_json:
        show_json(outcome._asdict())
    else:
        report_build(outcome)


def report_build(outcome: "Outcome") -> None:
    news = "Published build" if outcome.changed else "Nothing has changed since build"
    typer.echo(f"{news} {outcome.build}: {outcome.terms:,} terms, {outcome.relations:,} relations.")
