"""The commands that load sources, build, and go from one kept build to another."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, echo, secho

from thesaurus.cli.common import Json, open_thesaurus, printable, show, show_json

if TYPE_CHECKING:
    from thesaurus.build.history import Build
    from thesaurus.publish.builds import Outcome


def load(
    source: Annotated[str | None, Argument(help="One source's name; by default all.")] = None,
) -> None:
    """Run the ETL jobs alone. The published thesaurus does not change."""
    open_thesaurus().load(source)


def build(
    force: Annotated[
        bool, Option("--force", help="Publish even what the check or a rollback holds back.")
    ] = False,
    full: Annotated[
        bool, Option("--full", help="Give what a new project would, but keep URIs and decisions.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Load, measure, fuse, check and publish, redoing only what is stale.

    Exits with 3 if another build is running, 4 if this one is held back, and 5 if it is published
    but an export or the command after them failed.
    """
    report_build(open_thesaurus().build(force=force, full=full), as_json)


def questions(as_json: Json = False) -> None:
    """Count the requests and tokens that a language model's open questions take. Sends nothing."""
    estimate = open_thesaurus().questions()
    show_json(estimate._asdict()) if as_json else echo(estimate)


def report_build(outcome: "Outcome", as_json: bool = False) -> None:
    if as_json:
        show_json(outcome._asdict())
        return
    news = "Published build" if outcome.changed else "Nothing has changed since build"
    echo(f"{news} {outcome.build}: {outcome.terms:,} terms, {outcome.relations:,} relations.")


def status(as_json: Json = False) -> None:
    """Show what is published, and how the last run ended."""
    found = open_thesaurus().status()
    if as_json:
        show_json(found)
        return
    if found.published is None:
        echo("Nothing is published yet. Run `thesaurus build`.")
    else:
        echo(f"Published: build {found.published}, last changed {_time(found.changed_at)}")
        counts = f"{found.terms:,} terms, {found.relations:,} relations"
        echo(f"Contents:  {counts}, {found.decisions:,} decisions")
    if found.last_build:
        run = f"{_time(found.last_run_at)}, build {found.last_build}: {found.last_state}"
        echo(f"Last run:  {run}. {printable(found.last_message)}".rstrip())
    if found.undelivered:
        echo(f"Out of date until the next build: {printable(found.undelivered)}")


def builds(as_json: Json = False) -> None:
    """List the kept builds. JSON adds each one's configuration, checksums and timings."""
    found = open_thesaurus().builds()
    show(found if as_json else [_summary(build) for build in found], as_json)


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
    old: Annotated[int | None, Argument(help="A build's number.")] = None,
    new: Annotated[int | None, Argument(help="By default, the published build.")] = None,
    limit: Annotated[int, Option(min=0, help="How many of each to show; JSON has all.")] = 10,
    type: Annotated[
        str | None,
        Option(help="List the relations of a type: synonym, broader, narrower, related."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Compare two builds: by default a held one with the published, or else the last two."""
    found = open_thesaurus().diff(old, new, type=type)
    if as_json:
        show_json(found)
        return
    echo(f"From build {found.old} to build {found.new}")
    for name, changes in vars(found).items():
        if isinstance(changes, list) and name.startswith("relations") == bool(type):
            if changes or type:
                secho(f"{name.replace('_', ' ').capitalize()}: {len(changes):,}", bold=True)
            for change in changes[:limit]:
                echo(printable(f"  {_worded(name, change)}"))
    if not type:
        rows = found.relations_added, found.relations_removed, found.relations_retyped
        counts = "{:,} added, {:,} removed, {:,} retyped".format(*map(len, rows))
        echo(f"Relations of all types: {counts}. `--type` lists them.")


def _worded(name: str, change: Any) -> str:
    match name.partition("_"):
        case "relations", *_:
            types = ", now ".join(filter(None, (change.old_type, change.new_type)))
            return f"{change.term}: {change.related} ({types})"
        case "definitions", *_:
            return f"{change.term}: {change.new or change.old}"
        case "synonyms", *_:
            return " = ".join(change)
        case "parents", *_:
            return " under ".join(change)
        case *_, "relabelled":
            return ", now ".join(change)
    return str(change)


def publish(
    build: Annotated[
        int | None, Argument(help="By default, the one that is held or was rolled back.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Publish a kept build, whatever the check said of it."""
    report_build(open_thesaurus().publish(build), as_json)


def rollback(
    build: Annotated[
        int | None, Argument(help="By default, the one before the published one.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Publish an earlier build again. Decisions and concept URIs stay."""
    report_build(open_thesaurus().rollback(build), as_json)
