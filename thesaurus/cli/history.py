"""The commands that show the kept builds, and go from one to another."""

from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.cli.building import report_build
from thesaurus.cli.common import Json, open_thesaurus, printable, show, show_json

if TYPE_CHECKING:
    from thesaurus.build.history import Build


def status(as_json: Json = False) -> None:
    """Show what is published, and how the last run ended."""
    with open_thesaurus() as thesaurus:
        found = thesaurus.status()
    if as_json:
        show_json(found)
        return
    if found.published is None:
        typer.echo("Nothing is published yet. Run `thesaurus build`.")
    else:
        typer.echo(f"Published: build {found.published}, last changed {_time(found.changed_at)}")
        counts = f"{found.terms:,} terms, {found.relations:,} relations"
        typer.echo(f"Contents:  {counts}, {found.decisions:,} decisions")
    if found.last_build:
        run = f"{_time(found.last_run_at)}, build {found.last_build}: {found.last_state}"
        typer.echo(f"Last run:  {run}. {printable(found.last_message)}".rstrip())
    if found.undelivered:
        typer.echo(f"Out of date until the next build: {printable(found.undelivered)}")


def builds(as_json: Json = False) -> None:
    """List the kept builds. JSON adds each one's configuration, checksums and timings."""
    with open_thesaurus() as thesaurus:
        found = thesaurus.builds()
    show([asdict(build) if as_json else _summary(build) for build in found], as_json)


def _summary(build: "Build") -> dict[str, object]:
    took = build.finished_at and build.finished_at - build.started_at
    return {
        "build": build.id,
        "state": "published" if build.published else build.state,
        "started": _time(build.started_at),
        "seconds": took and round(took.total_seconds(), 1),
        "terms": build.terms,
        "relations": build.relations,
        "churn": None if build.churn is None else f"{build.churn:.0%}",
        "message": build.message,
    }


def _time(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}" if moment else ""


def diff(
    old: Annotated[int | None, typer.Argument(help="A build's number.")] = None,
    new: Annotated[int | None, typer.Argument(help="By default, the published build.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="How many of each to show; JSON has all.")] = 10,
    as_json: Json = False,
) -> None:
    """Compare two builds: by default a held one with the published, or else the last two."""
    with open_thesaurus() as thesaurus:
        found = thesaurus.diff(old, new)
    if as_json:
        show_json(found)
        return
    typer.echo(f"From build {found.old} to build {found.new}")
    for what, terms in (("added", found.terms_added), ("removed", found.terms_removed)):
        typer.secho(f"Terms {what}: {len(terms):,}", bold=True)
        for term in terms[:limit]:
            typer.echo(f"  {printable(term)}")
    for what in ("added", "removed", "retyped"):
        changes = getattr(found, f"relations_{what}")
        typer.secho(f"Relations {what}: {len(changes):,}", bold=True)
        for change in changes[:limit]:
            types = ", now ".join(filter(None, (change.old_type, change.new_type)))
            typer.echo(printable(f"  {change.term}: {change.related} ({types})"))


def publish(
    build: Annotated[
        int | None, typer.Argument(help="By default, the one that is held or was rolled back.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Publish a kept build, whatever the check said of it."""
    with open_thesaurus() as thesaurus:
        report_build(thesaurus.publish(build), as_json)


def rollback(
    build: Annotated[
        int | None, typer.Argument(help="By default, the one before the published one.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Publish an earlier build again. Decisions and concept URIs stay."""
    with open_thesaurus() as thesaurus:
        report_build(thesaurus.rollback(build), as_json)
