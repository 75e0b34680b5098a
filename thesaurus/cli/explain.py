"""The commands that show what a score is made of, and refit how it is made."""

from pathlib import Path
from typing import Annotated

import typer

from thesaurus.cli.common import Json, open_thesaurus, printable, show_json


def explain(term: str, other: str, as_json: Json = False) -> None:
    """Show the evidence for a pair: scores, dictionary senses, shared contexts and sentences."""
    with open_thesaurus() as thesaurus:
        found = thesaurus.explain(term, other)
    if as_json:
        show_json(found)
        return
    relation, width = found.relation, max(map(len, found.scores))
    verdict = f"{relation.type}, rank {relation.rank}" if relation else "not published"
    sections = {
        f"{found.term} → {found.other}: {verdict}": [found.reason] if found.reason else [],
        "Scores": [
            f"{name:{width}}  {'unknown' if score is None else f'{score:6.3f}'}"
            for name, score in found.scores.items()
        ],
        "Senses, by fit to the corpus": [
            f"{sense.weight:.2f}  {sense.term} ({sense.source}): {sense.definition}"
            for sense in found.senses
        ],
        "Shared contexts": [", ".join(found.shared_contexts)] if found.shared_contexts else [],
        "Examples": [example.sentence for example in found.examples],
    }
    for number, (heading, lines) in enumerate(sections.items()):
        if lines or not number:
            typer.secho("\n" * bool(number) + printable(heading), bold=True)
            typer.echo("".join(f"  {printable(line)}\n" for line in lines), nl=False)


def fit(
    gold: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[GOLD]...", help="More examples: SKOS, entries or typed pairs."),
    ] = None,
) -> None:
    """Refit the published fusion to your vocabulary and decisions; prints TOML for your config."""
    with open_thesaurus() as thesaurus:
        typer.echo("\n" + thesaurus.fit(gold or []), nl=False)
