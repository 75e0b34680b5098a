"""The commands that list and rename subjects."""

from typing import Annotated

from typer import Argument, Option, echo

from thesaurus.cli.common import Json, open_thesaurus, printable, show


def subjects(
    subject: Annotated[str | None, Argument(help="A subject's name or URI.")] = None,
    under: Annotated[
        str | None, Option(metavar="TERM", help="List the concepts directly below this one.")
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, max=1_000_000, help="Show only the first few.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the subjects that the concepts are gathered into, or one subject's top members."""
    thesaurus = open_thesaurus()
    if subject is None and under is not None:
        subject = thesaurus.similar(under, 0).subject
    if subject is not None:
        show(thesaurus.members(subject, under, limit), as_json, "No concept is below it.")
    elif as_json:
        show(thesaurus.subjects()[:limit], as_json)
    else:
        columns = ("name", "concepts", "terms")
        rows = [{name: vars(each)[name] for name in columns} for each in thesaurus.subjects()]
        show(rows[:limit], as_json, "There are no subjects. See docs/reference/subjects.md.")


def rename_subject(
    subject: Annotated[str, Argument(help="Its present name, or its URI.")],
    name: Annotated[str, Argument(help="An empty one leaves the naming to the build again.")],
) -> None:
    """Name a subject. It then keeps that name and its members through every rebuild."""
    renamed = open_thesaurus().rename_subject(subject, name)
    echo(printable(f"The subject is now named '{renamed.name}'."))
