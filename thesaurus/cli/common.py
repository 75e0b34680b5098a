"""What the commands share: the configuration option, logging and printing."""

import inspect
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from thesaurus.cli import logs

if TYPE_CHECKING:
    from thesaurus import Thesaurus

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _choose_config(file: Path | None) -> None:
    if file:
        os.environ["THESAURUS_CONFIG"] = str(file)


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        callback=_choose_config,
        help="The configuration. By default THESAURUS_CONFIG, or else ./thesaurus.toml.",
    ),
]
Quiet = Annotated[
    bool, typer.Option("--quiet", callback=logs.choose_quiet, help="Log only warnings and errors.")
]
LogJson = Annotated[
    bool, typer.Option("--log-json", callback=logs.choose_json, help="Log lines of JSON.")
]
_SHARED = {"config": (ConfigFile, None), "quiet": (Quiet, False), "log_json": (LogJson, False)}


def add_commands(app: typer.Typer, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_"))(_with_shared_options(command))


def _with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take --config and the logging options after its name, as well as before."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        command(**{name: value for name, value in arguments.items() if name not in _SHARED})

    own, kind = inspect.signature(command), inspect.Parameter.KEYWORD_ONLY
    shared = [
        inspect.Parameter(name, kind, default=default, annotation=option)
        for name, (option, default) in _SHARED.items()
    ]
    run.__signature__ = own.replace(parameters=[*own.parameters.values(), *shared])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | {each.name: each.annotation for each in shared}
    return run


def open_thesaurus(file: Path | None = None) -> "Thesaurus":
    from thesaurus import Thesaurus

    return Thesaurus(file)


def comma_separated(options: list[str] | None) -> list[str]:
    """Split the values of an option that may be repeated, or list several names with commas."""
    return [name.strip() for option in options or () for name in option.split(",")]


def printable(value: Any) -> str:
    """Format a value without control characters, with which a corpus could steer the terminal."""
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, list):
        return ", ".join(map(printable, value))
    return "" if value is None else _CONTROLS.sub(" ", str(value))


def show_json(value: Any) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2, default=_as_json))


def _as_json(value: Any) -> Any:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


def show(rows: Sequence[Mapping[str, Any]], as_json: bool) -> None:
    if as_json:
        show_json(rows)
    elif rows:
        show_table(list(rows[0]), [list(row.values()) for row in rows])


def show_rows(rows: Sequence[Any], as_json: bool, if_none: str) -> None:
    """Show dataclasses as a table, or say that there are none."""
    show([asdict(row) for row in rows], as_json)
    if not (rows or as_json):
        typer.echo(if_none, err=True)


def show_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    lines = [[printable(value) for value in row] for row in (columns, *rows)]
    widths = [min(60, max(map(len, column))) for column in zip(*lines, strict=True)]
    typer.echo("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))
