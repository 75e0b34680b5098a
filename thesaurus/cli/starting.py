"""The commands that a newcomer runs first."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from thesaurus import UnknownTermError
from thesaurus.cli.building import report_build
from thesaurus.cli.common import Json, open_thesaurus, show, show_json
from thesaurus.cli.reading import show_entry
from thesaurus.config import config_file
from thesaurus_etl.errors import UserError

DEMO_FOLDER = Path("thesaurus-demo")
DEMO_TERMS = ("wheat", "crude oil", "merger", "interest rate", "tariff")


def init(
    paths: Annotated[
        list[str] | None,
        Argument(
            metavar="[PATH]...",
            help="Your documents: files, folders or globs. A SKOS file is a vocabulary to grow.",
        ),
    ] = None,
    language: Annotated[str, Option(help="The documents' language code.")] = "en",
) -> None:
    """Write a commented configuration for these documents."""
    from thesaurus.cli.starter import start_project

    has_documents = start_project(config_file(), paths or [], language)
    first = "Put your documents in the folder `documents` beside it, then"
    advice = f"{'Now' if has_documents else first} run `thesaurus build`."
    echo(f"Wrote {config_file()}. {advice}", err=True)


def demo(folder: Annotated[Path, Argument(help="Where to put the project.")] = DEMO_FOLDER) -> None:
    """Build a thesaurus from Reuters news and WordNet, show some entries and write SKOS."""
    from thesaurus.cli.starter import DEMO_TITLE, start_demo

    file = start_demo(folder)
    thesaurus = open_thesaurus(file)
    if any(build.config.get("title") != DEMO_TITLE for build in thesaurus.builds()):
        raise UserError(
            "The database holds another thesaurus, which the demo would replace. Unset"
            " THESAURUS_DATABASE_URL and THESAURUS_HOME, and run it again."
        )
    report_build(thesaurus.build())
    for term in DEMO_TERMS:
        with suppress(UnknownTermError):
            show_entry(thesaurus.similar(term, 8))
            echo()
    thesaurus.export("skos", folder / "thesaurus.ttl")
    option = shlex.quote(os.fspath(file))
    echo(f"Wrote {folder / 'thesaurus.ttl'}. Try `thesaurus similar gold --config {option}`.")


def fetch(
    name: Annotated[str | None, Argument(help="Leave it out to list the resources.")] = None,
    as_json: Json = False,
) -> None:
    """Download a known resource into your cache, and print its folder."""
    from thesaurus_etl.io import resources

    if not name:
        known = resources.RESOURCES.items()
        show([{"name": n, "licence": r.licence, "what": r.description} for n, r in known], as_json)
    elif as_json:
        show_json({"name": name, "folder": resources.fetch(name)})
    else:
        echo(resources.fetch(name))
