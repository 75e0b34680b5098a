"""The commands that load sources and build."""

from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.cli.common import Json, open_thesaurus, show_json

if TYPE_CHECKING:
    from thesaurus.publish.builds import Outcome


def load(
    source: Annotated[str | None, typer.Argument(help="One source's name; by default all.")] = None,
) -> None:
    """Run the ETL jobs alone. The published thesaurus does not change."""
    with open_thesaurus() as thesaurus:
        thesaurus.load(source)


def build(
    force: Annotated[
        bool, typer.Option("--force", help="Publish even what the check or a rollback holds back.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Load, measure, fuse, check and publish, redoing only what is stale.

    Exits with 3 if another build is running, 4 if this one is held back, and 5 if it is published
    but an export or the command after them failed.
    """
    with open_thesaurus() as thesaurus:
        report_build(thesaurus.build(force=force), as_json)


def report_build(outcome: "Outcome", as_json: bool = False) -> None:
    if as_json:
        show_json(outcome._asdict())
        return
    news = "Published build" if outcome.changed else "Nothing has changed since build"
    typer.echo(f"{news} {outcome.build}: {outcome.terms:,} terms, {outcome.relations:,} relations.")
