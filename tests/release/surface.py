"""Describes the commands, the methods and the web API of whichever release is imported."""

import inspect
import json

from typer.main import get_command

from thesaurus import Thesaurus
from thesaurus.cli.app import app
from thesaurus.web.access import Access
from thesaurus.web.server import create_app


def commands(command, name="thesaurus"):
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        for spelling in [f"argument {arguments.index(each)}"] if each in arguments else each.opts:
            yield f"{name} {spelling} = {each.default}"
    for word, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{name} {word}")


def methods():
    for name, method in inspect.getmembers(Thesaurus, inspect.isfunction):
        if not name.startswith("_"):
            for place, each in enumerate(inspect.signature(method).parameters.values()):
                position = "keyword" if each.kind is each.KEYWORD_ONLY else place
                yield f"Thesaurus.{name} {position}: {each.name} = {each.default}"


def routes():
    described = create_app(None, Access()).app.openapi()
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            yield f"{method} {path}"
            for each in operation.get("parameters", ()):
                yield f"{method} {path} {each['name']} = {each['schema'].get('default')}"
    for name, schema in described["components"]["schemas"].items():
        yield from (f"JSON {name}.{field}" for field in schema.get("properties", ()))


def surface():
    return [*commands(get_command(app)), *methods(), *routes()]


if __name__ == "__main__":
    print(json.dumps(surface()))
