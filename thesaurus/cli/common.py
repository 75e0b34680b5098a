"""What the commands share: the configuration option, logging and printing."""

import inspect
import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, Typer, echo

from thesaurus.cli import logs

if TYPE_CHECKING:
    from thesaurus import Thesaurus

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_opened = ExitStack()


def _choose_config(file: Path | None) -> None:
    if file:
        os.environ["THESAURUS_CONFIG"] = str(file)


Json = Annotated[bool, Option("--json", help="Print JSON.")]
ConfigFile = Annotated[
    Path | None,
    Option(
        "--config",
        metavar="FILE",
        callback=_choose_config,
        help="The configuration. By default THESAURUS_CONFIG, or else ./thesaurus.toml.",
    ),
]
Quiet = Annotated[
    bool, Option("--quiet", callback=logs.choose_quiet, help="Log only warnings and errors.")
]
LogJson = Annotated[
    bool, Option("--log-json", callback=logs.choose_json, help="Log lines of JSON.")
]


def options(*, config: ConfigFile = None, quiet: Quiet = False, log_json: LogJson = False) -> None:
    """Each option takes effect as it is parsed."""


_SHARED = inspect.signature(options).parameters.values()


def add_commands(app: Typer, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(command.__name__.rstrip("_").replace("_", "-"))(_wrapped(command))


def _wrapped(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take the shared options after its name too, and close what it opens."""
    own = inspect.signature(command)

    @wraps(command)
    def run(**arguments: Any) -> None:
        with _opened:
            command(**{name: arguments[name] for name in own.parameters})

    run.__signature__ = own.replace(parameters=[*own.parameters.values(), *_SHARED])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | options.__annotations__
    return run


def open_thesaurus(file: Path | None = None, author: str | None = None) -> "Thesaurus":
    """Open the project until the command ends."""
    from thesaurus import Thesaurus

    return _opened.enter_context(Thesaurus(file, author=author))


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
    echo(json.dumps(value, ensure_ascii=False, indent=2, default=_as_json))


def _as_json(value: Any) -> Any:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


def show(rows: Sequence[Any], as_json: bool, if_none: str = "") -> None:
    """Show dictionaries or dataclasses as a table, or say that there are none."""
    if as_json:
        show_json(rows)
    elif rows:
        rows = [row if isinstance(row, dict) else asdict(row) for row in rows]
        table = [rows[0].keys(), *(row.values() for row in rows)]
        lines = [list(map(printable, line)) for line in table]
        widths = [min(60, max(map(len, column))) for column in zip(*lines, strict=True)]
        echo("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))
    elif if_none:
        echo(if_none, err=True)
