"""Write docs/reference/commands.md from the commands' own help texts.

Run it after changing a command: `uv run python scripts/command_reference.py`.
"""

from collections.abc import Iterator
from enum import Enum
from pathlib import Path

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.main import get_command

from thesaurus.cli.app import app

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "commands.md"
INTRODUCTION = """\
<!-- Written by scripts/command_reference.py. Do not edit. -->
# Commands

Look up any command here, or run it with `--help`. `--json` prints the result as JSON.
A parameter that several commands share is described under the first of them.
Every command takes these options, before or after its name:
"""

Parameter = TyperArgument | TyperOption


def commands(group: TyperGroup, prefix: str = "") -> Iterator[tuple[str, TyperCommand]]:
    for name, command in group.commands.items():
        if isinstance(command, TyperGroup):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def spelling(parameter: Parameter) -> str:
    """Write a parameter as it is typed: `TERM`, `GOLD...`, `--force` or `--limit LIMIT`."""
    if isinstance(parameter, TyperArgument):
        return (parameter.metavar or parameter.name.upper()).replace("[", "").replace("]", "")
    option = parameter.opts[0]
    if isinstance(parameter.default, Enum):
        return f"{option} {'|'.join(choice.value for choice in type(parameter.default))}"
    value = parameter.metavar or option.rpartition("-")[2].upper()
    return option if parameter.is_flag else f"{option} {value}"


def usage(parameter: Parameter) -> str:
    return spelling(parameter) if parameter.required else f"[{spelling(parameter)}]"


def description(parameter: Parameter) -> str:
    unset = parameter.default is None or parameter.default is False
    default = "" if unset else f" Default: `{parameter.default}`."
    return f"- `{spelling(parameter)}`: {parameter.help}{default}"


def render() -> str:
    root = get_command(app)
    shared = {parameter.name for parameter in root.params}
    blocks = [INTRODUCTION.rstrip(), "\n".join(map(description, root.params))]
    described: set[str] = set()
    for name, command in commands(root):
        own = [parameter for parameter in command.params if parameter.name not in shared]
        in_usage = [
            parameter
            for parameter in own
            if isinstance(parameter, TyperArgument)
            or parameter.name == "as_json"
            or description(parameter) in described
        ]
        lines = [
            line
            for parameter in own
            if parameter.help
            and parameter.name != "as_json"
            and (line := description(parameter)) not in described
        ]
        described.update(lines)
        heading = " ".join([name, *map(usage, in_usage)])
        blocks += [f"## `{heading}`", " ".join(command.help.split()), "\n".join(lines)]
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(render(), "utf-8")
